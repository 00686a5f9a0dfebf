"""The checks on a move that need nothing but what its player can see."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Sized

from .._base.cards import Card, Pairs, sorted_pairs
from .._base.checks import MAX_CARDS, check_list, show, whole_number
from .._base.errors import IllegalMoveError
from .._rules.deck_index import DeckIndex
from .._rules.players import seat_of
from .._rules.variants import Variant
from .._words.refusals import refusal
from .turn import Offer, Turn

_LARGEST_IN_JSON = 2**53 - 1  # That every reader takes. No turn's id comes near it.
_NOT_YOURS = {"choose": "not_your_choice", "offer": "not_your_offer", "draw": "not_your_draw"}


def check_turn_id(at: object) -> int:
    number = whole_number(at)
    if number is None or number < 0:
        raise refusal("bad_turn_id", given=show(at))
    return number


def check_at(at: object, turn_id: int) -> None:
    if (number := check_turn_id(at)) != turn_id:
        raise refusal("stale_move", at=min(number, _LARGEST_IN_JSON), given=show(number))


def check_turn(turn: Turn, action: str, by: object, at: object, players: tuple[str, ...]) -> None:
    """Check that `by` may choose, offer or draw now, whichever the action is."""
    if at is not None:
        check_at(at, turn.id)
    if turn.laying:
        raise refusal("pairs_come_first", players=list(turn.laying))
    if turn.choices and action != "choose":
        raise refusal("choice_comes_first", player=turn.drawer)
    if action == "choose" and not turn.choices:
        raise refusal("no_choice_due")
    due = turn.offerer if action == "offer" else turn.drawer
    if players[seat_of(by, players)] != due:
        raise refusal(_NOT_YOURS[action], player=by, due=due)


def check_choice(turn: Turn, offerer: object) -> str | None:
    if offerer is None or (isinstance(offerer, str) and offerer in turn.choices):
        return offerer
    raise refusal("not_a_choice", players=list(turn.choices), given=show(offerer))


def check_may_lay(
    by: object, laying: tuple[str, ...], variant: Variant, players: tuple[str, ...]
) -> int:
    """The seat of a player whose lay is due."""
    seat = seat_of(by, players)
    if not variant.manual_pairs:
        raise refusal("pairs_are_automatic")
    if by not in laying:
        raise refusal("not_your_lay", player=by)
    return seat


def check_position(position: object, size: int) -> int:
    number = whole_number(position)
    if number is None or not 0 <= number < size:
        raise refusal("position_out_of_range", size=size, last=size - 1, given=show(position))
    return number


def check_held(card: object, deck: DeckIndex, player: str, hand: Sequence[int]) -> int:
    """The id of a card that a move names, which must be in the hand."""
    found = deck.find(card)
    if found not in hand:
        named = deck.by_id[found]
        raise refusal("card_not_held", player=player, card=named.code, face=named)
    return found


def check_offer(
    offer: object, deck: DeckIndex, player: str, hand: Sequence[int], *, offered: bool
) -> tuple[tuple[Card, ...] | None, Card | None]:
    """The order and the raised card, looked up in the deck."""
    if offered:
        raise refusal("already_offered", player=player)
    if offer is None:
        return None, None
    if not isinstance(offer, Offer):
        raise IllegalMoveError(f"an offer must be an Offer or None, not {show(offer)}")
    raised = None
    if offer.raised is not None:
        raised = deck.by_id[check_held(offer.raised, deck, player, hand)]
    if offer.order is None:
        return None, raised
    order = [check_held(card, deck, player, hand) for card in deck.reader.cards(offer.order)]
    if sorted(order) != sorted(hand):
        raise refusal("incomplete_order", player=player, size=len(hand))
    return deck.look_up(order), raised


def check_pairs(pairs: object, variant: Variant, player: str, hand: Sequence[int]) -> Pairs:
    """Pairs to lay down, looked up in the deck. They need not match, unless they go face up."""
    deck, unused, checked = variant.deck, Counter(hand), []
    for pair in check_list(pairs, "the pairs", MAX_CARDS // 2, IllegalMoveError):
        cards = deck.reader.cards(pair) if isinstance(pair, Iterable) else ()
        if len(cards) != 2:
            raise refusal("not_two_cards", given=show(pair))
        for card in cards:
            found = check_held(card, deck, player, hand)
            if not unused[found]:
                raise refusal("same_card_twice", card=card.code, face=card)
            unused[found] -= 1
        first, second = cards
        if variant.face_up and not deck.is_pair(first, second):
            codes = [first.code, second.code]
            raise refusal("not_a_pair", cards=codes, first=first, second=second)
        checked.append((first, second))
    # The order could hint at the rest of the hand, as it would at the deal.
    return sorted_pairs(tuple(checked)) if variant.face_up else tuple(checked)


def check_pass(to: object, players: tuple[str, ...], hands: Sequence[Sized]) -> dict[int, int]:
    """The taker's seat for each giver's, in the order of the seats."""
    if not isinstance(to, Mapping) or not to:
        raise refusal("bad_pass")
    seats = {seat_of(giver, players): seat_of(taker, players) for giver, taker in to.items()}
    for seat in (*seats, *seats.values()):
        if not hands[seat]:
            raise refusal("no_hand_to_pass", player=players[seat])
    if set(seats.values()) != set(seats):
        raise refusal("bad_pass")
    return dict(sorted(seats.items()))


def true_pairs(deck: DeckIndex, hand: Sequence[int]) -> Pairs:
    """The pairs that the referee would lay from cards that came in this order."""
    return sorted_pairs(deck.pairs_in(hand))
