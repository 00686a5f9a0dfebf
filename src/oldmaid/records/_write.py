"""From a game or a variant to text, with a line for each move, hand and kind of card."""

import json
from typing import Any, TypeAlias

from .._base.cards import code_of, codes_of, pair_codes
from .._base.json_reader import MIB, check_size
from .._hosting.internals import snapshot_of
from .._hosting.match import Change, Match
from .._referee.internals import moves_of, setup_of, winners_of
from .._referee.round import Round
from .._rules.variant_data import variant_data
from .._rules.variants import Variant
from .._table import Table, seats_of
from .._values.events import Chosen, Draw, MoveEvent, Offered, Passed
from ..bots import is_built_in

Saved: TypeAlias = Round | Match | Table | Variant

NAME = "oldmaid"
VERSION = 6  # A record is always written in the newest version of the format.
MAX_BYTES = 64 * MIB

_one_line = json.JSONEncoder(ensure_ascii=False).encode


class _Written(str):
    """A value that is already JSON text."""

    __slots__ = ()


def record(thing: Saved) -> str:
    if isinstance(thing, Variant):
        kind, variant, body = "variant", thing, {}
    elif isinstance(thing, Round):
        kind, variant = "round", thing.variant
        body = _head(thing.players, thing.seed) | {"number": setup_of(thing).number} | _round(thing)
    elif isinstance(thing, Match):
        kind, variant, body = "match", thing.variant, _match(thing)
    else:
        kind, variant = "table", thing.match.variant
        body = _match(thing.match) | {"bots": _bots(thing)}
    data = variant_data(variant)
    data["deck"] = [[_card(card) for card in group] for group in data["deck"]]
    head = {"format": NAME, "version": VERSION, "kind": kind, "variant": data}
    text = "".join([*_layout(head | body, "\n"), "\n"])
    check_size(text, "the record", MAX_BYTES)
    return text


def _head(players: tuple[str, ...], seed: int) -> dict[str, Any]:
    return {"players": list(players), "seed": str(seed)}


def _bots(table: Table) -> list[_Written]:
    lines = []
    first_seats: dict[int, str] = {}  # One bot may play for several seats.
    for name, (bot, heard, stand_in) in seats_of(table).items():
        seat = {"seat": name, "heard": heard, "stand_in": stand_in or None}
        if not is_built_in(bot):
            lines.append(_line(**seat))
        elif (first := first_seats.setdefault(id(bot), name)) != name:
            lines.append(_line(**seat, same_as=first))
        else:
            lines.append(_line(**seat, bot=bot.to_dict()))
    return lines


def _card(card: str | dict[str, Any]) -> str:
    return card if isinstance(card, str) else _Written(_one_line(card))


def _match(match: Match) -> dict[str, Any]:
    snapshot, rounds = snapshot_of(match), []
    # A round is final once the next is dealt. Keeping its text makes saving a long match after
    # each move many times as fast.
    past: dict[int, _Written] = snapshot.cache
    for number, game in enumerate(snapshot.rounds, 1):
        text = past.get(number)
        if text is None:
            keys = _round(game, snapshot.changes.get(number), snapshot.late_points.get(number))
            text = _Written("".join(_layout(keys, "\n    ")))
            if game is not match.current:
                past[number] = text
        rounds.append(text)
    return _head(snapshot.starters, match.seed) | _present(
        dealer=snapshot.first_dealer,
        agreed_rounds=match.rounds,
        seating=_seating(snapshot.changes.get(0)),
        rounds=rounds,
    )


def _round(
    game: Round, changes: list[Change] | None = None, late_points: dict[str, int] | None = None
) -> dict[str, Any]:
    setup = setup_of(game)
    hands = (codes_of(setup.deck.look_up(hand)) for hand in setup.dealt)
    return _present(
        dealer=game.dealer,
        first=None if setup.first is None else game.players[setup.first],
        hands=dict(zip(game.players, hands, strict=True)),
        secret_card=None if setup.secret is None else setup.deck.by_id[setup.secret].code,
        seating=_seating(changes),
        late_points=late_points or None,
        moves=[_move(move, game.variant.manual_pairs) for move in moves_of(game)],
        winners=winners_of(game),
    )


def _seating(changes: list[Change] | None) -> list[_Written] | None:
    return [_line(type=each.action, player=each.player) for each in changes] if changes else None


def _move(move: MoveEvent, manual_pairs: bool) -> _Written:
    if isinstance(move, Draw):
        return _line(type="draw", by=move.drawer, position=move.position, card=code_of(move.card))
    if isinstance(move, Chosen):
        return _line(type="choose", by=move.drawer, offerer=move.offerer)
    if isinstance(move, Passed):
        return _line(type="pass", to=move.to)
    if isinstance(move, Offered):
        return _line(
            type="offer",
            by=move.offerer,
            order=codes_of(move.order),
            raised=code_of(move.raised),
            raised_at=move.raised_at,
        )
    assert move.pairs is not None
    if manual_pairs:
        return _line(type="lay", by=move.player, pairs=pair_codes(move.pairs))
    return _line(type="false_pair", by=move.player, cards=codes_of(move.pairs[0]))


def _line(**fields: object) -> _Written:
    return _Written(_one_line(_present(**fields)))


def _present(**fields: object) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def _layout(value: object, newline: str) -> list[str]:
    """The pieces of JSON that is spread over lines, so that a diff shows the moves made."""
    if isinstance(value, dict) and value:
        brackets, items = "{}", [(f"{_one_line(key)}: ", item) for key, item in value.items()]
    elif isinstance(value, list) and any(isinstance(item, (list, _Written)) for item in value):
        brackets, items = "[]", [("", item) for item in value]
    else:
        return [_one_line(value)]
    inner, before, pieces = newline + "  ", brackets[0], []
    for key, item in items:
        pieces.append(before + inner + key)
        pieces += [item] if isinstance(item, _Written) else _layout(item, inner)
        before = ","
    return [*pieces, newline + brackets[1]]
