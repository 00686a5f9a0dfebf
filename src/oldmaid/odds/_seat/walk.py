"""A random walk among the hidden histories that fit a view, for when they are too many to count.

One step of the walk, an *exchange*, takes two kinds and finds the groups of places that they could
swap (see `places`). It picks some of those at random, such that each kind keeps its number of
cards, and keeps the swap or not by the ratio of the weights. That is the Metropolis algorithm, so
in the long run each history comes up with its true chance. Some histories are joined only by
a change to three kinds at once, so now and then the walk tries a *rotation* among three. A *sweep*
is a fixed number of both, enough to give most kinds a try.

A walk starts from any history that fits. To find one, `new_walk` fills the places of the deal, and
then adds the draws one at a time. Where no kind can make the next draw, it tries exchanges among
the histories so far until one can. Some of those tries are *steered*: they favour a history in
which the cards that the draw showed are nearer to their seats. A few searches can never succeed, so
after many tries it starts again from the deal. What it finds is not a fair sample, so callers throw
away the first sweeps of each walk, its burn-in.
"""

import random
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import count
from math import exp, inf, log
from operator import or_

from ..._base import randomness
from ..._base.errors import LimitError
from .evidence import Step, holder_bounds
from .places import Places, bits_of, cached_bits_of

# Limits are on counted work, and not on time. The unit is one draw read from a track.
_MAX_SAMPLING_WORK = 4_000_000  # For the sweeps that a caller plans; see `check_cost`.
_EXCHANGE_WORK = 25  # What an exchange costs on top of the draws that it reads.
_MAX_GROUPS = 8  # An exchange ignores any more, as n groups can be chosen in 2**n ways.

# The limit on the search for a first history. Every built-in game must be answered, and a few of
# their long rounds need much more work than the rest. So a round with no more cards and steps than
# the ordinary numbers below is allowed work for each step, up to the raised limit.
_MAX_SEARCH_WORK, _WORK_PER_STEP, _MAX_RAISED_WORK = 2_500_000, 80_000, 20_000_000
_ORDINARY_CARDS, _ORDINARY_STEPS = 54, 500

# How many exchanges the search tries for one draw before it starts again. This is multiplied by the
# round's length, as starting again costs more in a long round. Some views need many short searches
# and others one long one, so successive searches take these numbers in turn.
_TRIES_PER_STEP = (20, 20, 80)
# Steering can hold the search in a history that looks close but cannot make the draw. So the search
# makes this many tries without steering, then as many with it, and so on.
_TRIES_PER_PHASE = 600


class Walk:
    """A history that fits the view, and the means to move on to another."""

    def __init__(self, places: Places, key: int, tracks: list[int]) -> None:
        self.places, self.work = places, 0
        # Of this generator's methods, random() alone gives the same numbers in every Python.
        self.random = random.Random(key).random
        # Cached, as a walk often comes back to the same track.
        self._describe = lru_cache(maxsize=1024)(places.times_and_weight)
        self._cost_factor = 1 + len(places.moves) // 2000  # Long tracks are slower to read.
        self._sweep = max(8, len(places.evidence.deck.ids) // 6)
        self.tracks = tracks.copy()
        # For each kind, the steps in its track and the logarithm of its weight.
        self._known = [self._describe(number, track) for number, track in enumerate(tracks)]

    def set_track(self, number: int, track: int) -> bool:
        """Give a kind another track, unless the faces that were seen rule it out."""
        times, weight = self._describe(number, track)
        self.work += len(times) * self._cost_factor
        if weight > -inf:
            self.tracks[number], self._known[number] = track, (times, weight)
        return weight > -inf

    def times_of(self, number: int) -> list[int]:
        return self._known[number][0]

    def sweep(self, watched: int | None = None) -> Iterator[int]:
        """Make one sweep, in which every other exchange involves the watched kind.

        After each of those, yield the seats that hold that kind, as a mask. None is the odd kind.
        """
        if watched is None and (odd := self.places.evidence.deck.odd_kinds):
            [watched] = odd
        for turn in range(self._sweep):
            if turn % 4 == 0:
                self.rotate()
            self.exchange(self.any_kind(), self.any_kind())
            self.exchange(self._secret_kind() if watched is None else watched, self.any_kind())
            yield self.tracks[self._secret_kind() if watched is None else watched] & self.places.now

    def skip(self, sweeps: int, watched: int | None = None) -> None:
        for _ in range(sweeps):
            for _ in self.sweep(watched):
                pass

    def check_cost(self, sweeps: int, watched: int | None = None) -> None:
        """Make a few sweeps, and raise LimitError if at that rate so many would take too long."""
        before = self.work
        self.skip(2, watched)
        if (self.work - before) * sweeps > 2 * _MAX_SAMPLING_WORK:
            raise LimitError(
                "the deck is too large, or the round too long, to sample this view within the "
                "limit on work; who_holds may answer with fewer samples"
            )

    def _secret_kind(self) -> int:
        secret = self.places.kept_by_seat[-1]
        return next(number for number, track in enumerate(self.tracks) if track & secret)

    def any_kind(self) -> int:
        kinds = self.places.open_kinds
        return kinds[int(self.random() * len(kinds))]

    def exchange(self, first: int, second: int) -> None:
        self.work += _EXCHANGE_WORK
        if first == second:  # A walk that changed at every step could be periodic.
            return
        one, other = self.tracks[first], self.tracks[second]
        gains, groups = self._swappable(one, other, self._known[first][0] + self._known[second][0])
        # Skip the first choice, which swaps nothing. The reverse of any other would be picked with
        # the same chance as it is, so the ratio needs no correction.
        if choices := _choices(gains, 0)[1:]:
            swap = self._pick(choices, groups)
            self._keep_or_not({first: one ^ swap, second: other ^ swap}, 0.0)

    def rotate(self) -> None:
        """Swap among three kinds in a ring: each gains one card from the next, and so loses one."""
        first, second, third = self.any_kind(), self.any_kind(), self.any_kind()
        tracks = {number: self.tracks[number] for number in (first, second, third)}
        if len(tracks) < 3:
            return
        bias = 0.0
        for gainer, loser in ((first, second), (second, third), (third, first)):
            self.work += _EXCHANGE_WORK
            one, other = tracks[gainer], tracks[loser]
            times = bits_of((one | other) >> self.places.first_step)
            gains, groups = self._swappable(one, other, times)
            if not (choices := _choices(gains, 1)):
                return
            # The Hastings correction. The reverse swap would be one of the choices that lose a
            # card afterwards, and there are as many of those as there are with no gain now.
            bias += log(len(choices) / len(_choices(gains, 0)))
            swap = self._pick(choices, groups)
            tracks[gainer], tracks[loser] = one ^ swap, other ^ swap
        self._keep_or_not(tracks, bias)

    def _swappable(
        self, one: int, other: int, times: list[int]
    ) -> tuple[tuple[int, ...], list[tuple[int, int]]]:
        """A few of `Places.groups`, after a tuple of their gains alone."""
        groups = self.places.groups(one, other, sorted(times))
        self.work += (len(times) + len(groups)) * self._cost_factor
        while len(groups) > _MAX_GROUPS:
            del groups[int(self.random() * len(groups))]
        groups.sort()  # In order, the gains are more often in the cache of `_choices`.
        return tuple([gain for gain, _ in groups]), groups

    def _pick(self, choices: bytes, groups: list[tuple[int, int]]) -> int:
        swap = 0
        for index in cached_bits_of(choices[int(self.random() * len(choices))]):
            swap ^= groups[index][1]
        return swap

    def _keep_or_not(self, tracks: dict[int, int], log_ratio: float) -> None:
        """Accept or reject new tracks, by the Metropolis-Hastings rule.

        :param log_ratio: The log of the chance of proposing the reverse change, over this one's.
        """
        known = self._known.copy()
        for number, track in tracks.items():
            known[number] = self._describe(number, track)
            log_ratio += known[number][1] - self._known[number][1]
        if log_ratio >= 0 or self.random() < exp(log_ratio):
            self._known = known
            for number, track in tracks.items():
                self.tracks[number] = track


@lru_cache(maxsize=2048)
def _choices(gains: tuple[int, ...], wanted: int) -> bytes:
    """Every subset of the gains that adds up to `wanted`, as a mask of their indices."""
    totals = [0]
    for gain in gains:
        totals += [total + gain for total in totals]
    return bytes(choice for choice, total in enumerate(totals) if total == wanted)


def walk_from(places: Places, seed: int, number: int, tracks: list[int]) -> Walk:
    """One of a seed's walks, from a history that another has found."""
    return Walk(places, randomness.derived_seed(seed, randomness.GUESS, number), tracks)


def new_walk(places: Places, seed: int, number: int) -> Walk:
    """One of a seed's walks, at its first history.

    :raises SetupError: if it is plain that no history fits.
    :raises LimitError: if none is found.
    """
    evidence, key = places.evidence, randomness.derived_seed(seed, randomness.GUESS, number)
    steps, limit = len(evidence.steps), _MAX_SEARCH_WORK
    if len(evidence.deck.ids) <= _ORDINARY_CARDS and steps <= _ORDINARY_STEPS:
        limit = max(limit, min(steps * _WORK_PER_STEP, _MAX_RAISED_WORK))
    work, starts = 0, count()
    while True:
        start = next(starts)
        walk = Walk(places, randomness.random_bits(key, start), places.any_deal())
        walk.work += work
        walk.skip(3)
        tries = _TRIES_PER_STEP[start % len(_TRIES_PER_STEP)] * max(steps, len(evidence.kinds))
        if all(_fit_step(walk, time, tries, limit) for time in range(steps)):
            return walk
        work = walk.work


def _fit_step(walk: Walk, time: int, max_tries: int, max_work: int) -> bool:
    """Change the history so far until it can take this step, and add it. False if it never can."""
    evidence = walk.places.evidence
    step = evidence.steps[time]
    seen = None if step.card is None else evidence.deck.kind_of[step.card]
    for tries in range(max_tries):
        if walk.work > max_work:
            raise LimitError(
                "no deal and draws that fit this view were found within the limit on work; the "
                "deck is too large, the round is too long, or no Round could have given the view"
            )
        if _add_step(walk, time, seen):
            return True
        if seen is None or tries % 2:
            first, second = walk.any_kind(), walk.any_kind()
            if seen not in (first, second):  # The branches below move that kind.
                walk.exchange(first, second)
        elif tries // _TRIES_PER_PHASE % 2 == 0:
            walk.exchange(seen, walk.any_kind())
        else:
            _steer(walk, seen, step)
    if seen is not None:
        holder_bounds(evidence, seen)  # It raises if the seen card provably cannot be there.
    return False


def _add_step(walk: Walk, time: int, seen: int | None) -> bool:
    """Give the next step to a kind that can make it, if there is one."""
    places, tracks = walk.places, walk.tracks
    giver, taker, paired, change = places.moves[time]
    both = 1 << giver | 1 << taker
    needed = both if paired else 1 << giver
    kinds = places.open_kinds if seen is None else [seen]
    able = [number for number in kinds if tracks[number] & both == needed]
    walk.work += 1 + len(kinds) // 16
    if not able:
        return False
    number = able[int(walk.random() * len(able))]
    return walk.set_track(number, tracks[number] ^ change)


def _steer(walk: Walk, number: int, step: Step) -> None:
    """Make an exchange, but mostly undo it if it takes the step's cards further from their seats.

    A pair needs two cards to be in the right seats at once, which chance alone is slow to find.
    """
    other, distance = walk.any_kind(), _distance(walk, number, step)
    before = walk.tracks[number], walk.tracks[other]
    walk.exchange(number, other)
    if walk.random() > exp(2 * (distance - _distance(walk, number, step))):
        walk.set_track(number, before[0])
        walk.set_track(other, before[1])


def _distance(walk: Walk, number: int, step: Step) -> int:
    """How many seats round the table the kind's cards are from where the step shows them."""
    faces = walk.places.faces_held(number, walk.tracks[number], walk.times_of(number))
    filled = reduce(or_, walk.tracks)
    ring = [seat for seat in range(walk.places.seats) if filled >> seat & 1]
    walk.work += 10 + len(walk.times_of(number)) // 4 + len(walk.tracks) // 16
    total = 0
    for target, card in ((step.giver, step.card), (step.taker, step.partner)):
        if card is None or target not in ring:
            continue
        seats = [seat for seat in faces if faces[seat] == card]
        seats = seats or [seat for seat in faces if faces[seat] is None]
        gaps = [abs(ring.index(seat) - ring.index(target)) for seat in seats]
        total += min((min(gap, len(ring) - gap) for gap in gaps), default=len(ring) // 2 + 1)
    return total
