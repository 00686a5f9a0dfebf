"""Save, resume and replay rounds and matches.

A record is JSON that shows every card and the seed, so it is for the host alone.
"""

import os
from collections.abc import Iterator
from itertools import chain
from typing import TypeVar, overload

from .._base.checks import show
from .._base.errors import RecordError
from .._hosting.door import rounds_of
from .._hosting.match import Match
from .._referee.door import positions_of
from .._referee.round import Round
from . import _files, _json, _read, _write

__all__ = ["dumps", "load", "loads", "replay", "save"]

_Kind = TypeVar("_Kind", bound=Round | Match)


def dumps(game: Round | Match, /) -> str:
    """The record of a round or a match, at any moment.

    :raises RecordError: if it is neither, or would be too large to load.
    """
    return _json.text_of(_write.record(_checked(game)))


@overload
def loads(text: str | bytes, kind: type[_Kind]) -> _Kind: ...
@overload
def loads(text: str | bytes, kind: None = None) -> Round | Match: ...
def loads(text: str | bytes, kind: type[_Kind] | None = None) -> Round | Match:
    """Rebuild a round or a match by playing its record through the referee.

    :param kind: `~oldmaid.Round` or `~oldmaid.Match`, to refuse a record of the other.
    :raises RecordError: if the record is damaged, illegal, too large or from a newer format.
    """
    if kind not in (None, Round, Match):
        raise RecordError(f"the kind must be the class Round or Match, not {show(kind)}")
    return _read.record(_json.parse(text), kind)


def save(game: Round | Match, /, path: str | os.PathLike[str]) -> None:
    """Write a record atomically: whatever goes wrong, the file is the old one or the new.

    A new file can be read by its owner alone.

    :raises RecordError: as `dumps` does.
    :raises OSError: if the file cannot be written.
    """
    _files.write(_checked_path(path), dumps(game).encode())


@overload
def load(path: str | os.PathLike[str], kind: type[_Kind]) -> _Kind: ...
@overload
def load(path: str | os.PathLike[str], kind: None = None) -> Round | Match: ...
def load(path: str | os.PathLike[str], kind: type[_Kind] | None = None) -> Round | Match:
    """`loads`, from a file.

    :raises RecordError: as `loads` does.
    :raises OSError: if the file cannot be read.
    """
    data = _files.read(_checked_path(path), _json.MAX_BYTES + 1)
    try:
        return loads(data, kind)
    except RecordError as error:
        raise RecordError(f"{os.fspath(path)}: {error}") from None


def replay(game: Round | Match, /) -> Iterator[Round]:
    """Each position so far: after every deal, and after every move. Each is a round of its own.

    The move that led to a position is its ``history[-1]``.

    :raises RecordError: if it is neither a round nor a match.
    """
    game = _checked(game)
    rounds = rounds_of(game) if isinstance(game, Match) else [game]
    return chain.from_iterable(map(positions_of, [each.copy() for each in rounds]))


def _checked(game: Round | Match) -> Round | Match:
    if not isinstance(game, Round | Match):
        raise RecordError(f"expected a Round or a Match, not {show(game)}")
    return game


def _checked_path(path: str | os.PathLike[str]) -> str:
    if not isinstance(path, str | os.PathLike):
        raise RecordError(f"the path must be a string or a Path, not {show(path)}")
    return os.fspath(path)
