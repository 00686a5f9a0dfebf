"""The bots' seeds, from a match's --seed."""

import random
from collections.abc import Iterator


def bot_seeds(seed: int | None) -> Iterator[int | None]:
    """A seed for each bot, if the match is meant to repeat."""
    repeatable = random.Random(seed)
    while True:
        yield None if seed is None else repeatable.getrandbits(64)
