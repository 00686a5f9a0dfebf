"""Who loses, how long it takes and who has the odd card: worked out exactly, or by simulation."""

from ._exact import exact
from ._result import Odds
from ._seat.answers import who_holds, worlds
from ._simulation import results, simulate
from ._simulation.jobs import game_seed

__all__ = ["Odds", "exact", "game_seed", "results", "simulate", "who_holds", "worlds"]
