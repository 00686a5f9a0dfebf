"""All luck, as a pure function of a seed, a label and a step number.

Seeded games are a compatibility promise, so no number or formula here may ever change.
"""

import secrets
from collections.abc import Iterable
from functools import cache
from itertools import chain, permutations
from math import factorial, prod
from typing import SupportsIndex

from .checks import check_int

# The labels. ``word(seed, label)`` is the key to a stream, and ``word(key, step)`` reads it.
DEAL, FAN, BAIT, BEHIND_BAIT, MATCH, SIMULATION, SEAT, BOT, EPISODE = range(9)

MASK = 2**64 - 1
GAMMA, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


def check_seed(seed: SupportsIndex | None) -> int:
    return secrets.randbits(64) if seed is None else check_int(seed, "the seed", 0, MASK)


def word(key: int, step: int) -> int:
    """Output number `step` of SplitMix64 (Steele, Lea and Flood, 2014) started from `key`."""
    z = (key + (step + 1) * GAMMA) & MASK
    z = (z ^ z >> 30) * MIX_1 & MASK
    z = (z ^ z >> 27) * MIX_2 & MASK
    return z ^ z >> 31


def luck(seed: int, label: int, step: int) -> int:
    return word(word(seed, label), step)


def below(bound: int, key: int, step: int) -> int:
    return word(key, step) * bound >> 64


@cache
def batches(size: int) -> tuple[range, ...]:
    """The steps of a shuffle, in runs that one word serves.

    A run has at most 2**40 results, so 64 bits make each as likely as the next to 1 in 2**24.
    """
    runs = []
    while size > 1:
        start, results = size, 1
        while size > 1 and results * size <= 2**40:
            results *= size
            size -= 1
        runs.append(range(start, size, -1))
    return tuple(runs)


@cache
def _plan(size: int) -> list[tuple[int, list[tuple[int, int]]]]:
    return [
        (prod(run), [(n - 1, prod(run[index + 1 :])) for index, n in enumerate(run)])
        for run in batches(size)
    ]


def shuffled(items: Iterable[int], key: int) -> list[int]:
    """A Fisher-Yates shuffle. A word picks the result of a run, whose digits are the swaps."""
    pile = list(items)
    for step, (results, swaps) in enumerate(_plan(len(pile))):
        digits = below(results, key, step)
        for last, place_value in swaps:
            pick, digits = divmod(digits, place_value)
            pile[last], pile[pick] = pile[pick], pile[last]
    return pile


@cache
def _every_order(size: int) -> tuple[int, bytes]:
    return factorial(size), bytes(chain.from_iterable(permutations(range(size))))


def shuffled_at(place: int, size: int, bits: int) -> int:
    """What lies at one place in a shuffle of ``range(size)`` that this word decides.

    Place 0 always has ``bits * size >> 64``, which is all that blind play needs to know.
    """
    if place and size <= 8:  # Most fans are small enough to look the order up.
        count, orders = _every_order(size)
        return orders[(bits * count >> 64) * size + place]
    first = bits * size >> 64
    if not place:
        return first
    other = shuffled_at(place - 1, size - 1, word(bits, 0))
    return other + (other >= first)
