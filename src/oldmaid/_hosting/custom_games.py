"""Refusing a game of one's own, wherever only a `Round` will do."""

from .._base.errors import OldMaidError, SetupError
from .._referee.round import Round
from .._values.protocols import Game


def refuse_custom_game(value: object, what: str, error: type[OldMaidError] = SetupError) -> None:
    if not isinstance(value, (Round, list, tuple, int)) and isinstance(value, Game):
        raise error(
            f"{what} needs a Round, and {type(value).__name__} is another kind of Game; "
            "the loops, the bots, wire, svg and the narrator take any Game"
        )
