"""All randomness, as a pure function of a seed, a label and a step number.

Seeded games are a compatibility promise, so no number or formula here may ever change.

There is no generator object to save or rewind. `random_bits(key, step)` gives any output of a
stream directly, and an output can serve as the key to another stream. A key below 2**64 drives
SplitMix64, whose outputs have 64 bits. A larger key is secret: it drives keyed BLAKE2b, whose
outputs have 256 bits. So whatever is derived from a secret key is a secret key too.
"""

import hashlib
import os
import secrets
from collections.abc import Iterable
from functools import cache
from itertools import chain, permutations
from math import factorial, prod
from typing import SupportsIndex

from .checks import whole_number
from .errors import SetupError

# The labels. Each use of randomness has its own stream, whose key is ``random_bits(seed, label)``.
DEAL, FAN, BAIT, BEHIND_BAIT, MATCH, SIMULATION, SEAT, BOT, EPISODE, WORLD, GUESS, CHOICE = range(
    12
)

MASK, MAX_SEED = 2**64 - 1, 2**256 - 1
GAMMA, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


def secret_seed() -> int:
    """A seed of 256 bits from the operating system, as ``seed=None`` takes for a round or a bot.

    Nothing that players see of its games helps them to predict a card, or to work out the seed.
    """
    return MASK + 1 + secrets.randbelow(MAX_SEED - MASK)


def is_secret(seed: int) -> bool:
    return seed > MASK


def check_seed(seed: SupportsIndex | None) -> int:
    """The seed as an int. For None it is a secret one, as players must not work it out."""
    number = secret_seed() if seed is None else whole_number(seed)
    if number is not None and 0 <= number <= MAX_SEED:
        return number
    # It may be a secret seed in the wrong form, and errors are logged, so none of it is shown.
    message = "the seed must be a whole number from 0 to 2**256 - 1"
    if isinstance(seed, str | bytes):
        message += ", not text; if it was stored as text, pass int(seed)"
    elif number is None:
        message += f", not a {type(seed).__name__}"
    raise SetupError(message)


def check_fast_seed(seed: SupportsIndex | None) -> int:
    """`check_seed` for games that nobody could cheat at, where None need not be secret."""
    return check_seed(int.from_bytes(os.urandom(8)) if seed is None else seed)


def random_bits(key: int, step: int) -> int:
    """Output number `step` of the stream that `key` starts."""
    if key > MASK:
        return _secret_bits(key, step)
    # SplitMix64 (Steele, Lea and Flood, 2014).
    z = (key + (step + 1) * GAMMA) & MASK
    z = (z ^ z >> 30) * MIX_1 & MASK
    z = (z ^ z >> 27) * MIX_2 & MASK
    return z ^ z >> 31


def _secret_bits(key: int, step: int) -> int:
    keyed = hashlib.blake2b(step.to_bytes(16, "big"), key=key.to_bytes(32, "big"), digest_size=32)
    return int.from_bytes(keyed.digest(), "big") | 1 << 255  # The top bit keeps it a secret key.


def derived_seed(seed: int, label: int, step: int) -> int:
    """A seed of its own for one of many things, such as the rounds of a match."""
    return random_bits(random_bits(seed, label), step)


def random_below(bound: int, key: int, step: int) -> int:
    """A number in ``range(bound)``, from 64 bits. The remainder drops a secret key's other bits."""
    return (random_bits(key, step) * bound >> 64) % bound


@cache
def batches(size: int) -> tuple[range, ...]:
    """The steps of a shuffle, in runs that one output of the stream can decide.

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
    """A Fisher-Yates shuffle. One output picks the result of a run, whose digits are the swaps."""
    pile = list(items)
    for step, (results, swaps) in enumerate(_plan(len(pile))):
        digits = random_below(results, key, step)
        for last, place_value in swaps:
            pick, digits = divmod(digits, place_value)
            pile[last], pile[pick] = pile[pick], pile[last]
    return pile


@cache
def _every_order(size: int) -> tuple[int, bytes]:
    return factorial(size), bytes(chain.from_iterable(permutations(range(size))))


def shuffled_at(place: int, size: int, bits: int) -> int:
    """What lies at one place in a shuffle of ``range(size)`` that these bits decide.

    Place 0 always has ``bits * size >> 64`` for 64 bits, which is all that the compiled
    loop needs to know.
    """
    if place and size <= 8:  # Most fans are small enough to look the order up.
        count, orders = _every_order(size)
        return orders[(bits * count >> 64) % count * size + place]
    first = (bits * size >> 64) % size
    if not place:
        return first
    other = shuffled_at(place - 1, size - 1, random_bits(bits, 0))
    return other + (other >= first)
