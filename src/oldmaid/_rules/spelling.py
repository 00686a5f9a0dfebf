"""Looking up the cards that people type in a deck."""

import re
from collections import Counter
from collections.abc import Iterable

from .._base.checks import MAX_CARDS, MAX_TEXT, check_list, show
from .._base.errors import CardError
from .cards import Card, fold, spellings

_MAX_HAND_TEXT = MAX_CARDS * (MAX_TEXT + 4)


class CardReader:
    """Reads cards of one deck. An exact code always wins over a loose spelling."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._by_code = {card.code: card for card in cards}
        loose = [(text, card) for card in self._by_code.values() for text in spellings(card)]
        uses = Counter(text for text, _ in loose)
        self._by_spelling = {text: card for text, card in loose if uses[text] == 1}
        self._most_words = max(len(text.split()) for text in uses)

    def card(self, card: object) -> Card:
        """One card, from a Card or from text."""
        if isinstance(card, Card) and self._by_code.get(card.code) == card:
            return card
        if isinstance(card, str) and len(card) <= _MAX_HAND_TEXT and (found := self._find(card)):
            return found
        raise CardError(
            f"{show(card)} is not a card in this deck; check its spelling, and the variant"
        )

    def cards(self, cards: object) -> list[Card]:
        """Several cards, from a list, one string or one Card."""
        if isinstance(cards, Card):
            return [self.card(cards)]
        if not isinstance(cards, str):
            items = check_list(cards, "a list of cards", MAX_CARDS, CardError)
            return [self.card(card) for card in items]
        if len(cards) > _MAX_HAND_TEXT:
            raise CardError(f"a string of cards may have at most {_MAX_HAND_TEXT} characters")
        if whole := self._find(cards):
            return [whole]
        return [card for part in re.split("[,;\uff0c\u3001]", cards) for card in self._scan(part)]

    def _find(self, text: str) -> Card | None:
        return self._by_code.get(text) or self._by_spelling.get(fold(text))

    def _scan(self, text: str) -> Iterable[Card]:
        """Split at spaces, keeping together the longest run of words that names a card."""
        words = text.split()
        while words:
            length = min(self._most_words, len(words))
            while length > 1 and not self._find(" ".join(words[:length])):
                length -= 1
            yield self.card(" ".join(words[:length]))
            del words[:length]
