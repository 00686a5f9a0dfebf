"""From a round or a match to text, with a line for each move, hand and kind of card."""

import json
from typing import Any

from .._base.cards import code_of, codes_of, pair_codes
from .._base.json_reader import MIB, check_size
from .._hosting.internals import snapshot_of
from .._hosting.match import Match
from .._referee.internals import moves_of, setup_of, winners_of
from .._referee.round import Round
from .._rules.variant_data import variant_data
from .._values.events import Chosen, Draw, MoveEvent, Offered

NAME = "oldmaid"
VERSION = 5  # A record is always written in the newest version of the format.
MAX_BYTES = 64 * MIB

_one_line = json.JSONEncoder(ensure_ascii=False).encode


class _Written(str):
    """A value that is already JSON text."""

    __slots__ = ()


def record(game: Round | Match) -> str:
    body = (
        _match(game)
        if isinstance(game, Match)
        else {"number": setup_of(game).number} | _round(game)
    )
    variant = variant_data(game.variant)
    variant["deck"] = [[_card(card) for card in kind] for kind in variant["deck"]]
    head = {
        "format": NAME,
        "version": VERSION,
        "kind": "match" if isinstance(game, Match) else "round",
        "variant": variant,
        "players": list(game.players),
        "seed": str(game.seed),
    }
    text = "".join([*_layout(head | body, "\n"), "\n"])
    check_size(text, "the record", MAX_BYTES)
    return text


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
            keys = _round(game, snapshot.withdrawals.get(number))
            text = _Written("".join(_layout(keys, "\n    ")))
            if game is not match.current:
                past[number] = text
        rounds.append(text)
    return _present(
        dealer=snapshot.first_dealer,
        agreed_rounds=match.rounds,
        withdrawn=snapshot.withdrawals.get(0),
        rounds=rounds,
    )


def _round(game: Round, withdrawn: list[str] | None = None) -> dict[str, Any]:
    setup = setup_of(game)
    hands = (codes_of(setup.deck.look_up(hand)) for hand in setup.dealt)
    return _present(
        dealer=game.dealer,
        first=None if setup.first is None else game.players[setup.first],
        hands=dict(zip(game.players, hands, strict=True)),
        secret_card=None if setup.secret is None else setup.deck.by_id[setup.secret].code,
        withdrawn=withdrawn,
        moves=[_move(move, game.variant.manual_pairs) for move in moves_of(game)],
        winners=winners_of(game),
    )


def _move(move: MoveEvent, manual_pairs: bool) -> _Written:
    if isinstance(move, Draw):
        return _line(type="draw", by=move.drawer, position=move.position, card=code_of(move.card))
    if isinstance(move, Chosen):
        return _line(type="choose", by=move.drawer, offerer=move.offerer)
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
