"""Who loses, how long it takes and who has the odd card: worked out exactly, or by simulation."""

from ._exact import exact
from ._jobs import game_seed
from ._result import Odds
from ._seat import who_holds
from ._simulate import results, simulate
from ._worlds import worlds

__all__ = ["Odds", "exact", "game_seed", "results", "simulate", "who_holds", "worlds"]
