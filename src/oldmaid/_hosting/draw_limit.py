"""The one limit that stops a round which would otherwise go on for ever."""

from .._base.checks import check_int
from .._base.errors import LimitError

MAX_DRAWS = 10_000
_WHY = "players with fixed habits, or a house rule, can pass cards round for ever, so vary them"


class DrawLimit:
    """Counts down the draws that are left: `max_draws` in all or, for None, since the last pair."""

    def __init__(self, max_draws: int | None = None) -> None:
        self._max_draws = max_draws
        self.left = MAX_DRAWS if max_draws is None else check_int(max_draws, "max_draws", 0)

    def count_draw(self, paired: bool = False) -> None:
        self.left -= 1
        if paired:
            self.count_pair()

    def count_pair(self) -> None:
        if self._max_draws is None:
            self.left = MAX_DRAWS

    def error(self) -> LimitError:
        if self._max_draws is None:
            return LimitError(f"there have been {MAX_DRAWS} draws without a pair; {_WHY}")
        return LimitError(
            f"the round is not over after max_draws={self._max_draws} draws; {_WHY} or raise "
            "max_draws"
        )
