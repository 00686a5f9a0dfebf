"""Cards, their order and their codes."""

import enum
import functools
from collections.abc import Iterable

import attrs

from .checks import MAX_CARDS, check_list, check_text, check_type, show
from .errors import CardError
from .spelling import RANK_WORDS, SYMBOLS, Speller

RANKS = tuple(RANK_WORDS)
_PLACES = {rank: place for place, rank in enumerate(RANKS)}


class Suit(enum.Enum):
    """A suit. Its value is the letter in a card's code, and ``str`` gives its symbol."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    def __str__(self) -> str:
        return SYMBOLS[self.value][0]

    @property
    def is_red(self) -> bool:
        """True for diamonds and hearts."""
        return self in (Suit.DIAMONDS, Suit.HEARTS)


@functools.total_ordering
@attrs.frozen(repr=False, cache_hash=True)
class Card:
    """A card. Equal cards are interchangeable.

    Cards sort from ace to king, then other ranks by their text, and within a rank by suit.

    :param rank: ``"A"``, ``"2"`` to ``"10"``, ``"J"``, ``"Q"``, ``"K"``, or any face: ``"cat"``.
    :param suit: The suit, or None for a joker or a picture card.
    :raises SetupError: if the rank is blank or too long, or either has the wrong type.
    """

    rank: str
    suit: Suit | None = None

    def __attrs_post_init__(self) -> None:
        check_text(self.rank, "a card's rank")
        if self.suit is not None:
            check_type(self.suit, Suit, "a card's suit")

    @property
    def code(self) -> str:
        """The rank and the suit's letter: ``"QS"``, ``"10D"``, ``"cat"``."""
        return self.rank + self.suit.value if self.suit else self.rank

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a standard card or a joker as people type it: ``"q♠"``, ``"Ten of Hearts"``.

        :raises CardError: if the text is no such card.
        """
        if isinstance(text, str) and (code := _SPELLER.one(text)):
            return _STANDARD[code]
        raise CardError(
            f"{show(text)} is not a standard card; write a rank (A, 2 to 10, J, Q, K) "
            "and a suit (C, D, H, S or its symbol), as in 'QS' or '10♥'"
        )

    def __str__(self) -> str:
        return f"{self.rank}{self.suit or ''}"

    def __repr__(self) -> str:
        suit = f", Suit.{self.suit.name}" if self.suit else ""
        return f"Card({self.rank!r}{suit})"

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return sort_key(self) < sort_key(other)


Pairs = tuple[tuple[Card, Card], ...]


def is_playing_card(card: Card) -> bool:
    return card == JOKER or (card.suit is not None and card.rank in _PLACES)


def sort_key(card: Card) -> tuple[int, str, str]:
    """The order of cards. Decks are sorted before a shuffle, so seeded games depend on it."""
    return _PLACES.get(card.rank, len(RANKS)), card.rank, card.suit.value if card.suit else ""


def sorted_pairs(pairs: Pairs) -> Pairs:
    """Pairs in an order that says nothing of when their cards came to a hand."""
    return tuple(sorted((min(pair), max(pair)) for pair in pairs))


def speller_for(cards: Iterable[Card]) -> Speller:
    return Speller((card.rank, card.suit.value if card.suit else "") for card in cards)


def check_card(card: Card | None) -> Card | None:
    return None if card is None else check_type(card, Card, "a card here")


def check_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    items = check_list(cards, "the cards", MAX_CARDS)
    return tuple(check_type(card, Card, "a card here") for card in items)


def code_of(card: Card | None) -> str | None:
    return None if card is None else card.code


def codes_of(cards: tuple[Card, ...] | None) -> list[str] | None:
    return None if cards is None else [card.code for card in cards]


def pair_codes(pairs: Iterable[Iterable[Card]]) -> list[list[str]]:
    return [[card.code for card in pair] for pair in pairs]


JOKER, OLD_MAID = Card("Joker"), Card("Old Maid")
FIFTY_TWO = tuple(Card(rank, suit) for rank in RANKS for suit in Suit)
_STANDARD = {card.code: card for card in (*FIFTY_TWO, JOKER)}
_SPELLER = speller_for(_STANDARD.values())
