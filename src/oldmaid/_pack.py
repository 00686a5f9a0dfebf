"""The frozen snapshot that a variant keeps of its deck."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

from ._cards import Card, sort_key
from ._checks import MAX_CARDS, check_list, check_type, show
from ._decks import Deck
from ._errors import CardError, SetupError
from ._reader import CardReader
from ._words import counted


class Pack:
    """A deck reduced to its kinds: the groups of cards that pair with each other.

    The referee works on ids, small integers that number the distinct cards kind by kind. A hand
    holds at most one card of a kind, so a hand sorted by id is also sorted by kind.
    """

    def __init__(self, kinds: Iterable[Iterable[Card]]) -> None:
        self.kinds = tuple(sorted(tuple(sorted(kind, key=sort_key)) for kind in kinds))
        in_order = [card for kind in self.kinds for card in kind]
        self._cards = tuple(sorted(in_order, key=sort_key))
        self.by_id = tuple(dict.fromkeys(in_order))
        self.id_of = {card: number for number, card in enumerate(self.by_id)}
        self.ids = tuple(self.id_of[card] for card in in_order)
        kind_of = {card: number for number, kind in enumerate(self.kinds) for card in kind}
        self.kind_of = tuple(kind_of[card] for card in self.by_id)
        self.first_of_kind = tuple(self.kind_of.index(kind) for kind in self.kind_of)
        self.sorted_by_id = self._cards == tuple(in_order)
        self.odd_kinds = self.unpaired(self.ids)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._cards

    def pair_key(self, card: Card, /) -> int:
        if card not in self.id_of:
            raise CardError(f"{show(card)} is not a card in this deck")
        return self.kind_of[self.id_of[card]]

    @cached_property
    def reader(self) -> CardReader:
        return CardReader(self.by_id)

    def unpaired(self, ids: Iterable[int]) -> list[int]:
        """The kinds of which these cards leave one over."""
        counts = Counter(self.kind_of[card] for card in ids)
        return sorted(kind for kind, count in counts.items() if count % 2)

    def look_up(self, ids: Sequence[int]) -> tuple[Card, ...]:
        if len(ids) < 2:  # Only then does itemgetter, which is fast, give no tuple.
            return (self.by_id[ids[0]],) if ids else ()
        cards: tuple[Card, ...] = itemgetter(*ids)(self.by_id)
        return cards

    def hand(self, ids: Sequence[int]) -> tuple[Card, ...]:
        cards = self.look_up(ids)
        return cards if self.sorted_by_id else tuple(sorted(cards, key=sort_key))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pack) and self.kinds == other.kinds

    def __hash__(self) -> int:
        return hash(self.kinds)

    def __repr__(self) -> str:
        return f"<deck of {counted(len(self.ids), 'card')}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Pack, (self.kinds,)


def snapshot(deck: Deck) -> Deck:
    """Check any deck, and copy what the rules need of it."""
    if isinstance(deck, Pack):
        return deck
    if isinstance(deck, type) or not isinstance(deck, Deck):
        raise SetupError(
            f"{show(deck)} is not a deck: that is an object with .cards and .pair_key(card)"
        )
    cards = check_list(deck.cards, "a deck's cards", MAX_CARDS)
    if not cards:
        raise SetupError("the deck has no cards")
    counts = Counter(check_type(card, Card, "each card of a deck") for card in cards)
    kinds: dict[Hashable, list[Card]] = {}
    by_code: dict[str, Card] = {}
    for card, count in counts.items():
        if by_code.setdefault(card.code, card) != card:
            raise SetupError(f"{by_code[card.code]!r} and {card!r} share a code; rename one")
        try:
            kinds.setdefault(deck.pair_key(card), []).extend([card] * count)
        except Exception as error:
            raise SetupError(f"the deck gave no hashable pair key for {card}: {error!r}") from error
    return Pack(kinds.values())
