"""Finding the cards that a caller names."""

from collections.abc import Iterable, Sequence

from .._base.cards import Card, speller_for
from .._base.checks import MAX_CARDS, MAX_TEXT, check_list, show
from .._base.errors import CardError, OldMaidError
from .._words.refusals import refusal

_MAX_HAND_TEXT = MAX_CARDS * (MAX_TEXT + 4)


class CardReader:
    """Looks up, among some cards, a `Card` or what a person typed."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.by_code = {card.code: card for card in cards}
        self._speller = speller_for(self.by_code.values())

    def card(self, card: object) -> Card:
        if isinstance(card, str) and (code := self._speller.one(card)):
            return self.by_code[code]
        if isinstance(card, Card) and self.by_code.get(card.code) == card:
            return card
        raise self._unknown(card)

    def cards(self, cards: object) -> list[Card]:
        """Several cards, from a list, one string or one Card."""
        return [self.card(card) for card in self.split(cards)]

    def split(self, cards: object) -> Sequence[object]:
        """What stands for each card in a list, one string or one Card."""
        if isinstance(cards, Card):
            return [cards]
        if not isinstance(cards, str):
            return check_list(cards, "a list of cards", MAX_CARDS, CardError)
        if len(cards) > _MAX_HAND_TEXT:
            raise CardError(f"a string of cards may have at most {_MAX_HAND_TEXT} characters")
        return self._speller.several(cards)

    def _unknown(self, card: object) -> OldMaidError:
        typed = card.code if isinstance(card, Card) else card if isinstance(card, str) else ""
        example = self._speller.nearest(typed)
        return refusal("unknown_card", given=show(card), example=f"'{example}'")
