"""Rounds that fit a view, each drawn with its true chance.

World number n depends only on the view, the seed and n. So a simulation can give any range of
worlds to any worker.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count

from ..._base import randomness
from ..._base.errors import LimitError
from ..._referee.round import Round
from ..._values.views import View
from .beliefs import Tracer
from .evidence import Evidence, evidence_of, invalid_view_error
from .methods import count_or_sample
from .places import Places, bits_of
from .replay import DealtKind, HiddenHistory, RandomStream, Replayer
from .walk import BURN_IN, Walk, new_walk

_SPACING = 6  # The sweeps from one world to the next.


def worlds(view: View, *, seed: int | None = None) -> Iterator[Round]:
    """Endless random samples of the round behind a view, under the assumption of `who_holds`.

    Each is a real round, with the viewer's whole history and a new seed for the moves to come,
    so that ``world.view(view.player) == view``. Where an exact count is quick, they are
    independent. Otherwise each run of 20 comes from one random walk, and may be somewhat alike.

    :param seed: A number that decides the worlds. None picks one.
    :raises SetupError, LimitError: as `who_holds` does with ``samples``, and at once.
    """
    return WorldSampler(view, randomness.check_fast_seed(seed)).worlds_from(0)


class WorldSampler:
    """The worlds of one view and seed. It never changes, so threads can share it."""

    def __init__(self, view: View, seed: int) -> None:
        evidence, self._seed = evidence_of(view), seed
        self._replayer = Replayer(view, evidence)
        sample: Callable[[Evidence], _Counted | _Walked] = partial(_Walked, seed=seed)
        self._source = count_or_sample(evidence, partial(_Counted, seed=seed), sample)
        self.run_length = self._source.run_length  # How many worlds in a row depend on each other.
        history = self._source.any_history()
        try:
            fits = self._replayer.round_of(history, 0).view(view.player) == view
        except (ValueError, LookupError, ArithmeticError):  # The cards fit, but a move does not.
            fits = False
        if not fits:
            raise invalid_view_error()

    def worlds_from(self, first: int) -> Iterator[Round]:
        histories = self._source.histories_from(first)
        for number, history in enumerate(histories, first):  # pragma: no branch
            seed = randomness.derived_seed(self._seed, randomness.WORLD, number)
            yield self._replayer.round_of(history, seed)


class _Counted:
    """Independent histories, from the exact count."""

    run_length = 1

    def __init__(self, evidence: Evidence, seed: int) -> None:
        self._tracer, self._seed = Tracer(evidence), seed

    def any_history(self) -> HiddenHistory:
        return next(self.histories_from(0))

    def histories_from(self, first: int) -> Iterator[HiddenHistory]:
        for number in count(first):  # pragma: no branch
            key = randomness.derived_seed(self._seed, randomness.GUESS, number)
            yield self._tracer.pick(RandomStream(key))


class _Walked:
    """Runs of histories, each from a random walk with a start of its own."""

    run_length = 20

    def __init__(self, evidence: Evidence, seed: int) -> None:
        self._places, self._seed = Places(evidence), seed
        walk = new_walk(self._places, seed, 0)
        walk.check_cost(BURN_IN + _SPACING * self.run_length)
        self._first_found = walk.tracks

    def any_history(self) -> HiddenHistory:
        return _history_of(self._places, self._first_found)

    def histories_from(self, first: int) -> Iterator[HiddenHistory]:
        for run in count(first // self.run_length):  # pragma: no branch
            walk = self._start(run)
            walk.skip(BURN_IN)
            for number in range(run * self.run_length, (run + 1) * self.run_length):
                walk.skip(_SPACING)
                if number >= first:
                    yield _history_of(self._places, walk.tracks)

    def _start(self, run: int) -> Walk:
        if run:
            # If a later search fails, the first one's history serves, so that worlds never end.
            with suppress(LimitError):
                return new_walk(self._places, self._seed, run)
        key = randomness.derived_seed(self._seed, randomness.GUESS, run)
        return Walk(self._places, key, self._first_found)


def _history_of(places: Places, tracks: list[int]) -> HiddenHistory:
    evidence, kinds = places.evidence, []
    by_time: dict[int, DealtKind] = {}
    for number, track in enumerate(tracks):
        counts = [int(bool(track & place)) for place in places.kept_by_seat]
        for pair in bits_of((track & places.pairs) >> places.first_pair):
            counts[places.seat_of_pair[pair]] += 2
        kinds.append(DealtKind(evidence.kinds[number].group, counts, number))
        by_time |= dict.fromkeys(bits_of(track >> places.first_step), kinds[-1])
    drawn = [by_time[time].make_step(step, evidence) for time, step in enumerate(evidence.steps)]
    return HiddenHistory(kinds, drawn)
