"""Moves as JSON messages: writing one, and reading one that nobody has checked."""

from typing import Any

from .._base.cards import code_of, codes_of, pair_codes
from .._base.checks import MAX_CARDS, check_list, check_type, show
from .._base.errors import RecordError
from .._base.json_reader import MIB, Fields, parse, typed
from .._rules.players import seat_of
from .._words.refusals import refusal
from .move_checks import check_turn
from .moves import Move, make
from .protocols import Game
from .turn import Offer

_MAX_SPELLING = 200  # The longest face, with room for a suit's name and spare spaces.


def write(move: Move) -> dict[str, Any]:
    """The message for a due move whose cards have been looked up."""
    message, answer = {"type": move.action, "at": move.at}, move.answer
    if move.action == "lay":
        return message | {"pairs": pair_codes(answer)}
    if move.action == "offer":
        return message | {"raised": code_of(answer.raised), "order": codes_of(answer.order)}
    return message | {"offerer" if move.action == "choose" else "position": answer}


def apply(game: Game, message: object, by: str, false_pairs: bool) -> None:
    """Make the move in a message. Unlike a direct call, it may not draw before the offer."""
    seat_of(by, game.players)
    check_type(false_pairs, bool, "false_pairs")
    move = read(message, by)
    if move.action == "false_pair" and not false_pairs:
        raise refusal("false_pairs_not_allowed")
    # A finished game itself says whether the move is late, or the round is over.
    if move.action in ("choose", "offer", "draw") and not game.is_over():
        turn = game.turn()
        check_turn(turn, move.action, by, move.at, game.players)
        if move.action == "draw" and not turn.offered:
            raise refusal("not_offered", player=turn.offerer)
    make(game, move)


def read(message: object, by: str) -> Move:
    """The move in a dict, or in JSON text."""
    try:
        if isinstance(message, str | bytes):
            message = parse(message, "the message", MIB)
        fields = Fields(typed(message, dict, "a message"))
        move = _move(fields, by)
        fields.done()
    except RecordError as error:
        raise refusal("bad_message", problem=str(error)) from None
    return move


def _move(fields: Fields, by: str) -> Move:
    kind, at = fields.take("type", str), fields.take("at", int)
    if kind == "offer":
        order, raised = fields.maybe("order", list), fields.maybe("raised", str)
        order = None if order is None else _cards(order)
        return Move("offer", by, at, Offer(order=order, raised=raised and _card(raised)))
    if kind == "choose":
        return Move("choose", by, at, fields.maybe("offerer", str))
    if kind == "draw":
        return Move("draw", by, at, fields.maybe("position", int))
    if kind == "lay":
        pairs = fields.maybe("pairs", list)
        return Move("lay", by, at, None if pairs is None else _pairs(pairs))
    if kind == "false_pair":
        return Move("false_pair", by, at, _pair(fields.take("cards", list)))
    raise RecordError(
        f"'type' must be 'choose', 'offer', 'draw', 'lay' or 'false_pair', not {show(kind)}"
    )


def _pairs(values: list[Any]) -> list[list[str]]:
    pairs = check_list(values, "'pairs'", MAX_CARDS // 2, RecordError)
    return [_pair(typed(pair, list, "a pair")) for pair in pairs]


def _pair(values: list[Any]) -> list[str]:
    if len(values) != 2:
        raise RecordError(f"a pair has two cards, not {len(values)}")
    return _cards(values)


def _cards(values: list[Any]) -> list[str]:
    if len(values) > MAX_CARDS:
        raise RecordError(f"a list of cards must have at most {MAX_CARDS} items")
    return [_card(value) for value in values]


def _card(value: object) -> str:
    text = typed(value, str, "a card")
    if len(text) > _MAX_SPELLING:
        raise RecordError(f"a card has {len(text)} characters, and the limit is {_MAX_SPELLING}")
    return text
