"""All that the rest of the library may ask of a round, beyond its public members.

These are functions, as every method of `Round` is a promise to users.
"""

from collections.abc import Iterator

from .._base.checks import check_int
from .._base.errors import IllegalMoveError
from .._base.text import isolate_bidi
from .._values.events import Event, MoveEvent
from .._values.move_checks import check_held, check_position
from .._values.turn import Offer
from .judging import false_pairs, verdict
from .round import DealCount as DealCount
from .round import Round
from .round import start as start
from .setup import Setup
from .state import after_draw, after_offer


def setup_of(game: Round) -> Setup:
    return game._setup


def state_of(game: Round) -> object:
    """An object that is the same for as long as the round is in the same state."""
    return game._states[-1]


def moves_of(game: Round) -> list[MoveEvent]:
    return [state.move for state in game._states if state.move]


def history_length(game: Round) -> int:
    """``len(game.history)``: each seat's deal and any pairs that it gave, and then the moves."""
    # A match asks this of every round, and making their opening events would cost time and memory.
    pair_counts = game._states[0].pair_counts
    return len(pair_counts) + sum(map(bool, pair_counts)) + len(game._states) - 1


def history_from(game: Round, index: int) -> list[Event]:
    """``game.history[index:]``, without reading what comes before."""
    opening = game._setup.opening()
    states = game._states[max(index - len(opening), 0) + 1 :]
    return [*opening[index:], *[state.move for state in states if state.move]]


def counts_in(game: Round) -> Iterator[tuple[str, int, int]]:
    """Each player, with how many cards they hold and how many pairs they have laid."""
    now = game._states[-1]
    return zip(game.players, map(len, now.hands), now.pair_counts, strict=True)


def pairs_laid_in(game: Round) -> int:
    return sum(game._states[-1].pair_counts)


def draws_of(game: Round) -> int:
    return game._states[-1].draws


def offenders_of(game: Round) -> tuple[str, ...]:
    """Who will be found to have laid a false pair."""
    return tuple(false_pairs(game._setup, game._states))


def losers_of(game: Round) -> tuple[str, ...]:
    """Who lost a finished round. Unlike the whole outcome, this reads no history."""
    return verdict(game._setup, game._states)[2]


def winners_of(game: Round) -> list[str] | None:
    """Who won, if the round is over."""
    if not game.is_over():
        return None
    losers = losers_of(game)
    return [name for name in game.players if name not in losers]


def rounds_so_far(game: Round) -> Iterator[Round]:
    """A round of its own for each of a round's states."""
    again = game.copy()
    states, again._states, again._histories = again._states, [], {}
    viewers: list[str | None] = []
    for state in states:
        again._states.append(state)
        # Whoever viewed the last round may well view this one, so build on what they saw.
        for viewer in viewers:
            again._history(viewer)
        latest = again.copy()
        yield latest
        viewers = list(latest._histories)


def forget_histories(game: Round) -> None:
    """Free the memory of what viewers have seen. It is worked out again if they ask."""
    game._histories = {}


def replay_offer(game: Round, by: str, offer: Offer, raised_at: int | None) -> None:
    """Replay a recorded offer, with the raised card where it was."""
    now = game._states[-1]
    order, raised = game._check_offer(now, offer, by, None)
    if raised and order and raised_at != order.index(raised):
        raise IllegalMoveError(f"the order has the raised card at {order.index(raised)}")
    if raised:
        last = len(now.hands[now.seats.offerer]) - 1
        check_int(raised_at, "'raised_at'", 0, last, IllegalMoveError)
    game._states.append(after_offer(game._setup, now, order, raised, raised_at))


def replay_draw(game: Round, by: str, position: int, code: str) -> None:
    """Replay a recorded draw, with the card that lay at that position."""
    setup, now = game._setup, game._states[-1]
    offerer = now.seats.offerer
    game._check_move(now, "draw", by, None)
    fan = now.hands[offerer]
    check_position(position, len(fan))
    found = check_held(code, setup.deck, setup.players[offerer], fan)
    if offer := now.offer:
        card, id_of = setup.deck.by_id[found], setup.deck.id_of
        if offer.order:
            fits = id_of[offer.order[position]] == found
        else:  # Away from the raised card's position, only a second copy of it could lie.
            is_raised = offer.raised is not None and id_of[offer.raised] == found
            fits = is_raised if position == offer.raised_at else fan.count(found) > is_raised
        if not fits:
            face = isolate_bidi(str(card))
            raise IllegalMoveError(f"the offer did not have {face} at position {position}")
    state, _ = after_draw(setup, now, position, fan.index(found))
    game._add(state)
