"""Every error that the library raises."""

from collections.abc import Mapping
from typing import Any

from .frozen import FrozenDict


class OldMaidError(Exception):
    """The base of all the library's errors. A call that is refused changes nothing."""

    code: str = "error"
    """What went wrong, as a name that never changes. :doc:`wire` lists them."""

    details: Mapping[str, Any] = FrozenDict()
    """The facts that go with the code, as JSON values. They never show a hidden card."""

    # What fills in the message, if it is one that the catalogues have.
    _fields: Mapping[str, Any] | None = None
    _for_people: str | None = None  # The message, if ``str`` gives another for programmers.

    def to_dict(self) -> dict[str, Any]:
        """The code, the message and the details, to send to whoever made the move."""
        message = self._for_people or str(self)
        return {"code": self.code, "message": message, "details": dict(self.details)}


class SetupError(OldMaidError, ValueError):
    """The players, deck, variant, hands, seed or an option cannot make a game."""

    code = "bad_setup"


class CardError(OldMaidError, ValueError):
    """A card is misspelt, or is not in the deck."""

    code = "bad_card"


class IllegalMoveError(OldMaidError, ValueError):
    """The rules do not allow the move."""

    code = "illegal_move"


class WrongPlayerError(OldMaidError, ValueError):
    """The name is not in the game, or the move is somebody else's."""

    code = "wrong_player"


class StaleMoveError(OldMaidError):
    """The move was meant for another turn: ``at=`` is not the current turn's id."""

    code = "stale_move"


class GameOverError(OldMaidError):
    """The round or match is over, and the call needs one in progress."""

    code = "game_over"


class GameNotOverError(OldMaidError):
    """The round or match is in progress, and the call needs a finished one."""

    code = "game_not_over"


class RecordError(OldMaidError, ValueError):
    """A record, or a view or bot as data, cannot be read or written. The message says where."""

    code = "bad_record"


class LimitError(OldMaidError):
    """The work passed a limit, such as ``max_draws`` or the size of an exact solution."""

    code = "limit"


class MissingExtraError(OldMaidError, ImportError):
    """A feature needs an optional package. The message gives the install command."""

    code = "missing_extra"


for _error in (OldMaidError, *OldMaidError.__subclasses__()):
    _error.__module__ = "oldmaid"  # Tracebacks then show the name to catch.


def missing_extra(feature: str, extra: str) -> MissingExtraError:
    return MissingExtraError(
        f"{feature} needs the {extra!r} extra: pip install 'oldmaid[{extra}]' "
        f"(or, in a clone, pip install '.[{extra}]')"
    )
