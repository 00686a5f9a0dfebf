"""Every error that the library raises."""


class OldMaidError(Exception):
    """The base of all the library's errors. A call that is refused changes nothing."""


class SetupError(OldMaidError, ValueError):
    """The players, deck, variant, hands, seed or an option cannot make a game."""


class CardError(OldMaidError, ValueError):
    """A card is misspelt, or is not in the deck."""


class IllegalMoveError(OldMaidError, ValueError):
    """The rules do not allow the move."""


class WrongPlayerError(OldMaidError, ValueError):
    """The name is not in the game, or the move is somebody else's."""


class StaleMoveError(OldMaidError):
    """The move was meant for another turn: ``at=`` is not the current turn's id."""


class GameOverError(OldMaidError):
    """The round or match is over, and the call needs one in progress."""


class GameNotOverError(OldMaidError):
    """The round or match is in progress, and the call needs a finished one."""


class RecordError(OldMaidError, ValueError):
    """A record cannot be read or written. The message gives the place and the cause."""


class LimitError(OldMaidError):
    """The work passed a limit, such as ``max_draws`` or the size of an exact solution."""


class MissingExtraError(OldMaidError, ImportError):
    """A feature needs an optional package. The message gives the install command."""


for _error in (OldMaidError, *OldMaidError.__subclasses__()):
    _error.__module__ = "oldmaid"  # Tracebacks then show the name to catch.


def missing_extra(feature: str, extra: str) -> MissingExtraError:
    return MissingExtraError(
        f"{feature} needs the {extra!r} extra: pip install 'oldmaid[{extra}]' "
        f"(or, in a clone, pip install '.[{extra}]')"
    )
