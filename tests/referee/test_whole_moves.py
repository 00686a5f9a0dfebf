"""Whatever line a call is interrupted at, the game is as it was or as it would have been."""

import copy
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import pytest

from helpers import NAMES, after, everything, finished, future, table, take, views
from oldmaid import CLASSIC, IllegalMoveError, Match, Offer, Table, TwinDeck, bots, play, records
from oldmaid.house_rules import FirstOutEnds, FirstOutWins, PairDrawsAgain

RULES = [PairDrawsAgain(), FirstOutEnds(), FirstOutWins()]
SMALL = CLASSIC.replace(deck=TwinDeck(["owl", "cat", "dog"]))


def at_line(number, action, call):
    """Make a call, and do something else before one of its lines. False if it has fewer."""
    lines = count()

    def trace(frame, event, arg):
        if frame.f_code.co_name == "gc_callback":  # Hypothesis has one, which may run at any time.
            return None
        if event == "line" and next(lines) == number:
            action()
        return trace

    old = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    except KeyboardInterrupt:
        pass
    finally:
        sys.settrace(old)
    return next(lines) > number


def interrupt():
    raise KeyboardInterrupt


def interrupted(make, call):
    """A new game for each line of the call, which was interrupted there."""
    for number in count():
        game = make()
        if not at_line(number, interrupt, lambda game=game: call(game)):
            assert number > 3
            return
        yield game


def facts(game):
    """All that can be read of a round, now and once it has been undone or played on."""
    earlier = copy.deepcopy(game)
    try:
        earlier.undo()
    except IllegalMoveError as error:
        undone = error.code
    else:
        undone = everything(earlier)
    return everything(game), future(game), undone


def begun(**options):
    game = table("2C 3C QS", "2D 4C", "3D 4D", **options)
    while game.turn().laying:
        game.lay_pairs(by=game.turn().laying[0])
    views(game)  # So that there are histories to spoil.
    return game


def offered(**options):
    game = begun(**options)
    game.offer(Offer(raised="2C"))
    return game


def to_lay(**options):
    game = begun(manual_pairs=True, **options)
    take(game, "2C")
    return game


def ending(**options):
    game = table("2C QS", "2D", **options)
    game.offer(Offer(raised="2C"))
    return game


def ended(**options):
    game = ending(**options)
    draw_raised(game)
    views(game)
    return game


def draw_raised(game):
    game.draw(game.turn().raised_at)


CALLS = {
    "offer": (begun, lambda game: game.offer(Offer(raised="QS"))),
    "blind draw": (begun, lambda game: game.draw()),
    "choice": (partial(begun, choose_offerer=True), lambda game: game.choose("Cem")),
    "blind choice and draw": (partial(begun, choose_offerer=True), lambda game: game.draw()),
    "draw of a pair": (offered, draw_raised),
    "last draw": (ending, draw_raised),
    "lay": (to_lay, lambda game: game.lay_pairs(by="Ben")),
    "false pair": (offered, lambda game: game.lay_false_pair("3D", "4D", by="Cem")),
    "pass": (offered, lambda game: game.pass_hands({"Ana": "Ben", "Ben": "Ana"})),
    "undo": (offered, lambda game: game.undo()),
    "undo of the end": (ended, lambda game: game.undo()),
    "first view": (ending, lambda game: game.view("Ana")),
    "later view": (offered, lambda game: game.view("Ben")),
    "outcome": (lambda **options: finished(ending(**options)).copy(), lambda game: game.outcome()),
}


@pytest.mark.parametrize("rules", [[], RULES], ids=["no rules", "house rules"])
@pytest.mark.parametrize("name", CALLS)
def test_a_call_on_a_round(name, rules):
    make, call = CALLS[name]
    start = make(house_rules=rules)
    done = start.copy()
    call(done)
    allowed = facts(start.copy()), facts(done)
    for game in interrupted(make(house_rules=rules).copy, call):
        assert facts(game) in allowed


@pytest.mark.parametrize(
    "call",
    [
        Match.next_round,
        lambda match: match.next_round("Cem"),
        lambda match: match.withdraw("Ana"),
        lambda match: match.join("Dee"),
    ],
    ids=["deal", "deal out of turn", "withdraw", "join"],
)
@pytest.mark.parametrize("played", [0, 1])
def test_a_call_on_a_match(call, played):
    def match_facts(match):
        now = match.to_dict(), records.dumps(match), [facts(game) for game in match.played]
        while not match.is_over():
            play(match.next_round())
        return now, match.to_dict(), [game.history for game in match.played]

    start = Match(NAMES[:3], SMALL, rounds=2, seed=1)
    for _ in range(played):
        play(start.next_round())
    done = copy.copy(start)
    call(done)
    allowed = match_facts(copy.copy(start)), match_facts(done)
    for match in interrupted(lambda: copy.copy(start), call):
        assert match_facts(match) in allowed


class Listener(bots.Gullible):
    def __init__(self):
        super().__init__(1)
        self.heard = []

    def round_over(self, view):
        self.heard.append(view.history[0])


@pytest.mark.parametrize(
    "call",
    [
        Table.advance,
        lambda table: table.step("Ana"),
        lambda table: table.apply({"type": "offer", "at": 1}, by="Ana"),
        lambda table: table.seat("Ana", Listener()),
    ],
    ids=["advance", "step", "apply", "seat"],
)
def test_a_table_can_be_stopped_anywhere_and_then_finished(call):
    def make():
        match = Match(NAMES[:2], CLASSIC.replace(deck=TwinDeck(["owl", "cat"])), seed=3)
        return Table(match, {"Ana": Listener(), "Ben": Listener()})

    whole = make()
    whole.advance()
    for each in interrupted(make, call):
        each.advance()
        assert each.news("Ana") == whole.news("Ana")
        heard = [bot.heard for bot in each.bots.values()]
        assert [len(set(rounds)) for rounds in heard] == list(map(len, heard))
        assert sum(map(len, heard)) >= 3  # Only a call that is itself interrupted is lost.


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")  # Stopped before it began.
def test_play_can_be_stopped_anywhere_and_then_finished():
    def run(game):
        play(game, dict.fromkeys(game.players, bots.Gullible(1)))

    whole = table("2C 3C QS", "2D 3D")
    start = whole.copy()
    run(whole)
    for game in interrupted(start.copy, run):
        run(game)
        assert everything(game) == everything(whole)


@pytest.mark.parametrize("make", [offered, ending, lambda: finished(begun()).copy()])
def test_another_reader_may_cut_in_at_any_line(make):
    expected = everything(make())
    for number in count():
        game, seen = make(), []

        def read(game=game, seen=seen):
            seen.extend([everything(game), everything(game.copy())])

        if not at_line(number, read, lambda game=game, seen=seen: seen.append(game.view("Ana"))):
            break
        assert seen == [expected, expected, expected[0][1]]
        assert everything(game) == expected
    assert number > 20


def test_threads_can_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        for seed in range(20):
            game, twin = after(60, 8, seed=seed), after(60, 8, seed=seed)
            assert list(pool.map(game.view, game.players)) == views(twin)[1:]
            assert everything(game) == everything(twin)
