"""The state of a round, and the state that each move leads to.

Nothing here checks a move or uses randomness; `Round` does both first. Each function fills in a new
state, and leaves the old one as it is. The two share every list that the move does not touch.
"""

from bisect import bisect_left, insort
from itertools import chain

import attrs

from .._base.cards import Card, Pairs
from .._base.frozen import FrozenDict
from .._rules.turns import TurnSeats, seat_on_turn
from .._values.events import (
    Draw,
    MoveEvent,
    Offered,
    PairsLaid,
    new_chosen,
    new_draw,
    new_laid,
    new_offered,
    new_passed,
)
from .setup import Setup


@attrs.frozen
class End:
    """That a round is over, and what house rules had to do with its result."""

    is_early: bool = False  # Whether a rule ended it.
    decided_by: str | None = None
    winners: tuple[str, ...] | None = None  # If a rule chose others than the usual ones.


_PLAYED_OUT = End()


class State:
    """One moment of a round. It may be changed only until it is in the round's list."""

    __slots__ = (
        *("move", "turn_id", "draws", "hands", "with_cards", "pair_counts", "pairs_left"),
        *("seats", "laying", "offer", "end"),
    )

    move: MoveEvent | None  # The move that led here. None at the deal.
    turn_id: int
    draws: int
    hands: list[list[int]]  # By seat, the sorted ids of its cards.
    with_cards: int  # A bit for each seat that has cards. The turn order depends on nothing else.
    pair_counts: list[int]  # By seat, how many pairs it has laid down.
    pairs_left: int  # How many could still be made from all the hands together.
    seats: TurnSeats
    laying: tuple[str, ...]  # Who has yet to lay. Nobody may offer or draw until they have.
    offer: Offered | None  # The offer that stands.
    end: End | None

    def following(self) -> "State":
        """A copy with the next turn id, for a move to fill in."""
        state = State()
        state.turn_id = self.turn_id + 1
        state.draws = self.draws
        state.hands = self.hands
        state.with_cards = self.with_cards
        state.pair_counts = self.pair_counts
        state.pairs_left = self.pairs_left
        state.seats = self.seats
        state.laying = self.laying
        state.offer = state.end = None
        return state


def after_deal(setup: Setup) -> State:
    state = State()
    state.move = state.offer = None
    state.turn_id, state.draws = setup.first_id, 0
    if setup.variant.manual_pairs:
        hands = [sorted(cards) for cards in setup.dealt]
        state.laying = tuple(setup.players[seat] for seat, hand in enumerate(hands) if hand[1:])
    else:
        hands = [setup.deck.unpaired(cards) for cards in setup.dealt]
        state.laying = ()
    with_cards, state.hands, state.pair_counts = 0, hands, []
    for seat, hand in enumerate(hands):
        state.pair_counts.append((len(setup.dealt[seat]) - len(hand)) // 2)
        if hand:
            with_cards |= 1 << seat
    state.with_cards = with_cards
    state.pairs_left = (sum(map(len, hands)) - setup.variant.odd_count) // 2
    state.seats = setup.first_turn(state.with_cards)
    state.end = _end(setup, state)
    return state


def choices_in(setup: Setup, state: State) -> tuple[str, ...]:
    """Whom the drawer may choose to draw from, or nothing if no choice is due."""
    seats = state.seats
    if not setup.variant.choose_offerer or state.end or state.laying or seats.offerer_named_by:
        return ()
    hands = enumerate(state.hands)
    others = [setup.players[seat] for seat, hand in hands if hand and seat != seats.drawer]
    return tuple(others) if len(others) > 1 else ()


def after_choice(setup: Setup, now: State, offerer: int) -> State:
    state = now.following()
    state.move = new_chosen(drawer=setup.players[now.seats.drawer], offerer=setup.players[offerer])
    state.seats = now.seats.with_offerer(offerer, "drawer")
    return state


def after_offer(
    setup: Setup,
    now: State,
    order: tuple[Card, ...] | None,
    raised: Card | None,
    raised_at: int | None,
) -> State:
    state, offerer, drawer = now.following(), now.seats.offerer, now.seats.drawer
    state.move = state.offer = new_offered(
        offerer=setup.players[offerer],
        drawer=setup.players[drawer],
        size=len(now.hands[offerer]),
        raised_at=raised_at,
        raised=raised,
        order=order,
    )
    return state


def after_draw(setup: Setup, now: State, position: int, index: int) -> tuple[State, Draw]:
    """Move the card at `index` of the offerer's hand, which lay at `position` of the fan."""
    deck, variant, names = setup.deck, setup.variant, setup.players
    state, offerer, drawer = now.following(), now.seats.offerer, now.seats.drawer
    state.draws += 1
    hands = state.hands = now.hands.copy()
    fan = hands[offerer] = hands[offerer].copy()
    hand = hands[drawer] = hands[drawer].copy()

    # This is one step of `DeckIndex.take_up`, as a call would slow every draw.
    card, partner = fan.pop(index), None
    slot = bisect_left(hand, deck.first_partner[card])
    if variant.manual_pairs:
        insort(hand, card)
        state.laying = (names[drawer],)
    elif slot < len(hand) and hand[slot] <= deck.last_partner[card]:
        partner = deck.by_id[hand.pop(slot)]
        state.pair_counts = now.pair_counts.copy()
        state.pair_counts[drawer] += 1
        state.pairs_left -= 1
    else:
        insort(hand, card)
    out = () if fan else _go_out(setup, state, offerer)
    if not hand:
        out += _go_out(setup, state, drawer)
    if not state.pairs_left:
        state.end = _end(setup, state)
    state.seats = setup.turns[state.with_cards][now.seats.next_seat]
    state.move = draw = new_draw(
        drawer=names[drawer],
        offerer=names[offerer],
        position=position,
        raised_at=now.offer.raised_at if now.offer else None,
        card=deck.by_id[card],
        paired=partner is not None,
        partner=partner,
        out=out,
        face_up=variant.face_up and partner is not None,
    )
    return state, draw


def after_lay(setup: Setup, now: State, seat: int, pairs: Pairs) -> State:
    """A player takes their chance to lay, in a variant with ``manual_pairs``."""
    state = _after_pairs(setup, now, seat, pairs)
    state.laying = tuple(name for name in now.laying if name != setup.players[seat])
    if state.laying:  # The others keep their turn id, so that their moves are not stale.
        state.turn_id = now.turn_id
    if not now.draws:
        state.seats = setup.first_turn(state.with_cards)
    state.end = _end(setup, state)
    return state


def after_false_pair(setup: Setup, now: State, seat: int, pairs: Pairs) -> State:
    state = _after_pairs(setup, now, seat, pairs)
    state.end = _end(setup, state)
    return state


def after_pass(setup: Setup, now: State, to: dict[int, int]) -> State:
    """Hands go from giver to taker. The same seats have cards, so the turn stands."""
    state, names = now.following(), setup.players
    state.hands = now.hands.copy()
    for giver, taker in to.items():
        state.hands[taker] = now.hands[giver]
    state.move = new_passed(
        to=FrozenDict({names[giver]: names[taker] for giver, taker in to.items()}),
        hands=FrozenDict({names[seat]: setup.deck.hand(state.hands[seat]) for seat in to}),
    )
    return state


def resume_turn(setup: Setup, now: State, state: State, laid: PairsLaid) -> None:
    """After a false pair, let the drawer's choice and the offer stand, if they still fit.

    This comes after any house rules, as they may keep the turn the same, or name another offerer.
    """
    old, new = now.seats, state.seats
    if new.drawer != old.drawer:
        return
    if old.offerer_named_by == "drawer" and state.hands[old.offerer] and not new.offerer_named_by:
        state.seats = new.with_offerer(old.offerer, "drawer")
    is_same_fan = state.seats.offerer == old.offerer and laid.player != setup.players[old.offerer]
    if is_same_fan and not choices_in(setup, state):
        state.offer = now.offer


def _after_pairs(setup: Setup, now: State, seat: int, pairs: Pairs) -> State:
    """Take pairs, true or false, out of a hand. If that empties it, the turn may pass on."""
    state, variant = now.following(), setup.variant
    state.hands, state.pair_counts = now.hands.copy(), now.pair_counts.copy()
    hand = state.hands[seat] = now.hands[seat].copy()
    for card in chain.from_iterable(pairs):
        hand.remove(setup.deck.id_of[card])
    state.pair_counts[seat] += len(pairs)
    if pairs:
        state.pairs_left = len(setup.deck.pairs_in(chain.from_iterable(state.hands)))
    state.move = new_laid(
        player=setup.players[seat],
        count=len(pairs),
        pairs=pairs,
        out=() if hand else _go_out(setup, state, seat),
        face_up=variant.face_up,
    )
    usual = now.seats.usual or now.seats
    on_turn = seat_on_turn(variant.turn_order, usual.offerer, usual.drawer)
    state.seats = setup.turns[state.with_cards][on_turn]
    return state


def _go_out(setup: Setup, state: State, seat: int) -> tuple[str, ...]:
    """Note that a hand is now empty, and give the name for the event's ``out``."""
    state.with_cards ^= 1 << seat
    return (setup.players[seat],)


def _end(setup: Setup, state: State) -> End | None:
    """It comes when no pair can be made, or the only ones left are those that a player missed."""
    # Two odd cards must also come together. If false pairs have left more, they might never.
    has_more_to_do = state.pairs_left or sum(map(len, state.hands)) == setup.variant.odd_count
    if state.laying or (has_more_to_do and state.with_cards.bit_count() > 1):
        return None
    return _PLAYED_OUT
