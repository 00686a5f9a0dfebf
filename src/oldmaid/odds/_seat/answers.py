"""The answers for a view, `who_holds` and `worlds`. Each counts if it can, and else samples."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from math import fsum
from typing import TypeVar

from ..._base import randomness
from ..._base.cards import Card
from ..._base.checks import check_int
from ..._base.errors import LimitError, SetupError
from ..._base.frozen import FrozenDict
from ..._referee.round import Round
from ..._values.views import View
from .beliefs import Beliefs, Tracer
from .estimate import estimate
from .evidence import Evidence, evidence_of, invalid_view_error, shown_hands
from .places import Places, bits_of
from .replay import DealtKind, HiddenHistory, RandomStream, Replayer
from .walk import Walk, new_walk, walk_from

T = TypeVar("T")

_MAX_SAMPLES = 1_000_000

# The sweeps before a walk's first world. On the slowest views, the search for a start favours a
# seat by up to 0.05, and that halves in about 40 sweeps.
_BURN_IN = 150
_SPACING = 6  # The sweeps from one world to the next.


def count_or_sample(
    evidence: Evidence, counter: Callable[[Evidence], T], sampler: Callable[[Evidence], T]
) -> T:
    """Count if that is quicker than sampling. If sampling is refused, count up to the usual limit.

    The budget is part of the key under which a count is cached, so what was asked before makes no
    difference to the choice.
    """
    # At a large table the count nearly always fails, so less is spent on finding that out.
    cheap = 0.12 if len(evidence.deal.kept) <= 4 else 0.02
    with suppress(LimitError):
        return counter(_with_budget(evidence, cheap))
    try:
        return sampler(evidence)
    except LimitError:
        with suppress(LimitError):
            return counter(_with_budget(evidence, 1))
        raise


def _with_budget(evidence: Evidence, factor: float) -> Evidence:
    return evidence._replace(deal=evidence.deal._replace(budget_factor=factor))


def who_holds(
    view: View,
    card: Card | str | None = None,
    *,
    samples: int | None = None,
    seed: int | None = None,
) -> Mapping[str, float]:
    """Each player's chance of holding a card of one kind, from all that the view shows.

    It assumes that others' choices reveal nothing. While several cards of the kind are in play,
    the chances add up to more than 1.

    :param card: Any card of the kind. None is the odd kind, even where that is a secret.
    :param samples: None asks for the exact answer, which a large table may not have. With a number,
        up to a million, the answer is exact where that is quick, and otherwise an estimate, which
        goes on until each chance has a standard error of at most 0.4 / √samples: 0.013 for 1,000.
    :param seed: A number that decides the estimate. None picks one.
    :raises CardError: if the card is not in the deck.
    :raises SetupError: if the view has a false pair or a `~oldmaid.Passed`, or is of chosen hands
        or another kind of game; if the variant has two odd cards, ``manual_pairs`` or a sided deck;
        if ``samples`` or ``seed`` is out of range; or for a seed without ``samples``.
    :raises LimitError: without ``samples``, if too many deals fit the view. With them, for a very
        large deck, a very long round, a view that no round could give, or if that precision would
        take too much work.
    """
    evidence = evidence_of(view)
    kind = None if card is None else evidence.deck.pair_key(card)
    if samples is not None:
        samples = check_int(samples, "samples", 1, _MAX_SAMPLES)
        seed = randomness.check_fast_seed(seed)
    elif seed is not None:
        raise SetupError("an exact answer needs no seed; pass samples= too, or leave seed= out")
    if view.is_over():  # The hands are shown, so there is nothing to work out.
        hands, odd_kind = shown_hands(view)
        chances = [float((odd_kind if kind is None else kind) in hand) for hand in hands]
    elif samples is None or seed is None:
        chances = _count(evidence, kind)
    else:
        chances = count_or_sample(
            evidence,
            partial(_count, kind=kind),
            partial(estimate, kind=kind, samples=samples, seed=seed),
        )
    return FrozenDict(zip(view.players, chances, strict=True))


def _count(evidence: Evidence, kind: int | None) -> list[float]:
    beliefs = Beliefs(evidence, watched=kind).follow_all_steps()
    if kind is None:  # Only the odd kind is in an odd number of hands.
        tokens = [each for each in beliefs.token_chances() if each[0].seat_mask.bit_count() % 2]
    elif kind not in beliefs.unlabelled:
        tokens = [each for each in beliefs.token_chances() if each[0].kind == kind]
    else:
        group = evidence.kinds[kind].group
        alike = sum(evidence.kinds[each].group == group for each in beliefs.unlabelled)
        tokens = [
            (token, mean / alike) for token, mean in beliefs.token_chances() if token.group == group
        ]
    return [
        # Rounding keeps a certainty at exactly 1.
        round(fsum(mean for token, mean in tokens if token.seat_mask >> seat & 1), 12)
        for seat in range(len(evidence.deal.kept))
    ]


def worlds(view: View, *, seed: int | None = None) -> Iterator[Round]:
    """Endless random samples of the round behind a view, under the assumption of `who_holds`.

    Each is a real round, with the viewer's whole history and a new seed for the moves to come,
    so that ``world.view(view.player) == view``. Where an exact count is quick, they are
    independent. Otherwise each run of 20 comes from one random walk, and may be somewhat alike.

    :param seed: A number that decides the worlds. None picks one.
    :raises SetupError: as `who_holds` does, and at once.
    :raises LimitError: at once, for a very large deck, a very long round, or a view that no round
        could give.
    """
    return WorldSampler(view, randomness.check_fast_seed(seed)).worlds_from(0)


class WorldSampler:
    """The worlds of one view and seed. It never changes, so threads can share it.

    World number n depends only on the view, the seed and n. So a simulation can give any run of
    worlds to any worker.
    """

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
        """The worlds from this number on, which must be a multiple of `run_length`."""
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
        walk.check_cost(_BURN_IN + _SPACING)
        self._first_found = walk.tracks

    def any_history(self) -> HiddenHistory:
        return _history_of(self._places, self._first_found)

    def histories_from(self, first: int) -> Iterator[HiddenHistory]:
        for run in count(first // self.run_length):  # pragma: no branch
            walk = self._start(run)
            walk.skip(_BURN_IN)
            for _ in range(self.run_length):
                walk.skip(_SPACING)
                yield _history_of(self._places, walk.tracks)

    def _start(self, run: int) -> Walk:
        if run:
            # If a later search fails, the first one's history serves, so that worlds never end.
            with suppress(LimitError):
                return new_walk(self._places, self._seed, run)
        return walk_from(self._places, self._seed, run, self._first_found)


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
