"""The bots do what their names say."""

import copy
import json
import math
import pickle

import pytest
from hypothesis import given

from helpers import NAMES, cards, draws, finished, table
from oldmaid import (
    CLASSIC,
    REVERSE,
    Draw,
    Offer,
    Player,
    RecordError,
    SetupError,
    bots,
    deal,
    play,
    step,
)
from oldmaid.bots import Baiter, Blind, Bluffer, Gullible, Learner, Wary
from strategies import rounds

BOTS = [getattr(bots, name) for name in bots.__all__]
GAMES = 500
NOISE = 4 * math.sqrt(0.25 / GAMES)


class Honest(Player):
    """Raises only cards that the drawer would like."""

    def offer(self, view):
        good = [c for c in view.hand if view.variant.may_be_odd(c) == view.variant.holder_wins]
        return Offer(raised=good[0]) if good else None


def loss_rate(ana, ben, variant=CLASSIC):
    """How often Ana loses a duel, with the deal changing sides."""
    players = {"Ana": ana, "Ben": ben}
    games = (deal(players, variant, seed=seed, dealer=NAMES[seed % 2]) for seed in range(GAMES))
    return sum("Ana" in play(game, players).losers for game in games) / GAMES


@pytest.mark.parametrize("variant", [CLASSIC, REVERSE], ids=str)
def test_baiter_beats_gullible_and_loses_to_wary(variant):
    assert loss_rate(Gullible(1), Baiter(2), variant) > 0.5 + NOISE
    assert loss_rate(Wary(1), Baiter(2), variant) < 0.5 - NOISE


@pytest.mark.parametrize("variant", [CLASSIC, REVERSE], ids=str)
@pytest.mark.parametrize("opponent", [Baiter(2), Honest()], ids=["baiter", "honest"])
def test_learner_finds_the_answer_to_either_habit(variant, opponent):
    assert loss_rate(Learner(1), opponent, variant) < 0.5 - NOISE


@pytest.mark.parametrize("bot", BOTS)
def test_nothing_beats_blind(bot):
    assert loss_rate(bot(1), Blind(2)) == pytest.approx(0.5, abs=NOISE)


def test_learner_is_fooled_once_by_each_opponent():
    players = {"Ana": Learner(1), "Ben": Baiter(2), "Cem": Baiter(3)}
    games = [
        finished(deal(["Ana", rival], seed=n), players) for n in range(30) for rival in NAMES[1:3]
    ]
    fooled = [
        draw.offerer
        for game in games
        for offer, draw in zip(game.history, game.history[1:], strict=False)
        if isinstance(draw, Draw) and draw.drawer == "Ana"
        if draw.position == draw.raised_at and offer.size > 1
    ]
    assert sorted(fooled) == ["Ben", "Cem"]


def test_learner_notices_a_change_of_habit():
    learner = Learner(1)
    loss_rate(learner, Baiter(2))
    assert loss_rate(learner, Honest()) < 0.5 - NOISE


def test_learner_learns_from_its_own_draw_whatever_came_between():
    game, learner = table("2C 3C 4C QS", "2D 5C 6C", "3D 4D 5D 6D"), Learner(1)
    game.offer(Offer(raised="QS"))
    before = game.view("Ben")
    position = learner.draw(before)
    game.lay_false_pair("3D", "4D", by="Cem")
    game.draw(position)
    learner.offer(game.view("Ben"))
    assert position == before.turn().raised_at != learner.draw(before)


@pytest.mark.parametrize(
    ("bot", "variant", "hands", "raised"),
    [
        (Baiter, CLASSIC, ("2C 3C QS", "2D 3D"), "QS"),
        (Baiter, REVERSE, ("2C 3C QS", "2D 3D"), "2C 3C"),
        (Baiter, CLASSIC, ("2C 3C", "2D 3D QS"), ""),
        (Bluffer, CLASSIC, ("2C 3C QS", "2D 3D"), "2C 3C QS"),
        (Bluffer, CLASSIC, ("2C 3C", "2D 3D QS"), "2C 3C"),
    ],
)
def test_what_gets_raised(bot, variant, hands, raised):
    view, player = table(*hands, variant=variant).view("Ana"), bot(1)
    offers = [player.offer(view) for _ in range(40)]
    assert {offer and offer.raised for offer in offers} == (set(cards(raised)) or {None})


def test_what_gets_drawn():
    game, wary = table("2C 3C QS", "2D 3D"), Wary(1)
    game.offer(Offer(order="2C QS 3C", raised="QS"))
    assert Gullible().draw(game.view("Ben")) == 1
    assert {wary.draw(game.view("Ben")) for _ in range(40)} == {0, 2}


@given(rounds())
def test_every_bot_can_finish_any_round(game):
    players = {name: BOTS[(seat + game.seed) % 6](seat) for seat, name in enumerate(game.players)}
    assert play(game, players) == game.outcome()


@pytest.mark.parametrize("bot", BOTS)
def test_bots_pickle_and_copy_in_mid_game(bot):
    game, players = deal(NAMES[:2], seed=3), {"Ana": bot(1), "Ben": Bluffer(2)}
    step(game, players)
    step(game, players)
    clones = [copy.deepcopy(players), pickle.loads(pickle.dumps(players)), players]
    assert len({tuple(draws(finished(game.copy(), clone))) for clone in clones}) == 1
    assert repr(bot(123)) == f"{bot.__name__}()"
    with pytest.raises(SetupError, match="the seed"):
        bot("Ana")


def test_a_bot_rebuilt_for_each_move_plays_as_one_kept_alive():
    class Rebuilt:
        def __init__(self, bot):
            self.text = json.dumps(bot.to_dict())

        def __getattr__(self, method):
            def call(view):
                bot = bots.from_dict(json.loads(self.text))
                answer = getattr(bot, method)(view)
                self.text = json.dumps(bot.to_dict())
                return answer

            return call

    def seated():
        kinds = ["Bluffer", "Learner", "Baiter", "Learner", "Wary", "Gullible", "Blind"]
        return {
            NAMES[seat]: getattr(bots, kind)(2 ** (40 * seat)) for seat, kind in enumerate(kinds)
        }

    alive, rebuilt = seated(), {name: Rebuilt(bot) for name, bot in seated().items()}
    for seed in range(6):
        games = [deal(alive, seed=seed), deal(alive, seed=seed)]
        play(games[0], alive)
        play(games[1], rebuilt)
        assert games[0].history == games[1].history
    assert json.loads(rebuilt["Ben"].text) == alive["Ben"].to_dict()
    assert alive["Ben"].to_dict()["risks"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bot": "Player"}, "no bot named 'Player'; choose from Baiter"),
        ({"seed": 7}, "'seed' must be a string"),
        ({"choices": -1}, "'choices' must be a whole number from 0"),
        (
            {"risks": [{"offerer": "Ana", "raised": True, "risk": 2}]},
            "'risk' must be a number from 0 to 1",
        ),
        ({"awaited": [[]]}, "it must be an object"),
        ({"mood": 1}, "'mood' does not belong here"),
    ],
)
def test_what_is_not_a_saved_bot(change, cause):
    with pytest.raises(RecordError, match=f"^bot: .*{cause}"):
        bots.from_dict(bots.Learner(1).to_dict() | change)


def test_a_subclass_is_not_saved_as_its_parent():
    with pytest.raises(RecordError, match="Bluffer is a subclass"):
        type("Bluffer", (bots.Bluffer,), {})().to_dict()
