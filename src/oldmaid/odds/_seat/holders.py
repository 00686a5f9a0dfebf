"""Each player's chance of holding a kind of card: counted, or estimated from random walks."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from math import fsum

from ..._base import randomness
from ..._base.checks import check_int
from ..._base.errors import LimitError, SetupError
from ..._base.frozen import FrozenDict
from ..._rules.cards import Card
from ..._values.views import View
from .beliefs import Beliefs
from .evidence import Evidence, evidence_of, holder_bounds, shown_hands
from .methods import count_or_sample
from .places import Places, bits_of
from .walk import BURN_IN, Walk, new_walk

_MAX_SAMPLES = 1_000_000

_WALKS = 4  # From separate starts, as one walk can stay among similar histories for a long time.
_SLOW_START = 500_000  # After a start that took this much work, no further one is searched for.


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
        up to a million, the answer is exact where that is quick, and otherwise an estimate from so
        many samples. With 1,000 it is usually within 0.02.
    :param seed: A number that decides the estimate. None picks one.
    :raises CardError: if the card is not in the deck.
    :raises SetupError: if the view has a false pair, or is of chosen hands or another kind of game;
        if the variant has two odd cards, ``manual_pairs`` or a sided deck; if ``samples`` or
        ``seed`` is out of range; or for a seed without ``samples``.
    :raises LimitError: without ``samples``, if too many deals fit the view. With them, only for a
        very large deck, a very long round, or a view that no round could give.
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
            partial(_estimate, kind=kind, samples=samples, seed=seed),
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


def _estimate(evidence: Evidence, kind: int | None, samples: int, seed: int) -> list[float]:
    """Each seat's chance of holding the kind. None is the odd kind. A sample is one sweep."""
    places = Places(evidence)
    walk = new_walk(places, seed, 0)  # This also shows that some history fits the view.
    sure, possible = holder_bounds(evidence, kind)
    chances = [float(sure >> seat & 1) for seat in range(len(evidence.deal.kept))]
    if not (in_doubt := bits_of(possible & ~sure)):
        return chances
    masks = _sample(walk, kind, samples, seed)
    shares = [
        sum(count for mask, count in masks.items() if mask >> seat & 1) / masks.total()
        for seat in in_doubt
    ]
    # One more sample, spread evenly, keeps a chance that no walk met from being given as 0 or 1.
    mean = fsum(shares) / len(shares)
    extra = mean if 0 < mean < 1 else 0.5
    for seat, share in zip(in_doubt, shares, strict=True):
        chances[seat] = (share * samples + extra) / (samples + 1)
    return chances


def _sample(walk: Walk, kind: int | None, samples: int, seed: int) -> Counter[int]:
    """How often the walks had the kind with each set of seats."""
    start_work = walk.work
    # Whoever asks for more than 1,000 samples is ready to wait longer.
    walk.check_cost(_WALKS * BURN_IN + min(samples, 1000), kind)
    masks: Counter[int] = Counter()
    for number in range(min(_WALKS, samples)):
        if number and start_work < _SLOW_START:
            start_work = _SLOW_START
            with suppress(LimitError):  # Then the last walk goes on instead.
                walk = new_walk(walk.places, seed, number)
                start_work = walk.work
        walk.skip(BURN_IN, kind)
        for _ in range(number, samples, _WALKS):
            masks.update(walk.sweep(kind))
    return masks
