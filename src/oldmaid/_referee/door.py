"""All that the rest of the library may ask of a round, beyond its public members.

These are functions, as every method of `Round` is a promise to users.
"""

from collections.abc import Iterator

from .._base.checks import check_int
from .._base.errors import IllegalMoveError
from .._rules.turns import DRAWER, OFFERER
from .._values.events import Move
from .._values.moves import check_held, check_position
from .._values.offer import Offer
from .round import Round, assemble
from .state import after_draw, after_offer, moves_to, offenders, path_to
from .table import Table
from .viewer_logs import logs_at


def table_of(game: Round) -> Table:
    """How the round was set up."""
    return game._table


def moves_of(game: Round) -> list[Move]:
    return moves_to(game._state)


def draws_of(game: Round) -> int:
    return game._state.draws


def offenders_of(game: Round) -> tuple[str, ...]:
    """Who will be found to have laid a false pair."""
    return offenders(game._table, game._state)


def positions_of(game: Round) -> Iterator[Round]:
    """A round for each position so far. They share one log, rather than each build their own."""
    logs = None
    for state in path_to(game._state):
        logs = logs_at(game._table, state, logs)
        yield assemble(game._table, state, game.seed, logs)


def seal(game: Round) -> None:
    """Refuse `Round.undo` from now on, and drop the logs, which few will read again."""
    game._sealed, game._logs = True, None


def replay_offer(game: Round, by: str, offer: Offer, raised_at: int | None) -> None:
    """Make an offer whose luck is known: where the raised card went."""
    order, raised = game._check_offer(offer, by, None)
    state = game._state
    if raised and order and raised_at != order.index(raised):
        raise IllegalMoveError(f"the order has the raised card at {order.index(raised)}")
    if raised:
        last = len(state.hands[state.seats[OFFERER]]) - 1
        check_int(raised_at, "'raised_at'", 0, last, IllegalMoveError)
    game._state = after_offer(game._table, state, raised_at, raised, order)


def replay_draw(game: Round, by: str, position: int, card: object) -> None:
    """Make a draw whose luck is known: which card lay at that position."""
    game._check_move(by, None, DRAWER)
    table, state = game._table, game._state
    offerer, offer = state.seats[OFFERER], state.offer
    fan = state.hands[offerer]
    check_position(position, len(fan))
    card = check_held(card, table.deck, table.players[offerer], fan)
    if offer and (
        (offer.order and offer.order[position] != card)
        or (offer.raised == card) != (offer.raised_at == position)
    ):
        raise IllegalMoveError(f"the offer did not have {card} at position {position}")
    game._state = after_draw(table, state, position, fan.index(table.deck.id_of[card]))
