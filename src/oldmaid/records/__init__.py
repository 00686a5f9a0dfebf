"""Save, resume and replay rounds and matches.

A record is JSON that shows every card and the seed, so it is for the host alone.
"""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar, overload

from .._base.checks import show
from .._base.errors import RecordError
from .._base.json_reader import parse, within
from .._hosting.internals import snapshot_of
from .._hosting.loops import refuse_custom_game
from .._hosting.match import Match
from .._referee.internals import rounds_so_far
from .._referee.round import Round
from .._rules.house_rule import HouseRule, check_rules
from . import _files, _read, _write
from ._write import MAX_BYTES

__all__ = ["dumps", "load", "loads", "replay", "save"]

_Kind = TypeVar("_Kind", bound=Round | Match)


def dumps(game: Round | Match, /) -> str:
    """The record of a round or a match, at any moment.

    :raises RecordError: if it is neither, or would be too large to load.
    """
    return _write.record(_checked(game))


@overload
def loads(
    text: str | bytes, kind: type[_Kind], *, house_rules: Iterable[HouseRule] = ()
) -> _Kind: ...
@overload
def loads(
    text: str | bytes, kind: None = None, *, house_rules: Iterable[HouseRule] = ()
) -> Round | Match: ...
def loads(
    text: str | bytes, kind: type[_Kind] | None = None, *, house_rules: Iterable[HouseRule] = ()
) -> Round | Match:
    """Rebuild a round or a match by playing its record through the referee.

    :param kind: `~oldmaid.Round` or `~oldmaid.Match`, to refuse a record of the other.
    :param house_rules: Your own rules, as a record has only their names. Those that it was not
        played with are not used.
    :raises RecordError: if the record is damaged, illegal, too large or from a newer format; names
        a house rule that was not passed; or has other winners with the rule that was.
    :raises SetupError: if ``house_rules`` is not a list of house rules.
    :raises MemoryError: if the game does not fit in memory.
    """
    if kind not in (None, Round, Match):
        raise RecordError(f"the kind must be the class Round or Match, not {show(kind)}")
    if not isinstance(text, str | bytes):
        raise RecordError(f"a record is text or bytes, not {show(text)}; load() takes a path")
    rules = check_rules(house_rules)
    return _read.record(parse(text, "the record", MAX_BYTES), kind, rules)


def save(game: Round | Match, /, path: str | os.PathLike[str]) -> None:
    """Write a record atomically: whatever goes wrong, the file is the old one or the new.

    A new file can be read by its owner alone.

    :raises RecordError: as `dumps` does.
    :raises OSError: if the file cannot be written, is read-only, or the path names a folder.
    """
    _files.write(_checked_path(path), dumps(game).encode())


@overload
def load(
    path: str | os.PathLike[str], kind: type[_Kind], *, house_rules: Iterable[HouseRule] = ()
) -> _Kind: ...
@overload
def load(
    path: str | os.PathLike[str], kind: None = None, *, house_rules: Iterable[HouseRule] = ()
) -> Round | Match: ...
def load(
    path: str | os.PathLike[str],
    kind: type[_Kind] | None = None,
    *,
    house_rules: Iterable[HouseRule] = (),
) -> Round | Match:
    """`loads`, from a file.

    :raises RecordError, SetupError, MemoryError: as `loads` does.
    :raises OSError: if the file cannot be read.
    """
    name, rules = _checked_path(path), check_rules(house_rules)
    return within(name, lambda: loads(_files.read(name, MAX_BYTES + 1), kind, house_rules=rules))


def replay(game: Round | Match, /) -> Iterator[Round]:
    """Each state so far: after every deal, and after every move. Each is a round of its own.

    The move that led to a state is its ``history[-1]``.

    :raises RecordError: if it is neither a round nor a match.
    """
    game = _checked(game)
    rounds = snapshot_of(game).rounds if isinstance(game, Match) else [game]
    return chain.from_iterable(map(rounds_so_far, [each.copy() for each in rounds]))


def _checked(game: Round | Match) -> Round | Match:
    if not isinstance(game, Round | Match):
        refuse_custom_game(game, "a record", RecordError)
        raise RecordError(f"expected a Round or a Match, not {show(game)}")
    return game


def _checked_path(path: str | os.PathLike[str]) -> str:
    if not isinstance(path, str | os.PathLike):
        raise RecordError(f"the path must be a string or a Path, not {show(path)}")
    return os.fsdecode(path)
