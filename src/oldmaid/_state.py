"""The position in a round, and what each move does to it.

A state never changes, and points to the one before it. So to undo is to step back, and to copy is
to share. Nothing here checks a move or uses chance; `Round` does both.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

import attrs

from ._cards import Card
from ._events import Draw, Offered, PairsLaid, new_draw, new_laid, new_offered
from ._frozen import builder
from ._outcome import Outcome
from ._table import Table
from ._turns import Seats, TurnOrder, first_seat

Move = Offered | Draw | PairsLaid


@attrs.frozen(eq=False, repr=False)
class State:
    previous: "State | None"
    move: Move | None  # What led here from the previous state.
    moves: int
    draws: int
    hands: Sequence[Sequence[int]]  # Sorted ids, by seat.
    pairs: Sequence[int]  # How many each seat has laid down.
    pairs_left: int  # How many the hands can still make. At 0 the round is over.
    holders: int  # A bit for each seat that has cards.
    seats: Seats
    offer: Offered | None  # The one that stands.


new_state = builder(State)


def after_deal(table: Table) -> State:
    """Lay down the pairs. Of three cards of a kind, the last one dealt stays."""
    kind_of, variant = table.pack.kind_of, table.variant
    hands, pairs, holders = [], [], 0
    for seat, dealt in enumerate(table.dealt):
        held: dict[int, int] = {}
        for card in dealt:
            kind = kind_of[card]
            if kind in held:
                del held[kind]
            else:
                held[kind] = card
        hands.append(sorted(held.values()))
        pairs.append((len(dealt) - len(held)) // 2)
        if held:
            holders |= 1 << seat
    first = first_seat(len(hands), variant.direction, variant.turn_order, table.dealer)
    pairs_left, seats = sum(map(len, hands)) // 2, table.turns[holders][first]
    return new_state(None, None, 0, 0, hands, pairs, pairs_left, holders, seats, None)


def after_offer(
    table: Table,
    state: State,
    raised_at: int | None,
    raised: Card | None,
    order: tuple[Card, ...] | None,
) -> State:
    offerer, drawer, _ = state.seats
    names, size = table.players, len(state.hands[offerer])
    offer = new_offered(names[offerer], names[drawer], size, raised_at, raised, order)
    return new_state(
        state, offer, state.moves + 1, state.draws,
        state.hands, state.pairs, state.pairs_left, state.holders, state.seats, offer,
    )  # fmt: skip


def after_draw(table: Table, state: State, position: int, index: int) -> State:
    """Move the card at `index` of the offerer's sorted hand, which lay at `position` of the fan."""
    pack, names = table.pack, table.players
    offerer, drawer, then = state.seats
    hands = [*state.hands]
    pairs, pairs_left, holders = state.pairs, state.pairs_left, state.holders
    out: tuple[str, ...] = ()

    fan = hands[offerer] = [*hands[offerer]]
    card = fan.pop(index)
    if not fan:
        out, holders = (names[offerer],), holders ^ 1 << offerer

    hand = hands[drawer] = [*hands[drawer]]
    first = pack.first_of_kind[card]
    slot = bisect_left(hand, first)
    if slot < len(hand) and pack.first_of_kind[hand[slot]] == first:
        partner = pack.by_id[hand.pop(slot)]
        pairs, pairs_left = [*pairs], pairs_left - 1
        pairs[drawer] += 1
        if not hand:
            out, holders = (*out, names[drawer]), holders ^ 1 << drawer
    else:
        partner = None
        hand.insert(slot, card)

    draw = new_draw(
        names[drawer], names[offerer], position, state.offer and state.offer.raised_at,
        pack.by_id[card], partner is not None, partner, out,
    )  # fmt: skip
    return new_state(
        state, draw, state.moves + 1, state.draws + 1,
        hands, pairs, pairs_left, holders, table.turns[holders][then], None,
    )  # fmt: skip


def after_false_pair(table: Table, state: State, seat: int, cards: tuple[Card, Card]) -> State:
    pack, name = table.pack, table.players[seat]
    hands, pairs = [*state.hands], [*state.pairs]
    hands[seat] = [card for card in hands[seat] if pack.by_id[card] not in cards]
    pairs[seat] += 1
    kinds = Counter(pack.kind_of[card] for hand in hands for card in hand)
    pairs_left = sum(count // 2 for count in kinds.values())
    holders = state.holders if hands[seat] else state.holders ^ 1 << seat
    seats = table.turns[holders][seat_on_turn(table, state)]
    offer = state.offer if seat != state.seats[0] and seats[:2] == state.seats[:2] else None
    laid = new_laid(name, 1, (cards,), () if hands[seat] else (name,))
    return new_state(
        state, laid, state.moves + 1, state.draws, hands, pairs, pairs_left, holders, seats, offer
    )


def seat_on_turn(table: Table, state: State) -> int:
    offerer, drawer, _ = state.seats
    return offerer if table.variant.turn_order is TurnOrder.OFFER_TO_NEXT else drawer


def path_to(state: State) -> list[State]:
    """Every state from the deal to this one."""
    path = [state]
    while previous := path[-1].previous:
        path.append(previous)
    return path[::-1]


def moves_to(state: State) -> list[Move]:
    return [step.move for step in path_to(state) if step.move]


def offenders(table: Table, state: State) -> set[str]:
    """Who will be found out. No draw changes which kinds are left over, so it is settled now."""
    pack = table.pack
    expected = pack.odd_kinds if table.secret is None else (pack.kind_of[table.secret],)
    if pack.unpaired(card for hand in state.hands for card in hand) == expected:
        return set()
    return {move.player for move in moves_to(state) if isinstance(move, PairsLaid)}


def outcome(table: Table, state: State) -> Outcome:
    names, variant, pack = table.players, table.variant, table.pack
    path = path_to(state)
    places = {name: 1 for name, hand in zip(names, path[0].hands, strict=True) if not hand}
    for step in path:
        if isinstance(step.move, Draw | PairsLaid):
            for name in step.move.out:
                places[name] = len(places) + 1
    odd_cards = {
        name: pack.hand(hand) for name, hand in zip(names, state.hands, strict=True) if hand
    }
    found = offenders(table, state)
    holder = None if found else next(iter(odd_cards))
    losers = found or {name for name in names if (name == holder) != variant.holder_wins}
    return Outcome(
        losers=[name for name in names if name in losers],
        winners=[name for name in names if name not in losers],
        holder=holder,
        odd_cards=odd_cards,
        offenders=[name for name in names if name in found],
        places={name: places.get(name, len(places) + 1) for name in names},
        secret_card=None if table.secret is None else pack.by_id[table.secret],
        forfeit=variant.forfeit,
        holder_title=variant.holder_title,
    )
