"""From a round or a match to JSON values."""

from typing import Any

from .._hosting.door import first_dealer_of, rounds_of, withdrawals_of
from .._hosting.match import Match
from .._referee.door import moves_of, table_of
from .._referee.round import Round
from .._rules.cards import Card, code_of, codes_of
from .._rules.variants import Variant, index_of, options_of
from .._values.events import Draw, Move, Offered
from ._format import NAME, is_plain, variant_keys, version_for
from ._json import Line


def record(game: Round | Match) -> dict[str, Any]:
    version = version_for(game.variant)
    head = {
        "format": NAME,
        "version": version,
        "kind": "match" if isinstance(game, Match) else "round",
        "variant": _variant(game.variant, version),
        "players": list(game.players),
        "seed": str(game.seed),
    }
    if isinstance(game, Round):
        return head | {"number": table_of(game).number} | _round(game)
    withdrawn = withdrawals_of(game)
    return head | _present(
        dealer=first_dealer_of(game),
        agreed_rounds=game.rounds,
        withdrawn=withdrawn.get(0),
        rounds=[_round(each, withdrawn.get(n)) for n, each in enumerate(rounds_of(game), 1)],
    )


def _variant(variant: Variant, version: int) -> dict[str, Any]:
    deck = [[_card(card) for card in kind] for kind in index_of(variant).kinds]
    values = options_of(variant) | {"deck": deck}
    return {key: values[key] for key in variant_keys(version)}


def _card(card: Card) -> str | Line:
    if is_plain(card):
        return card.code
    return Line(rank=card.rank, suit=card.suit and card.suit.value)


def _round(game: Round, withdrawn: list[str] | None = None) -> dict[str, Any]:
    table = table_of(game)
    hands = (codes_of(table.deck.look_up(hand)) for hand in table.dealt)
    return _present(
        dealer=game.dealer,
        hands=dict(zip(game.players, hands, strict=True)),
        secret_card=None if table.secret is None else table.deck.by_id[table.secret].code,
        withdrawn=withdrawn,
        moves=[Line(_move(move)) for move in moves_of(game)],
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
