"""Who loses, and how long it takes: worked out exactly, or by simulation."""

from ._exact import exact
from ._result import Odds
from ._simulate import game_seed, simulate

__all__ = ["Odds", "exact", "game_seed", "simulate"]
