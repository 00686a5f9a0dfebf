import asyncio
import contextlib

import pytest

from helpers import NAMES, draws, everything, finished, refused, table
from oldmaid import (
    AsyncPlayer,
    CardError,
    Game,
    IllegalMoveError,
    LimitError,
    Match,
    Offer,
    Player,
    SetupError,
    StaleMoveError,
    bots,
    deal,
    play,
    play_async,
    step,
    step_async,
)


class Recorder(Player):
    def __init__(self, calls):
        self.calls = calls

    def offer(self, view):
        self.calls.append(("offer", view.player))
        return Offer(raised=view.hand[0])

    def draw(self, view):
        self.calls.append(("draw", view.player))
        return view.turn().raised_at

    def round_over(self, view):
        self.calls.append((view.outcome().holder, view.player))


class Slow:
    """Answers as another player would, after giving way to the event loop."""

    def __init__(self, player):
        self.player = player

    def __getattr__(self, name):
        async def method(view):
            await asyncio.sleep(0)
            return getattr(self.player, name)(view)

        return method


@pytest.fixture
def game():
    return table("2C QS", "2D", "")


def test_step_asks_both_players_and_the_last_step_tells_everyone(game):
    calls = []
    draw = step(game, dict.fromkeys(NAMES, Recorder(calls)))
    assert draw == game.history[-1]
    assert calls == [("offer", "Ana"), ("draw", "Ben"), *(("Ana", name) for name in NAMES[:3])]


def test_step_does_not_ask_for_an_offer_that_stands(game):
    calls = []
    game.offer(Offer(raised="QS"))
    step(game, dict.fromkeys(NAMES, Recorder(calls)))
    assert calls == [("draw", "Ben")]


@pytest.mark.parametrize("hands", [("2C QS", "2D"), ("QS", "")])
def test_play_tells_everyone_once_even_if_the_deal_ended_the_round(hands):
    calls = []
    assert play(table(*hands), dict.fromkeys(NAMES, Recorder(calls))).holder == "Ana"
    assert [name for what, name in calls if what == "Ana"] == ["Ana", "Ben"]


def test_max_draws_is_exact():
    length = len(draws(finished(deal(3, seed=1))))
    assert play(deal(3, seed=1), max_draws=length).holder
    with pytest.raises(LimitError):
        play(deal(3, seed=1), max_draws=length - 1)
    with pytest.raises(SetupError, match="max_draws must be a whole number of at least 0"):
        play(deal(3), max_draws=-1)


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ({}, "there is no player for Ana"),
        ({"Ana": bots.Blind(), "Ben": bots.Blind()}, "there is no player for Cem"),
        ([bots.Blind()] * 3, "must map each name to a Player"),
        (dict.fromkeys(NAMES), r"Ana's player, None, has no offer\(\)"),
        (dict.fromkeys(NAMES, bots.Wary), r"pass an instance: Wary\(\)"),
        (
            dict.fromkeys(NAMES, Slow(bots.Blind())),
            r"Ana's Slow.offer\(\) is async; only step_async",
        ),
    ],
)
def test_bad_players(game, players, cause):
    for loop in (step, play):
        with refused(game, SetupError, cause):
            loop(game, players)


def test_any_awaitable_needs_the_async_loop(game):
    class Later(Player):
        def offer(self, view):
            return self

        def __await__(self):
            yield

    with refused(game, SetupError, "is async"):
        step(game, dict.fromkeys(NAMES, Later()))


def test_a_match_is_not_a_game():
    with pytest.raises(SetupError, match=r"is not a Game; pass deal.* or match.next_round\(\)"):
        play(Match(2))


@pytest.mark.parametrize(
    ("method", "answer", "error", "cause"),
    [
        ("offer", "QS", IllegalMoveError, r"Ana's Silly.offer\(\) was refused: an offer must be"),
        ("offer", Offer(raised="Q"), CardError, r"Ana's Silly.offer\(\) was refused: 'Q' is not"),
        ("draw", 2, IllegalMoveError, r"Ben's Silly.draw\(\) was refused: .* 0 to 1, not 2"),
        ("draw", "left", IllegalMoveError, r"Ben's Silly.draw\(\) .* not 'left'"),
    ],
)
def test_a_bot_that_returns_nonsense_is_named(game, method, answer, error, cause):
    silly = type("Silly", (Player,), {method: lambda self, view: answer})()
    if method == "draw":
        game.offer()
    with refused(game, error, cause):
        step(game, dict.fromkeys(NAMES, silly))


@pytest.mark.parametrize("error", [KeyError, StaleMoveError])
def test_a_players_own_exception_passes_through(game, error):
    class Broken(Player):
        def offer(self, view):
            raise error("mine")

    with pytest.raises(error, match="mine"):
        play(game, dict.fromkeys(NAMES, Broken()))


def test_async_and_plain_players_mix_and_play_the_same_game():
    class Idle(AsyncPlayer):
        pass

    expected = finished(
        deal(NAMES[:3], seed=2), {"Ana": bots.Bluffer(1), "Ben": bots.Wary(2), "Cem": bots.Blind()}
    )
    game = deal(NAMES[:3], seed=2)
    players = {"Ana": Slow(bots.Bluffer(1)), "Ben": bots.Wary(2), "Cem": Idle()}
    assert asyncio.run(play_async(game, players)) == expected.outcome()
    assert everything(game) == everything(expected)


def test_cancelling_at_any_await_leaves_a_game_that_carries_on():
    start = table("2C 3C QS", "2D 4C", "3D 4D")
    expected = finished(start.copy(), dict.fromkeys(NAMES, Recorder([])))
    awaits = 2 * len(draws(expected)) + 3

    async def steps(game, players):
        while not game.is_over():
            await step_async(game, players)

    async def interrupted(count):
        game, calls = start.copy(), []
        players = dict.fromkeys(NAMES, Slow(Recorder(calls)))
        task = asyncio.create_task(steps(game, players))
        for _ in range(count + 1):
            await asyncio.sleep(0)
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task
        assert (task.cancelled(), len(calls)) == (True, count)
        await play_async(game, players)
        assert everything(game) == everything(expected)
        assert [name for _, name in calls[-3:]] == list(NAMES[:3])

    for count in range(awaits):
        asyncio.run(interrupted(count))


@pytest.mark.parametrize("hands", [("2C QS", "2D 3C 4C", "3D 4D"), ("QS", "3C 4C", "3D 4D")])
def test_a_false_pair_laid_while_a_player_thinks_drops_their_answer(hands):
    game, calls = table(*hands), []

    async def host():
        task = asyncio.create_task(play_async(game, dict.fromkeys(NAMES, Slow(Recorder(calls)))))
        await asyncio.sleep(0)
        game.lay_false_pair("3D", "4D", by="Cem")
        return await task

    assert asyncio.run(host()).offenders == ("Cem",)
    assert calls[:2] == [("offer", "Ana"), ("offer", "Ana") if "2C" in hands[0] else (None, "Ana")]


def test_step_asks_afresh_when_the_game_has_moved():
    game = table("2C QS", "2D 3C 4C", "3D 4D")

    class Meddler(Player):
        def draw(self, view):
            if view.card_counts["Cem"]:
                game.lay_false_pair("3D", "4D", by="Cem")
                return 0
            return 1

    assert step(game, dict.fromkeys(NAMES, Meddler())).position == 1


def test_a_choice_is_dropped_when_the_game_has_moved():
    game = table("2C QS", "2D 3C 4C", "3D 4D", choose_offerer=True)

    class Meddler(Player):
        def choose(self, view):
            if view.card_counts["Cem"]:
                game.lay_false_pair("3D", "4D", by="Cem")
                return "Cem"
            return "Ana"

    assert step(game, dict.fromkeys(NAMES, Meddler())).offerer == "Ana"


class Logged:
    """A foreign Game: it has the protocol's members and no others."""

    __slots__ = ("_inner", "log")

    def __init__(self, inner):
        self._inner, self.log = inner, []

    def __getattr__(self, name):
        if name not in ("variant", "players", "is_over", "turn", "outcome", "view", "offer"):
            raise AttributeError(name)
        return getattr(self._inner, name)

    def draw(self, position=None, *, by=None, at=None):
        self.log.append(self._inner.draw(position, by=by, at=at))
        return self.log[-1]


def test_the_game_protocol_is_enough_for_the_loops_and_every_bot():
    def players():
        return {name: getattr(bots, bot)(1) for name, bot in zip(NAMES, bots.__all__, strict=False)}

    game = Logged(deal(NAMES[:6], seed=1))
    assert all(hasattr(game, name) for name in vars(Game) if not name.startswith("_"))
    expected = finished(deal(NAMES[:6], seed=1), players())
    assert play(game, players()) == expected.outcome()
    assert game.log == draws(expected)


@pytest.mark.parametrize("wrap", [lambda game: game, Logged], ids=["round", "foreign"])
@pytest.mark.parametrize("then", ["another offer", "a draw"])
def test_after_an_undo_that_brings_back_the_id_the_player_is_asked_afresh(wrap, then):
    game, asked = table("2C 3C QS", "2D 4C", "3D 4D"), []
    game.offer(Offer(raised="QS"))

    class Thinker(Player):
        async def draw(self, view):
            asked.append((view.player, view.turn().id))
            if len(asked) > 1:
                return 0
            await asyncio.sleep(0)
            game.undo()
            game.offer(Offer(raised="2C")) if then == "another offer" else game.draw()
            assert game.turn().id == 2
            return 2

    draw = asyncio.run(step_async(wrap(game), dict.fromkeys(NAMES, Thinker())))
    assert asked == [("Ben", 2), ("Ben", 2) if then == "another offer" else ("Cem", 3)]
    assert draw.position == 0


def test_an_ending_that_is_undone_while_players_hear_it_is_played_again():
    game, heard = table("2C", "2D QS"), []

    class Listener(Player):
        async def round_over(self, view):
            heard.append(view.player)
            if len(heard) == 1:
                game.undo()

    assert asyncio.run(play_async(game, dict.fromkeys(NAMES, Listener()))).holder == "Ben"
    assert heard == ["Ana", "Ana", "Ben"]


def test_a_foreign_games_stale_move_is_asked_again_only_if_the_game_has_moved():
    game = table("2C QS", "2D 3C 4C", "3D 4D")

    class Meddler(Player):
        def draw(self, view):
            if view.card_counts["Cem"]:
                game.lay_false_pair("3D", "4D", by="Cem")
            return 0 if view.card_counts["Cem"] else 1

    class Broken(Logged):
        def draw(self, position=None, *, by=None, at=None):
            raise StaleMoveError("always")

    assert step(Logged(game), dict.fromkeys(NAMES, Meddler())).position == 1
    with pytest.raises(StaleMoveError, match="always"):
        step(Broken(table("2C QS", "2D")), dict.fromkeys(NAMES, bots.Blind()))
