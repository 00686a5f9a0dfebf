"""check_player passes sound players, and says what is wrong with the others."""

import asyncio
import random

import pytest

from helpers import run_python
from oldmaid import (
    CLASSIC,
    VARIANTS,
    AsyncPlayer,
    ChoosingPlayer,
    LimitError,
    Offer,
    PairingPlayer,
    Player,
    SetupError,
    TwinDeck,
    Variant,
    bots,
    odds,
)
from oldmaid.testing import _harness, _players, check_player


def player(base=Player, **methods):
    cls = type("Mine", (base,), methods)
    return lambda seed: cls()


@pytest.mark.parametrize("bot", bots.__all__)
def test_the_bots_pass(bot):
    check_player(getattr(bots, bot), games=14, false_pairs=True)


@pytest.mark.parametrize(
    "variant",
    [
        *VARIANTS,
        Variant("Tiny", TwinDeck(["cat"], odd="toad")),
        CLASSIC.replace(max_players=2),
        CLASSIC.replace(max_players=20, manual_pairs=True),
    ],
    ids=str,
)
def test_any_variant_will_do(variant):
    check_player(bots.Tracker, variant, games=19, false_pairs=True)


class WithHelpers(Player):
    offers = 0

    def offer(self, view):
        return Offer(raised=self.choose(view.hand)) if (lambda: self.drawn(view))() else None

    def choose(self, cards):
        return random.choice(cards)

    def drawn(self, view):
        return len(view.history) % 2

    def draws(self):
        return 0


class Remote(AsyncPlayer):
    async def draw(self, view):
        await asyncio.sleep(0)
        return 0

    def offer(self, view):
        return asyncio.ensure_future(asyncio.sleep(0))


@pytest.mark.parametrize(
    "make",
    [
        lambda seed: WithHelpers(),
        lambda seed: Remote(),
        player(PairingPlayer, lay_pairs=lambda self, view: []),
        player(draw=lambda self, view: 0, Draw=lambda self, view: 0),
    ],
)
def test_sound_players_pass(make):
    check_player(make, games=14)


def draw_once_over(self, view):
    return -1 if hasattr(self, "is_over") else None


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (Player, "TypeError.*lambda seed"),
        (bots.Blind(), "not callable.*pass a function"),
        (lambda seed: bots.Blind, "is a class"),
        (lambda seed: None, r"has no offer\(\)"),
        (player(Draw=lambda self, view: 0), r"Mine.Draw\(\) is never called.*rename it draw"),
        (player(bots.Baiter, ofer=lambda self, view: None), "rename it offer"),
        (player(on_draw=lambda self, view: None), "rename it draw"),
        (player(layPairs=lambda self, view: None), "rename it lay_pairs"),
        (player(on_round_over=lambda self, view: None), "rename it round_over"),
        (player(draw=lambda self, view: view.turn().size), r"Mine.draw\(\).*size - 1"),
        (player(draw=lambda self: 0), "takes 1 positional argument"),
        (player(offer=lambda self, view: view.hand), "must be an Offer"),
        (player(round_over=lambda self, view: view.turn()), r"line \d+ of test_check_player.py"),
        (player(draw=lambda self, view: 0 // (8 - len(view.players))), "seed 6, Classic, 8 pl"),
        (player(ChoosingPlayer, choose=lambda self, view: view.player), "choose_offerer=True"),
        (player(lay_pairs=lambda self, view: [view.hand[:1]]), "manual_pairs=True"),
        (
            player(draw=draw_once_over, round_over=lambda self, view: setattr(self, "is_over", 1)),
            "second round",
        ),
    ],
)
def test_faults_are_named(make, message):
    with pytest.raises(AssertionError, match=f"(?s){message}") as caught:
        check_player(make)
    assert "seed " in str(caught.value)
    assert "\nTo mend it: " in str(caught.value)


@pytest.mark.parametrize("variant", [CLASSIC, CLASSIC.replace(manual_pairs=True)])
def test_false_pairs_are_laid_only_if_asked(variant):
    make = player(round_over=lambda self, view: view.outcome().holder.upper())
    check_player(make, variant, games=10)
    with pytest.raises(AssertionError, match=r"(?s)with a false pair.*leave out false_pairs=True"):
        check_player(make, variant, games=1, false_pairs=True)


def ask_the_odds(self, view):
    odds.who_holds(view)


def test_a_player_may_ask_for_the_odds():
    check_player(player(draw=ask_the_odds), games=5, players=3)
    with pytest.raises(AssertionError, match="leave out false_pairs=True"):
        check_player(player(draw=ask_the_odds), players=3, false_pairs=True)


def reach_a_limit(self, view):
    if len(view.players) > 3:
        raise LimitError("too much work")


@pytest.mark.parametrize(
    ("draw", "message", "players"),
    [
        (lambda self, view: {"Ana": 0, "Ben": None}[view.player], "KeyError", ["Ana", "Ben"]),
        (lambda self, view: 0 * len(view.players[2]), "IndexError", 3),
        (reach_a_limit, "raised LimitError: too much work", 3),
    ],
)
def test_a_player_for_one_table(draw, message, players):
    check_player(player(draw=draw), games=6, players=players)
    with pytest.raises(AssertionError, match=f"(?s){message}.*players="):
        check_player(player(draw=draw))


def test_given_names_are_all_tried_and_not_suggested_again():
    make = player(draw=lambda self, view: -1 if view.player == "Cem" else None)
    with pytest.raises(AssertionError, match="Cem's Mine") as caught:
        check_player(make, players=iter(["Ana", "Ben", "Cem"]))
    assert "players=" not in str(caught.value)


def test_it_gives_up_on_a_player_who_never_answers(monkeypatch):
    monkeypatch.setattr(_players, "_SECONDS_FOR_A_ROUND", 0.01)
    with pytest.raises(AssertionError, match="still waiting"):
        check_player(player(draw=lambda self, view: asyncio.Event().wait()))


def test_it_gives_up_on_a_long_round(monkeypatch):
    monkeypatch.setattr(_harness, "draw_limit", lambda variant, players: 1)
    with pytest.raises(AssertionError, match="seems endless"):
        check_player(bots.Blind)


def test_it_works_inside_an_event_loop():
    async def notebook():
        check_player(lambda seed: Remote(), games=2)
        check_player(player(draw=lambda self, view: asyncio.sleep(0, -1)))

    with pytest.raises(AssertionError, match=r"Mine.draw\(\)"):
        asyncio.run(notebook())


def test_it_works_when_python_skips_asserts():
    code = """
from oldmaid import testing
try:
    testing.check_player(None)
except AssertionError as error:
    print(error)
"""
    assert "pass a function" in run_python("-O", "-c", code)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games must be a"),
        ({"variant": "Classic"}, "must be a Variant"),
        ({"players": 9}, "max_players=9"),
        ({"players": 0}, "from 2 to 8"),
        ({"players": []}, "from 2 to 8, not 0"),
        ({"players": "Ana"}, "must be a list"),
        ({"players": 4, "variant": Variant("Tiny", TwinDeck(["cat"]))}, "cannot be dealt to 4"),
        ({"false_pairs": "no"}, "false_pairs must be a bool"),
        ({"false_pairs": True, "variant": CLASSIC.replace(face_up=True)}, "without face_up"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(SetupError, match=message):
        check_player(bots.Blind, **arguments)
