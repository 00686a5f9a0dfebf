"""Save, resume and replay rounds, matches and tables, and keep a variant as a table's settings.

A game's record is JSON that shows every card and the seed, so it is for the host alone.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import TypeVar, overload

from .._base.checks import show
from .._base.errors import RecordError
from .._base.json_reader import parse, within
from .._hosting.custom_games import refuse_custom_game
from .._hosting.internals import snapshot_of
from .._hosting.match import Match
from .._referee.internals import rounds_so_far
from .._referee.round import Round
from .._rules.house_rule import HouseRule, check_rules
from .._rules.variants import Variant
from .._table import Table, check_bots
from .._values.protocols import Player
from . import _files, _read, _write
from ._write import MAX_BYTES, Saved

__all__ = ["dumps", "load", "loads", "replay", "save"]

_Kind = TypeVar("_Kind", bound=Saved)
_Rules = Iterable[HouseRule]
_Bots = Mapping[str, Player] | None
_Path = str | os.PathLike[str]


def dumps(game: Round | Match | Table | Variant, /) -> str:
    """The record of a round, a match or a table, at any moment, or of a variant.

    :raises RecordError: if it is none of those, or would be too large to load.
    """
    if not isinstance(game, Variant):
        _check_is_a_game(game)
    return _write.record(game)


@overload
def loads(
    text: str | bytes, kind: type[_Kind], *, house_rules: _Rules = (), bots: _Bots = None
) -> _Kind: ...
@overload
def loads(
    text: str | bytes, kind: None = None, *, house_rules: _Rules = (), bots: _Bots = None
) -> Round | Match | Table | Variant: ...
def loads(
    text: str | bytes,
    kind: type[_Kind] | None = None,
    *,
    house_rules: _Rules = (),
    bots: _Bots = None,
) -> Round | Match | Table | Variant:
    """Rebuild what was saved. A game's record is played through the referee.

    :param kind: `~oldmaid.Round`, `~oldmaid.Match`, `~oldmaid.Table` or `~oldmaid.Variant`, to
        refuse a record of another. A match's record also opens as a table, of people and ``bots``.
    :param house_rules: Your own rules, as a record has only their names. Those that it was not
        played with are not used.
    :param bots: Your own bots by name, as a table's record has only their seats. Those for seats
        that it gives to others, or does not have, are not used.
    :raises RecordError: if the record is damaged, illegal, too large or from a newer format; needs
        a house rule or a bot that was not passed; or has other winners with the rule that was.
    :raises SetupError: if ``house_rules`` is not a list of house rules, or ``bots`` is not a
        mapping of players.
    :raises MemoryError: if the game does not fit in memory.
    """
    if not isinstance(text, str | bytes):
        raise RecordError(f"a record is text or bytes, not {show(text)}; load() takes a path")
    return _reader(kind, house_rules, bots)(text)


def save(game: Round | Match | Table | Variant, /, path: _Path) -> None:
    """Write a record atomically: whatever goes wrong, the file is the old one or the new.

    A new file can be read by its owner alone.

    :raises RecordError: as `dumps` does.
    :raises OSError: if the file cannot be written, is read-only, or the path names a folder.
    """
    _files.write(_checked_path(path), dumps(game).encode())


@overload
def load(
    path: _Path, kind: type[_Kind], *, house_rules: _Rules = (), bots: _Bots = None
) -> _Kind: ...
@overload
def load(
    path: _Path, kind: None = None, *, house_rules: _Rules = (), bots: _Bots = None
) -> Round | Match | Table | Variant: ...
def load(
    path: _Path, kind: type[_Kind] | None = None, *, house_rules: _Rules = (), bots: _Bots = None
) -> Round | Match | Table | Variant:
    """`loads`, from a file.

    :raises RecordError, SetupError, MemoryError: as `loads` does.
    :raises OSError: if the file cannot be read.
    """
    name, read = _checked_path(path), _reader(kind, house_rules, bots)
    return within(name, read, _files.read(name, MAX_BYTES + 1))


def replay(game: Round | Match | Table, /) -> Iterator[Round]:
    """Each state so far: after every deal, and after every move. Each is a round of its own.

    The move that led to a state is its ``history[-1]``.

    :raises RecordError: if it is not a round, a match or a table.
    """
    _check_is_a_game(game)
    game = game.match if isinstance(game, Table) else game
    rounds = snapshot_of(game).rounds if isinstance(game, Match) else [game]
    return chain.from_iterable(map(rounds_so_far, [each.copy() for each in rounds]))


def _reader(kind: type | None, house_rules: _Rules, bots: _Bots) -> Callable[[str | bytes], Saved]:
    """Check the caller's arguments first, as their faults are not the record's."""
    if kind not in (None, *_read.KINDS.values()):
        raise RecordError(
            f"the kind must be the class Round, Match, Table or Variant, not {show(kind)}"
        )
    rules, own_bots = check_rules(house_rules), check_bots(bots)
    return lambda text: _read.record(parse(text, "the record", MAX_BYTES), kind, rules, own_bots)


def _check_is_a_game(game: object) -> None:
    if not isinstance(game, Round | Match | Table):
        refuse_custom_game(game, "a record", RecordError)
        raise RecordError(f"expected a Round, a Match or a Table, not {show(game)}")


def _checked_path(path: _Path) -> str:
    if not isinstance(path, str | os.PathLike):
        raise RecordError(f"the path must be a string or a Path, not {show(path)}")
    return os.fsdecode(path)
