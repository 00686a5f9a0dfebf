"""Setting up a round: who sits where, and what they were dealt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

import attrs

from . import _chance
from ._cards import Card
from ._checks import check_type, seat_of
from ._errors import SetupError
from ._events import Event, new_dealt, new_laid
from ._frozen import builder
from ._pack import Pack
from ._turns import TurnTable, lap, turn_table
from ._variants import Variant, pack_of
from ._words import counted, listed

# Turn ids count moves, and each round of a match starts this far on from the last.
_IDS_PER_ROUND = 10**9


@attrs.frozen(eq=False, repr=False)
class Table:
    """All that stays the same through a round. Players are seat numbers, and cards are ids."""

    variant: Variant
    pack: Pack
    players: tuple[str, ...]
    dealer: int
    dealt: Sequence[Sequence[int]]
    secret: int | None
    number: int  # Which round of its match this is, from 1.
    first_id: int
    turns: TurnTable


_new_table = builder(Table)


def _table(
    variant: Variant,
    players: tuple[str, ...],
    dealer: int,
    dealt: Sequence[Sequence[int]],
    secret: int | None,
    number: int,
) -> Table:
    first_id = (number - 1) * _IDS_PER_ROUND + 1
    turns = turn_table(len(players), variant.direction, variant.turn_order)
    pack = pack_of(variant)
    return _new_table(variant, pack, players, dealer, dealt, secret, number, first_id, turns)


def dealer_seat(dealer: str | None, players: tuple[str, ...]) -> int:
    return 0 if dealer is None else seat_of(dealer, players, SetupError)


def cards_to_deal(variant: Variant, players: int) -> int:
    """How many cards go into hands, having checked that there are enough."""
    count = len(pack_of(check_type(variant, Variant, "the variant")).ids) - variant.secret_card
    if count < players:
        raise SetupError(
            f"{counted(count, 'card')} cannot be dealt to {players} players; "
            "use a larger deck or a smaller table"
        )
    return count


def hand_sizes(variant: Variant, players: int, dealer: int) -> list[int]:
    """How many cards each seat is dealt."""
    count, order = cards_to_deal(variant, players), lap(players, variant.direction, dealer)
    return [len(range(count)[share]) for share in _shares(count, order)]


@cache
def _shares(count: int, order: tuple[int, ...]) -> tuple[slice, ...]:
    """The places in the pile that go to each seat."""
    return tuple(slice(order.index(seat), count, len(order)) for seat in sorted(order))


def shuffled_table(
    variant: Variant, players: tuple[str, ...], dealer: int, seed: int, number: int = 1
) -> Table:
    """Shuffle, and deal singly from the dealer's neighbour. A secret card is the last one."""
    seats = len(players)
    count = cards_to_deal(variant, seats)
    pile = _chance.shuffled(pack_of(variant).ids, _chance.word(seed, _chance.DEAL))
    dealt = [pile[share] for share in _shares(count, lap(seats, variant.direction, dealer))]
    secret = pile[-1] if variant.secret_card else None
    return _table(variant, players, dealer, dealt, secret, number)


def given_table(
    variant: Variant,
    hands: Mapping[str, Sequence[Card]],
    dealer: int,
    secret: Card | None = None,
    number: int = 1,
) -> Table:
    """Take hands as they are. The rest of the deck counts as laid down, so it must pair up."""
    pack = pack_of(variant)
    dealt = [[pack.id_of[card] for card in hand] for hand in hands.values()]
    rest = Counter(pack.ids)
    for hand in dealt:
        rest.subtract(hand)
    for card, count in rest.items():
        if count < 0:
            raise SetupError(
                f"{pack.by_id[card]} is listed twice, or more often than the deck holds it"
            )
    unpaired = pack.unpaired(rest.elements())
    if len(unpaired) != variant.secret_card:
        kinds = [pack.kinds[kind][0] for kind in unpaired]
        spare = ", but for the one secret card" if variant.secret_card else ""
        left = f"cards like {listed(kinds)}" if kinds else "none"
        raise SetupError(f"the cards in nobody's hand must pair up{spare}; they leave {left} over")
    aside = [card for card in rest.elements() if pack.kind_of[card] in unpaired]
    if secret is not None:
        if pack.id_of[secret] not in aside:
            raise SetupError(f"{secret} cannot be the secret card with these hands")
        aside = [pack.id_of[secret]]
    return _table(variant, tuple(hands), dealer, dealt, aside[0] if aside else None, number)


def opening(table: Table) -> list[tuple[int, Event]]:
    """The events of the deal, each with its seat.

    This pairs the cards as `after_deal` does. They are apart because blind play needs no events.
    """
    order = lap(len(table.players), table.variant.direction, table.dealer)
    kind_of = table.pack.kind_of
    deals: list[tuple[int, Event]] = []
    lays: list[tuple[int, Event]] = []
    for seat in order:
        name, dealt = table.players[seat], table.dealt[seat]
        cards = table.pack.look_up(dealt)
        deals.append((seat, new_dealt(name, len(cards), cards)))
        held: dict[int, Card] = {}
        pairs = []
        for place, card in enumerate(cards):
            kind = kind_of[dealt[place]]
            if kind in held:
                pairs.append((held.pop(kind), card))
            else:
                held[kind] = card
        if pairs:
            lays.append((seat, new_laid(name, len(pairs), tuple(pairs), () if held else (name,))))
    return deals + lays
