"""From a round or a match to JSON values."""

from collections import defaultdict
from typing import Any

from .._cards import Card, code_of, codes_of
from .._events import Draw, Offered
from .._match import Match
from .._round import Round
from .._state import Move, moves_to
from .._variants import Variant, options_of, pack_of
from ._format import NAME, VERSION, is_plain
from ._json import Line


def record(game: Round | Match) -> dict[str, Any]:
    head = {
        "format": NAME,
        "version": VERSION,
        "kind": "match" if isinstance(game, Match) else "round",
        "variant": _variant(game.variant),
        "players": list(game.players),
        "seed": str(game.seed),
    }
    if isinstance(game, Round):
        return head | {"number": game._table.number} | _round(game)
    withdrawn = defaultdict(list)
    for name, number in game._withdrawn.items():
        withdrawn[number].append(name)
    return head | _present(
        dealer=game.players[game._first_dealer],
        agreed_rounds=game.rounds,
        withdrawn=withdrawn.get(0),
        rounds=[_round(each, withdrawn.get(each._table.number)) for each in game._rounds],
    )


def _variant(variant: Variant) -> dict[str, Any]:
    deck = [[_card(card) for card in kind] for kind in pack_of(variant).kinds]
    return options_of(variant) | {"deck": deck}


def _card(card: Card) -> str | Line:
    if is_plain(card):
        return card.code
    return Line(rank=card.rank, suit=card.suit and card.suit.value)


def _round(game: Round, withdrawn: list[str] | None = None) -> dict[str, Any]:
    table = game._table
    hands = (codes_of(table.pack.look_up(hand)) for hand in table.dealt)
    return _present(
        dealer=game.dealer,
        hands=dict(zip(game.players, hands, strict=True)),
        secret_card=None if table.secret is None else table.pack.by_id[table.secret].code,
        withdrawn=withdrawn,
        moves=[Line(_move(move)) for move in moves_to(game._state)],
    )


def _move(move: Move) -> dict[str, Any]:
    if isinstance(move, Draw):
        return _present(
            type="draw", by=move.drawer, position=move.position, card=code_of(move.card)
        )
    if isinstance(move, Offered):
        return _present(
            type="offer",
            by=move.offerer,
            order=codes_of(move.order),
            raised=code_of(move.raised),
            raised_at=move.raised_at,
        )
    assert move.pairs is not None
    return _present(type="false_pair", by=move.player, cards=codes_of(move.pairs[0]))


def _present(**fields: object) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}
