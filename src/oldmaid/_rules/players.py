"""The names at a table, and finding the seat of one."""

from collections.abc import Iterable, Sequence, Sized
from typing import Any, SupportsIndex

from .._base.checks import (
    MAX_TEXT,
    SavedText,
    check_int,
    check_list,
    check_type,
    show,
    whole_number,
)
from .._base.errors import OldMaidError, SetupError
from .._base.text import visible_text, visible_text_in_1_0
from .._words.refusals import check_typed, lobby_error, refusal

MIN_PLAYERS, MAX_PLAYERS = 2, 20


def check_names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(
        check_type(name, str, "a name") for name in check_list(names, "names", MAX_PLAYERS)
    )


def check_players(
    players: SupportsIndex | Iterable[str], most: int = MAX_PLAYERS
) -> tuple[str, ...]:
    """The names at a table, from a count or a list. `most` is a variant's ``max_players``."""
    if not isinstance(players, (list, Iterable)):
        if (count := whole_number(players)) is not None:
            _check_table_size(count, most)
        count = check_int(players, "the number of players", MIN_PLAYERS, most)
        return tuple([f"Player {number + 1}" for number in range(count)])
    if isinstance(players, Sized) and not isinstance(players, str | bytes) and len(players) > most:
        _check_table_size(len(players), most)
    names = check_list(players, "the players", MAX_PLAYERS)
    seen = set()
    for name in names:
        seen_as = visible_text(check_name(name))
        if seen_as in seen and not (isinstance(name, SavedText) and _differed_in_1_0(names)):
            raise name_taken(name)
        seen.add(seen_as)
    _check_table_size(len(names), most)  # Last, so that a lobby can check its first name.
    return names


def check_name(name: object) -> str:
    return check_typed(name, "a player's name")


def name_taken(name: str) -> OldMaidError:
    message = f"the name {show(name)} is repeated; each player needs their own"
    return lobby_error("name_taken", message, name=name)


def _check_table_size(count: int, most: int) -> None:
    if MIN_PLAYERS <= count <= most:
        return
    message = f"the number of players must be from {MIN_PLAYERS} to {most}, not {show(count)}"
    if count < MIN_PLAYERS:
        raise lobby_error("too_few_players", message, limit=MIN_PLAYERS)
    if count <= MAX_PLAYERS:
        message += f"; for a larger table, use variant.replace(max_players={count})"
    raise lobby_error("too_many_players", message, limit=most)


def _differed_in_1_0(names: Sequence[str]) -> bool:
    return len({visible_text_in_1_0(str(name)) for name in names}) == len(names)


def seat_of(name: object, players: tuple[str, ...], error: type[OldMaidError] | None = None) -> int:
    if isinstance(name, str) and name in players:
        return players.index(name)
    raise refusal("unknown_player", error, given=show(name), players=list(players))


def saved_players(values: list[Any]) -> tuple[str, ...]:
    """`check_players` for a saved game, whose names may be blank or alike by today's checks."""
    try:
        return check_players(values)
    except SetupError:
        are_names = (isinstance(name, str) and len(name) <= MAX_TEXT for name in values)
        if len(values) > MAX_PLAYERS or not all(are_names):
            raise
        if not all(map(visible_text_in_1_0, values)) or not _differed_in_1_0(values):
            raise
        return check_players(list(map(SavedText, values)))
