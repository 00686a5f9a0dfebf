"""What the reader and the writer must agree on."""

from .._cards import FIFTY_TWO, Card

NAME = "oldmaid"
VERSION = 1

_STANDARD = {card.code: card for card in FIFTY_TWO}


def plain_card(code: str) -> Card:
    """What a bare string means in a deck. Any other card is written as its rank and suit."""
    return _STANDARD.get(code) or Card(code)


def is_plain(card: Card) -> bool:
    return _STANDARD.get(card.code) == (card if card.suit else None)
