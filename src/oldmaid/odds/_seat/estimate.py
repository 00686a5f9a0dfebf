"""An estimate of who holds a kind, from random walks that go on until it is precise enough.

A seat's chance is the share of the walks' time in which it holds the kind. Each history of a walk
is much like the one before. On most views that wears off within a few sweeps, but on some it takes
hundreds, so no fixed length suits all. We use the method of batch means: cut each walk into two
long batches, and take the standard error from how much their shares differ. While that is too
large for any seat, the walks and their batches are made longer.
"""

from collections import Counter
from itertools import chain
from math import ceil, fsum
from statistics import fmean, variance

from ..._base.errors import LimitError
from .evidence import Evidence, holder_bounds
from .places import Places, bits_of
from .walk import Walk, new_walk, walk_from

_PRECISION = 0.4  # The standard error is at most this, over the square root of `samples`.
_WORK_PER_SAMPLE = 150_000  # The limit. The slowest view that is known needs about 50,000.

# One walk can stay among similar histories for a long time, so there are several, from separate
# starts. With four, all would too often be among the same ones, and seem precise.
_WALKS = 8
_START_WORK = 1_000_000  # Once the starts have taken this much, no further one is searched for.
_BURN_IN = 25  # In sweeps. Where that is too few, the walks grow so long that it hardly shows.
_BATCHES = 2  # In each walk.
# Shares are recorded for blocks of sweeps, so that a batch can grow by a block at a time.
_FIRST_BLOCKS = 8  # In each batch.
_MIN_SWEEPS = 500  # In all. Shorter walks too often agree only because none has gone far.


def estimate(evidence: Evidence, kind: int | None, samples: int, seed: int) -> list[float]:
    """Each seat's chance of holding the kind. None is the odd kind."""
    first = new_walk(Places(evidence), seed, 0)  # This also shows that some history fits the view.
    sure, possible = holder_bounds(evidence, kind)
    chances = [float(sure >> seat & 1) for seat in range(len(evidence.deal.kept))]
    if not (in_doubt := bits_of(possible & ~sure)):
        return chances
    # Fewer samples let a larger deck through. Whoever asks for over 1,000 is ready to wait longer.
    first.check_cost(_WALKS * _BURN_IN + min(samples, 1000), kind)
    sweeps = max(samples, _MIN_SWEEPS)
    if evidence.deal.has_secret:  # Which kind is odd seldom changes, and a short walk can miss one.
        sweeps += min(sweeps, 1000)
    shares = _shares(_started_walks(first, kind, seed), kind, in_doubt, sweeps, samples)
    # One more sweep, spread evenly, keeps a chance that no walk met from being given as 0 or 1.
    mean = fsum(shares) / len(shares)
    extra = mean if 0 < mean < 1 else 0.5
    for seat, share in zip(in_doubt, shares, strict=True):
        chances[seat] = (share * sweeps + extra) / (sweeps + 1)
    return chances


def _started_walks(first: Walk, kind: int | None, seed: int) -> list[Walk]:
    """The walks after their burn-in. One that has no start of its own branches off the last."""
    walks, work = [first], first.work
    first.skip(_BURN_IN, kind)
    for number in range(1, _WALKS):
        walk = walk_from(first.places, seed, number, walks[-1].tracks)
        if work < _START_WORK:
            try:
                walk = new_walk(first.places, seed, number)
                work += walk.work
            except LimitError:
                work = _START_WORK
        walk.skip(_BURN_IN, kind)
        walks.append(walk)
    return walks


def _shares(
    walks: list[Walk], kind: int | None, seats: list[int], sweeps: int, samples: int
) -> list[float]:
    """These seats' shares, from at least so many sweeps, and as precise as `samples` asks."""
    block_length = ceil(sweeps / (_WALKS * _BATCHES * _FIRST_BLOCKS))
    work_before = sum(walk.work for walk in walks)
    blocks_by_walk: list[list[list[float]]] = [[] for _ in walks]
    size = _FIRST_BLOCKS
    while True:
        batches = []
        for walk, blocks in zip(walks, blocks_by_walk, strict=True):
            while len(blocks) < _BATCHES * size:
                blocks.append(_next_block(walk, kind, seats, block_length))
            batches += [_means(blocks[at : at + size]) for at in range(0, len(blocks), size)]
        squared_error = max(map(variance, zip(*batches, strict=True))) / len(batches)
        # That falls in proportion to the work, so the walks must be about this many times as long.
        shortfall = squared_error * samples / (_PRECISION * _PRECISION)
        if shortfall <= 1:
            return _means(batches)
        work = sum(walk.work for walk in walks) - work_before
        if work * shortfall > _WORK_PER_SAMPLE * samples:
            raise LimitError(
                "the histories that fit this view are too hard to sample for an estimate to be "
                "as precise as samples asks, within the limit on work"
            )
        size += size // _FIRST_BLOCKS


def _next_block(walk: Walk, kind: int | None, seats: list[int], sweeps: int) -> list[float]:
    masks = Counter(chain.from_iterable(walk.sweep(kind) for _ in range(sweeps)))
    return [
        sum(times for mask, times in masks.items() if mask >> seat & 1) / masks.total()
        for seat in seats
    ]


def _means(rows: list[list[float]]) -> list[float]:
    return [fmean(column) for column in zip(*rows, strict=True)]
