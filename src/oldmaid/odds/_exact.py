"""Exact odds for blind play, from the game's Markov chain.

To blind play one kind of card is as good as another. So a state need only say, for each set of
seats (a bit mask), how many kinds are held by exactly those seats. That is one integer with a byte
for each mask. Byte 0 would count kinds that nobody holds, and gives the seat on turn instead.
"""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import reduce
from itertools import compress, count, islice
from math import fsum
from operator import or_

from .._base.errors import LimitError
from .._referee.internals import offenders_of
from .._referee.round import Round
from .._referee.setup import chosen_seat
from .._rules.option_support import Part, check_handled
from .._rules.turns import TurnTable, seat_on_turn, seats_after, turn_table
from .._rules.variants import Variant, losers
from .._values.views import View
from ._deals import deal_chances, one_kind
from ._refusals import check_start, too_large_error
from ._result import Odds, assuming_true_pairs
from ._seat.beliefs import Beliefs
from ._seat.evidence import evidence_of

_MAX_PLAYERS = 8  # A state has a byte for every set of seats.
# The most states in all, and with one number of pairs left, which catches large games early.
_MAX_STATES, _MAX_LEVEL = 1_000_000, 100_000
# A level is done when it holds less probability than this.
_NEGLIGIBLE = 1e-13


class _Draws:
    """Draws between numbered states, in flat arrays to keep memory small."""

    def __init__(self) -> None:
        self.sources, self.targets, self.chances = array("l"), array("l"), array("d")

    def carry(self, before: list[float], after: list[float]) -> None:
        for source, target, chance in zip(self.sources, self.targets, self.chances, strict=True):
            after[target] += before[source] * chance


class _Level:
    """The states that have one number of pairs left, numbered as they are found."""

    def __init__(self, starts: dict[int, float]) -> None:
        self.numbers: dict[int, int] = defaultdict(count().__next__)
        self.starts = {self.numbers[start]: chance for start, chance in starts.items()}
        self.staying: dict[int, _Draws] = defaultdict(_Draws)  # By seat: draws that do not pair.
        self.pairing = _Draws()  # These lead into the level below.


def exact(
    players_or_round: int | Iterable[str] | Round | View,
    variant: Variant | None = None,
    *,
    first: str | None = None,
) -> Odds:
    """The exact odds of blind play: from the deal, from a round, or from one player's view.

    Odds from a round depend on every hand, so they are for the host alone. Those from a view use
    nothing else, under the assumption of `who_holds`. With ``manual_pairs``, odds from the deal
    assume that everyone lays their true pairs.

    :param players_or_round: The players, of whom the first deals; or a round; or a view.
    :param variant: The rules. None is a round's or a view's own, or else Classic.
    :param first: Who draws first after the deal, as for `~oldmaid.deal`.
    :raises SetupError: if these cannot make a round, the deck is sided, there are house rules, a
        round has ``manual_pairs``, or `who_holds` would refuse the view.
    :raises LimitError: if the game has too many states, or more than eight players. Use
        `simulate` then.
    """
    names, variant = check_start(players_or_round, variant, first, "odds.exact")
    check_handled(variant, Part.EXACT)
    if len(names) > _MAX_PLAYERS:
        raise LimitError(
            f"odds.exact solves tables of up to {_MAX_PLAYERS} players; use odds.simulate() instead"
        )
    if isinstance(players_or_round, Round | View):
        return _from_round_or_view(players_or_round)
    drawer = chosen_seat(first, names)
    turns = turn_table(len(names), variant.direction, variant.turn_order)
    firsts = [turns.first(with_cards, 0, drawer) for with_cards in range(2 ** len(names))]
    seats = [seat_on_turn(variant.turn_order, turn.offerer, turn.drawer) for turn in firsts]
    starts = {
        left: {start + seats[_seats_with_cards(start)]: chance for start, chance in chances.items()}
        for left, chances in deal_chances(variant, len(names)).items()
    }
    return _odds(variant, names, starts)


def _seats_with_cards(state: int) -> int:
    counts = state.to_bytes(256, "little").rstrip(b"\0")
    return reduce(or_, compress(count(), counts))


def _from_round_or_view(start: Round | View) -> Odds:
    names, variant, seat = start.players, start.variant, 0
    if isinstance(start, View):
        chances, offenders = _state_chances(start), tuple[str, ...]()
        pairs_left = sum(start.card_counts.values()) // 2
    else:
        masks: dict[Hashable, int] = defaultdict(int)
        for holder, name in enumerate(names):
            for card in start.hand(name):
                masks[variant.deck.pair_key(card)] |= 1 << holder
        chances, offenders = {sum(map(one_kind, masks.values())): 1.0}, offenders_of(start)
        pairs_left = sum(mask.bit_count() // 2 for mask in masks.values())
    if not start.is_over():
        turn = start.turn()
        seat = seat_on_turn(variant.turn_order, *map(names.index, (turn.offerer, turn.drawer)))
    starts = {pairs_left: {state + seat: chance for state, chance in chances.items()}}
    return _odds(variant, names, starts, offenders)


def _state_chances(view: View) -> dict[int, float]:
    """The chance of each state that the round behind a view may be in."""
    beliefs = Beliefs(evidence_of(view)).follow_all_steps()
    kinds = [one_kind(token.seat_mask) for token in beliefs.tokens]
    chances: dict[int, float] = defaultdict(float)
    for layout, chance in beliefs.layouts.items():
        chances[sum(kinds[number] for number in layout)] += chance
    return chances


def _odds(
    variant: Variant,
    names: tuple[str, ...],
    starts: dict[int, dict[int, float]],
    offenders: tuple[str, ...] = (),
) -> Odds:
    turns = turn_table(len(names), variant.direction, variant.turn_order)
    ends, mean_draws = _solve(starts, seats_after(len(names), variant.direction, 0), turns)
    holds: dict[tuple[str, ...], float] = {
        (name,): fsum(chance for end, chance in ends.items() if end & one_kind(1 << seat))
        for seat, name in enumerate(names)
    }
    loses = dict.fromkeys(names, 0.0)
    for holders, chance in ({(): 1.0} if offenders else holds).items():
        for name in losers(variant, names, holders, offenders):
            loses[name] += chance
    odds = Odds(loses=loses, mean_draws=mean_draws, margin=0.0)
    return assuming_true_pairs(odds) if variant.manual_pairs else odds


def _solve(
    starts: dict[int, dict[int, float]], seats: tuple[int, ...], turns: TurnTable
) -> tuple[dict[int, float], float]:
    """The chance of each final state, and the mean number of draws.

    A draw never adds a pair, so probability flows down through the levels, one at a time. All are
    explored before any is solved, so that a game that is too large is refused early. `seats` is
    a lap of the table.
    """
    levels = [_Level(starts.get(left, {})) for left in range(max(starts) + 1)]
    downwards, room = range(len(levels) - 1, 0, -1), _MAX_STATES
    for left in downwards:
        _explore(levels[left], levels[left - 1], turns, min(room, _MAX_LEVEL))
        room -= len(levels[left].numbers)
    waiting = [[level.starts.get(n, 0.0) for n in level.numbers.values()] for level in levels]
    draws = fsum(
        _drain(levels[left], seats, waiting[left], waiting[left - 1]) for left in downwards
    )
    total = fsum(waiting[0])
    return {end: waiting[0][number] / total for end, number in levels[0].numbers.items()}, draws


def _explore(level: _Level, below: _Level, turns: TurnTable, limit: int) -> None:
    """Follow every draw from the level's states, and from those that they add to it."""
    masks, numbers, done = range(2**turns.players), level.numbers, 0
    unit = [one_kind(mask) if mask else 0 for mask in masks]
    while fresh := list(islice(numbers, done, None)):
        for state in fresh:
            if len(numbers) > limit:
                raise too_large_error()
            counts = state.to_bytes(len(masks), "little")
            held, seat = list(compress(masks, counts)), counts[0]
            turn = turns[reduce(or_, held)][seat]
            gives, takes, next_seat = 1 << turn.offerer, 1 << turn.drawer, turn.next_seat
            fan = [mask for mask in held if mask & gives]
            size = sum([counts[mask] for mask in fan])
            for mask in fan:
                into, draws = (
                    (below, level.pairing) if mask & takes else (level, level.staying[seat])
                )
                after = state - seat + next_seat - unit[mask] + unit[mask ^ gives ^ takes]
                draws.sources.append(done)
                draws.targets.append(into.numbers[after])
                draws.chances.append(counts[mask] / size)
            done += 1


def _drain(
    level: _Level, seats: tuple[int, ...], waiting: list[float], below: list[float]
) -> float:
    """Move probability through a level until all of it is in the next. Returns the mean draws."""
    by_seat = defaultdict(list)
    for state, number in level.numbers.items():
        by_seat[state & 0xFF].append(number)
    visits = [0.0] * len(waiting)
    while sum(waiting) > _NEGLIGIBLE:
        for seat in seats:  # Seat by seat, one sweep carries probability a whole lap.
            before = waiting[:]
            for number in by_seat[seat]:
                visits[number] += before[number]
                waiting[number] = 0.0
            level.staying[seat].carry(before, waiting)
    level.pairing.carry(visits, below)
    return fsum(visits)
