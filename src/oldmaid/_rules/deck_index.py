"""The frozen snapshot that a variant keeps of its deck."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

import attrs

from .._base.cards import Card, Pairs, sort_key
from .._base.checks import MAX_CARDS, check_list, check_type, show
from .._base.errors import SetupError
from .._base.frozen import FrozenDict
from .._base.text import counted, isolate_bidi
from .._words.refusals import lobby_error
from .._words.translator import listed
from .card_reader import CardReader
from .decks import Deck, TwinDeck, check_deck_size


@attrs.frozen(repr=False)
class DeckIndex:
    """A deck reduced to its kinds: the groups of cards that pair with each other.

    The referee works on ids, small integers that number the distinct cards kind by kind. In a
    sided kind, where a question pairs only with an answer, one side is numbered before the other.
    So the cards that a card pairs with always have a run of ids, and a binary search finds one in a
    hand that is sorted by id.

    Users meet this as ``variant.deck``, where only `cards`, `pair_key` and `side` are promised.
    """

    kinds: tuple[tuple[Card, ...], ...]
    # Only the cards of sided kinds. The side of a kind's lowest card is False.
    sides: Mapping[Card, bool]
    cards: tuple[Card, ...] = attrs.field(eq=False)
    ids: tuple[int, ...] = attrs.field(eq=False)  # One for each card of the deck.
    by_id: tuple[Card, ...] = attrs.field(eq=False)
    id_of: Mapping[Card | str, int] = attrs.field(eq=False)  # By card, and by code.
    kind_of: tuple[int, ...] = attrs.field(eq=False)  # By id.
    # By id: the lowest and the highest id that it pairs with.
    first_partner: tuple[int, ...] = attrs.field(eq=False)
    last_partner: tuple[int, ...] = attrs.field(eq=False)
    odd_kinds: tuple[int, ...] = attrs.field(eq=False)
    # A deck with no odd kind is played with a secret card, and then any card may be.
    may_be_odd: Mapping[Card, bool] = attrs.field(eq=False)
    sorted_by_id: bool = attrs.field(eq=False)
    reader: CardReader = attrs.field(eq=False)

    def pair_key(self, card: Card | str, /) -> int:
        return self.kind_of[self.find(card)]

    def side(self, card: Card | str, /) -> bool | None:
        return self.sides.get(self.card(card))

    def find(self, card: object) -> int:
        """The id of a Card, or of text as a person may have typed it."""
        found = self.id_of.get(card) if isinstance(card, (str, Card)) else None
        return self.id_of[self.reader.card(card)] if found is None else found

    def find_all(self, cards: object) -> list[int]:
        """The ids of a list of cards, or of one string."""
        return [self.find(card) for card in self.reader.split(cards)]

    def card(self, card: object) -> Card:
        return self.by_id[self.find(card)]

    def is_pair(self, one: Card, other: Card) -> bool:
        card = self.id_of[one]
        return self.first_partner[card] <= self.id_of[other] <= self.last_partner[card]

    def take_up(self, ids: Iterable[int], hand: list[int]) -> list[tuple[int, int]]:
        """Add cards to a sorted hand, in order, and take out each pair as it is made.

        So of three of a kind, the last is left. A card with a choice of partners takes the lowest.

        :return: For each pair, the card that was in the hand and the one that came.
        """
        pairs = []
        for card in ids:
            slot = bisect_left(hand, self.first_partner[card])
            if slot < len(hand) and hand[slot] <= self.last_partner[card]:
                pairs.append((hand.pop(slot), card))
            else:
                insort(hand, card)
        return pairs

    def unpaired(self, ids: Iterable[int]) -> list[int]:
        """The sorted ids that are left after taking up these cards."""
        hand: list[int] = []
        self.take_up(ids, hand)
        return hand

    def pairs_in(self, ids: Iterable[int]) -> Pairs:
        """The pairs that are laid on taking up these cards."""
        return tuple([(self.by_id[one], self.by_id[other]) for one, other in self.take_up(ids, [])])

    def look_up(self, ids: Iterable[int]) -> tuple[Card, ...]:
        return tuple([self.by_id[card] for card in ids])

    def hand(self, ids: Sequence[int]) -> tuple[Card, ...]:
        cards = self.look_up(ids)
        return cards if self.sorted_by_id else tuple(sorted(cards, key=sort_key))

    def __repr__(self) -> str:
        return f"<deck of {counted(len(self.ids), 'card')}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _index, (self.kinds, self.sides)


def _index(groups: Iterable[Iterable[Card]], given_sides: Mapping[Card, bool | None]) -> DeckIndex:
    by_card = sorted(
        (sorted(group, key=sort_key) for group in groups), key=lambda kind: sort_key(kind[0])
    )
    sides = {card: side for kind in by_card for card, side in _sides(kind, given_sides).items()}
    kinds = tuple(tuple(sorted(kind, key=lambda card: sides.get(card, False))) for kind in by_card)
    in_order = tuple(card for kind in kinds for card in kind)
    cards = tuple(sorted(in_order, key=sort_key))
    kind_by_card = {card: number for number, kind in enumerate(kinds) for card in kind}
    id_of = {card: number for number, card in enumerate(kind_by_card)}
    kind_of = tuple(kind_by_card.values())
    odd_kinds = tuple(number for number, kind in enumerate(kinds) if len(kind) % 2)
    partners = {card: _partners(card, kinds[kind], sides) for card, kind in kind_by_card.items()}
    may_be_odd = {
        # Of a sided kind, only a card of the larger side can be left over.
        card: not odd_kinds
        or (kind in odd_kinds and (card not in sides or 2 * len(partners[card]) < len(kinds[kind])))
        for card, kind in kind_by_card.items()
    }
    return DeckIndex(
        kinds=kinds,
        sides=FrozenDict(sides),
        cards=cards,
        ids=tuple(id_of[card] for card in in_order),
        by_id=tuple(id_of),
        id_of=FrozenDict({key: id_of[card] for card in id_of for key in (card, card.code)}),
        kind_of=kind_of,
        first_partner=tuple(id_of[partners[card][0]] for card in id_of),
        last_partner=tuple(id_of[partners[card][-1]] for card in id_of),
        odd_kinds=odd_kinds,
        may_be_odd=FrozenDict(may_be_odd),
        sorted_by_id=cards == in_order,
        reader=CardReader(id_of),
    )


def _partners(card: Card, kind: tuple[Card, ...], sides: Mapping[Card, bool]) -> Sequence[Card]:
    return [other for other in kind if sides[other] != sides[card]] if card in sides else kind


def _sides(kind: list[Card], given: Mapping[Card, bool | None]) -> dict[Card, bool]:
    """The side of each card of a kind, or nothing if any two of its cards pair."""
    counts = Counter(given.get(card) for card in kind)
    if counts[False] < 2 and counts[True] < 2:
        return {}
    faces = listed(dict.fromkeys(kind))
    if counts[None]:
        raise SetupError(
            f"the game could get stuck: {faces} have one key, so give a side to all or to none"
        )
    if abs(counts[False] - counts[True]) > 1:
        raise SetupError(
            f"the game would get stuck: of {faces}, {counts[False]} cards are on one side and "
            f"{counts[True]} on the other, so some can never pair"
        )
    return {card: given[card] != given[kind[0]] for card in kind}


def snapshot(deck: Deck) -> DeckIndex:
    """Check any deck, and copy what the rules need of it."""
    if isinstance(deck, DeckIndex):
        return deck
    if isinstance(deck, type) or not isinstance(deck, Deck):
        raise SetupError(
            f"{show(deck)} is not a deck: that is an object with .cards and .pair_key(card)"
        )
    if isinstance(deck, TwinDeck):  # Its constructor counts only the pairs.
        check_deck_size(len(deck.cards))
    cards = check_list(deck.cards, "a deck's cards", MAX_CARDS)
    if not cards:
        raise lobby_error("deck_too_small", "the deck has no cards", count=2)
    counts = Counter(check_type(card, Card, "each card of a deck") for card in cards)
    kinds: dict[Hashable, list[Card]] = {}
    by_code: dict[str, Card] = {}
    for card, count in counts.items():
        if by_code.setdefault(card.code, card) != card:
            raise SetupError(f"{by_code[card.code]!r} and {card!r} share a code; rename one")
        try:
            kinds.setdefault(deck.pair_key(card), []).extend([card] * count)
        except Exception as error:
            raise SetupError(
                f"the deck gave no hashable pair key for {isolate_bidi(str(card))}: {error!r}"
            ) from error
    side = getattr(deck, "side", None)
    sides = {} if side is None else {card: _side(side, card) for card in counts}
    return _index(kinds.values(), sides)


def _side(side_of: Callable[[Card], object], card: Card) -> bool | None:
    face = isolate_bidi(str(card))
    try:
        side = side_of(card)
    except Exception as error:
        raise SetupError(f"the deck's side() gave nothing for {face}: {error!r}") from error
    return None if side is None else check_type(side, bool, f"the side of {face}, unless None,")
