"""The checks on a move that need nothing but what its player can see."""

from collections.abc import Sequence

from .._base.checks import check_int, seat_of, show
from .._base.errors import IllegalMoveError, StaleMoveError, WrongPlayerError
from .._base.text import counted
from .._rules.cards import Card
from .._rules.deck_index import DeckIndex
from .offer import Offer


def check_at(at: object, turn_id: int) -> None:
    at = check_int(at, "at= (a turn's id)", 0, error=IllegalMoveError)
    if at != turn_id:
        raise StaleMoveError(
            f"the move is for turn {show(at)}, but the game has moved on; take a fresh view"
        )


def check_mover(by: object, due: str, verb: str, players: tuple[str, ...]) -> None:
    if not isinstance(by, str) or by != due:
        seat_of(by, players)
        raise WrongPlayerError(f"it is {due}'s turn to {verb}, not {by}'s")


def check_position(position: object, size: int) -> int:
    return check_int(position, "the position", 0, size - 1, IllegalMoveError)


def check_held(card: object, deck: DeckIndex, player: str, hand: Sequence[int]) -> Card:
    found = deck.find(card)
    if found not in hand:
        raise IllegalMoveError(f"{deck.by_id[found]} is not in {player}'s hand")
    return deck.by_id[found]


def check_offer(
    offer: object, deck: DeckIndex, player: str, hand: Sequence[int], *, offered: bool
) -> tuple[tuple[Card, ...] | None, Card | None]:
    """The order and the raised card, looked up in the deck."""
    if offered:
        raise IllegalMoveError(f"{player} has already offered; a card must be drawn next")
    if offer is None:
        return None, None
    if not isinstance(offer, Offer):
        raise IllegalMoveError(f"an offer must be an Offer or None, not {show(offer)}")
    raised = None if offer.raised is None else check_held(offer.raised, deck, player, hand)
    if offer.order is None:
        return None, raised
    order = tuple(check_held(card, deck, player, hand) for card in deck.reader.cards(offer.order))
    if sorted(map(deck.find, order)) != sorted(hand):
        raise IllegalMoveError(
            f"the order must list {player}'s hand of {counted(len(hand), 'card')}, each card once"
        )
    return order, raised
