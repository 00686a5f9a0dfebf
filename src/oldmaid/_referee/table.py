"""Setting up a round: who sits where, and what they were dealt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Final

from .._base import chance
from .._base.checks import check_type, seat_of
from .._base.errors import SetupError
from .._base.text import counted, listed
from .._rules.cards import Card
from .._rules.turns import first_turns, lap, turn_table
from .._rules.variants import Variant, index_of
from .._values.events import Dealt, PairsLaid, new_dealt, new_laid

# Turn ids count moves, and each round of a match starts this far on from the last.
_IDS_PER_ROUND = 10**9


class Table:
    """All that stays the same through a round. Players are seat numbers, and cards are ids."""

    def __init__(
        self,
        variant: Variant,
        players: tuple[str, ...],
        dealer: int,
        dealt: Sequence[Sequence[int]],
        secret: int | None,
        number: int,
    ) -> None:
        self.variant: Final = variant
        self.deck: Final = index_of(variant)
        self.players: Final = players
        self.dealer: Final = dealer
        self.dealt: Final = dealt
        self.secret: Final = secret
        self.number: Final = number  # Which round of its match this is, from 1.
        self.first_id: Final = (number - 1) * _IDS_PER_ROUND + 1
        self.turns: Final = turn_table(len(players), variant.direction, variant.turn_order)
        self.first_turns: Final = first_turns(
            len(players), variant.direction, variant.turn_order, dealer
        )

    def sort_out(self, seat: int) -> tuple[list[int], list[tuple[int, int]]]:
        """What a seat keeps of its deal, and its pairs. Of three of a kind, the last one stays."""
        kind_of = self.deck.kind_of
        held: list[int | None] = [None] * len(self.deck.kinds)
        pairs = []
        for card in self.dealt[seat]:
            kind = kind_of[card]
            if (partner := held[kind]) is None:
                held[kind] = card
            else:
                held[kind] = None
                pairs.append((partner, card))
        return [card for card in held if card is not None], pairs


def dealer_seat(dealer: str | None, players: tuple[str, ...]) -> int:
    return 0 if dealer is None else seat_of(dealer, players, SetupError)


def cards_to_deal(variant: Variant, players: int) -> int:
    """How many cards go into hands, having checked that there are enough."""
    count = len(index_of(check_type(variant, Variant, "the variant")).ids) - variant.secret_card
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
    pile = chance.shuffled(index_of(variant).ids, chance.word(seed, chance.DEAL))
    dealt = [pile[share] for share in _shares(count, lap(seats, variant.direction, dealer))]
    secret = pile[-1] if variant.secret_card else None
    return Table(variant, players, dealer, dealt, secret, number)


def given_table(
    variant: Variant,
    hands: Mapping[str, Sequence[Card]],
    dealer: int,
    secret: Card | None = None,
    number: int = 1,
) -> Table:
    """Take hands as they are. The rest of the deck counts as laid down, so it must pair up."""
    deck = index_of(variant)
    dealt = [[deck.id_of[card] for card in hand] for hand in hands.values()]
    rest = Counter(deck.ids)
    for hand in dealt:
        rest.subtract(hand)
    for card, count in rest.items():
        if count < 0:
            raise SetupError(
                f"{deck.by_id[card]} is listed twice, or more often than the deck holds it"
            )
    unpaired = deck.unpaired(rest.elements())
    if len(unpaired) != variant.secret_card:
        kinds = [deck.kinds[kind][0] for kind in unpaired]
        spare = ", but for the one secret card" if variant.secret_card else ""
        left = f"cards like {listed(kinds)}" if kinds else "none"
        raise SetupError(f"the cards in nobody's hand must pair up{spare}; they leave {left} over")
    aside = [card for card in rest.elements() if deck.kind_of[card] in unpaired]
    if secret is not None:
        if deck.id_of[secret] not in aside:
            raise SetupError(f"{secret} cannot be the secret card with these hands")
        aside = [deck.id_of[secret]]
    return Table(variant, tuple(hands), dealer, dealt, aside[0] if aside else None, number)


def opening(table: Table) -> list[Dealt | PairsLaid]:
    """The events of the deal."""
    by_id = table.deck.by_id
    deals, lays = [], []
    for seat in lap(len(table.players), table.variant.direction, table.dealer):
        name, cards = table.players[seat], table.deck.look_up(table.dealt[seat])
        deals.append(new_dealt(player=name, count=len(cards), cards=cards))
        kept, laid = table.sort_out(seat)
        if laid:
            pairs = tuple([(by_id[one], by_id[other]) for one, other in laid])
            out = () if kept else (name,)
            lays.append(new_laid(player=name, count=len(pairs), pairs=pairs, out=out))
    return [*deals, *lays]
