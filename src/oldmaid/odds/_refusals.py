"""What the odds refuse: arguments that make no game, and work that is too large."""

from collections.abc import Callable, Iterable
from numbers import Number

from .._base.checks import show, whole_number
from .._base.errors import LimitError, SetupError
from .._hosting.custom_games import refuse_custom_game
from .._hosting.match import Match
from .._referee.round import Round
from .._referee.setup import cards_to_deal, check_seating
from .._rules.variants import CLASSIC, Variant
from .._values.views import View


def check_start(
    start: int | Iterable[str] | Round | View, variant: Variant | None, first: str | None, what: str
) -> tuple[tuple[str, ...], Variant]:
    """The players and the rules of the game whose odds are asked for. `what` names the caller."""
    if isinstance(start, Round | View):
        _check_no_options(start, variant, first)
        return start.players, start.variant
    refuse_custom_game(start, what)
    takes = f"{what} takes a number of players, their names, a Round or a View"
    if isinstance(start, Match):
        raise SetupError(f"{takes}, not a Match; for a match's odds, play many matches in a loop")
    if not isinstance(start, Iterable | Number) and whole_number(start) is None:
        raise SetupError(f"{takes}, not {show(start)}")
    variant = CLASSIC if variant is None else variant
    names = check_seating(start, variant)
    cards_to_deal(variant, len(names))
    return names, variant


def _check_no_options(start: Round | View, variant: Variant | None, first: str | None) -> None:
    """Check a round or a view that play is to go on from."""
    what = "round" if isinstance(start, Round) else "view"
    if variant not in (None, start.variant):
        raise SetupError(f"a {what} brings its own variant; leave the second argument out")
    if first is not None:
        raise SetupError(f"a {what} says whose turn it is; leave first= out")
    if start.variant.manual_pairs:  # Pairs may have been missed, which blind play never does.
        raise SetupError(f"odds from a {what} cannot handle a variant with manual_pairs")


def too_large_error() -> LimitError:
    return LimitError("this game is too large to solve exactly; use odds.simulate() instead")


def too_many_deals_error() -> LimitError:
    return LimitError(
        "too many deals fit this view to count them exactly; for an estimate, "
        "use odds.who_holds(view, samples=1000) or odds.simulate(view, games=1000)"
    )


class Budget:
    """An amount of work. Spending more than that raises the error.

    Work is counted and not timed, so that every machine agrees on what is refused.
    """

    def __init__(self, work: float, error: Callable[[], LimitError]) -> None:
        self._left, self._error = work, error

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise self._error()
