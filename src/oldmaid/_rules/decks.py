"""The Deck protocol and the two decks that come with the library."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol, runtime_checkable

import attrs

from .._base.checks import MAX_CARDS, check_int, check_list, check_text, check_type
from .._base.errors import SetupError
from .cards import FIFTY_TWO, JOKER, Card
from .spelling import CardReader


@runtime_checkable
class Deck(Protocol):
    """What gets dealt, and what pairs with what. Any object with these members is a deck."""

    @property
    def cards(self) -> Sequence[Card]:
        """The cards, in any order; at most 512."""

    def pair_key(self, card: Card, /) -> Hashable:
        """Two cards pair when their keys are equal."""


_FIFTY_TWO = CardReader(FIFTY_TWO)


def _read_without(cards: Card | str | Iterable[Card | str]) -> tuple[Card, ...]:
    removed = _FIFTY_TWO.cards(cards)
    _refuse_repeats(removed)
    return tuple(sorted(removed))


def _read_jokers(count: int) -> int:
    return check_int(count, "jokers", 0, MAX_CARDS - len(FIFTY_TWO))


def _read_faces(faces: Iterable[str]) -> tuple[str, ...]:
    what = f"the faces (a deck has at most {MAX_CARDS} cards)"
    return tuple(check_text(face, "a face") for face in check_list(faces, what, MAX_CARDS // 2))


def _refuse_repeats(cards: Iterable[Card | str]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise SetupError(f"{card} is listed twice; list it once")
        seen.add(card)


@attrs.frozen(kw_only=True)
class StandardDeck:
    """The 52 playing cards, which pair by rank.

    :param without: Cards to take out, such as ``"QC"`` or ``"KC KD KH"``.
    :param jokers: How many jokers to add. They pair with each other.
    :param match_colour: Whether a pair also needs one colour.
    :raises CardError: if a card to take out is not one of the 52.
    :raises SetupError: if one is listed twice, or another argument is out of range.
    """

    without: tuple[Card, ...] = attrs.field(default="", converter=_read_without)
    jokers: int = attrs.field(default=0, converter=_read_jokers)
    match_colour: bool = False

    def __attrs_post_init__(self) -> None:
        check_type(self.match_colour, bool, "match_colour")

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards, sorted."""
        kept = tuple(card for card in FIFTY_TWO if card not in self.without)
        return kept + (JOKER,) * self.jokers

    def pair_key(self, card: Card, /) -> Hashable:
        """The rank, with the colour if that matters."""
        return (card.rank, card.suit.is_red) if self.match_colour and card.suit else card.rank


@attrs.frozen
class TwinDeck:
    """Picture cards: two of each face, and one that has no twin.

    :param faces: The faces, each listed once.
    :param odd: The face of the single card. None leaves pairs only, for a ``secret_card`` variant.
    :raises SetupError: if a face is blank, too long or repeated, or there are too many.
    """

    faces: tuple[str, ...] = attrs.field(converter=_read_faces)
    odd: str | None = attrs.field(default="Old Maid", kw_only=True)

    def __attrs_post_init__(self) -> None:
        singles = () if self.odd is None else (check_text(self.odd, "the odd card's face"),)
        _refuse_repeats(self.faces + singles)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The pairs, then the single card."""
        pairs = tuple(Card(face) for face in self.faces for _ in range(2))
        return pairs if self.odd is None else (*pairs, Card(self.odd))

    def pair_key(self, card: Card, /) -> Hashable:
        """The face."""
        return card.rank
