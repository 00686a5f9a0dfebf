"""The deck protocols, and the two decks that come with the library."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Sized
from functools import lru_cache
from typing import Protocol, runtime_checkable

import attrs

from .._base.cards import FIFTY_TWO, JOKER, Card
from .._base.checks import MAX_CARDS, MAX_TEXT, check_int, check_list, check_type, show
from .._base.errors import SetupError
from .._base.text import isolate_bidi, looks_of
from .._words.list_refusals import list_refusal
from .._words.refusals import check_number, check_typed, lobby_error
from .._words.translator import listed
from .card_reader import CardReader


@runtime_checkable
class Deck(Protocol):
    """What gets dealt, and what pairs with what. Any object with these members is a deck."""

    @property
    def cards(self) -> Sequence[Card]:
        """The cards, in any order; at most 512."""

    def pair_key(self, card: Card, /) -> Hashable:
        """Two cards pair when their keys are equal."""


@runtime_checkable
class SidedDeck(Deck, Protocol):
    """A `Deck` in which a question pairs only with an answer.

    Among the cards with one key, the two sides must be equal in number, or differ by the odd card.
    """

    def side(self, card: Card, /) -> bool | None:
        """Cards with one key pair only if one is True and the other False.

        None is for the cards of a key that has no sides, any two of which pair.
        """


_FIFTY_TWO = CardReader(FIFTY_TWO)


def check_deck_size(count: int) -> None:
    if count > MAX_CARDS:
        message = f"the deck has {count} cards, and the limit is {MAX_CARDS}"
        raise lobby_error("deck_too_large", message, limit=MAX_CARDS)


def _read_without(cards: Card | str | Iterable[Card | str]) -> tuple[Card, ...]:
    return tuple(sorted(_FIFTY_TWO.cards(cards)))


def _read_lone(card: Card | str | None) -> Card | None:
    return None if card is None else _FIFTY_TWO.card(card)


def _read_packs(count: int) -> int:
    return check_number(count, "packs", 1, MAX_CARDS // len(FIFTY_TWO))


def _read_jokers(count: int) -> int:
    return check_number(count, "jokers", 0, MAX_CARDS - len(FIFTY_TWO))


def _read_faces(faces: Iterable[str | Sequence[str]]) -> tuple[str | tuple[str, str], ...]:
    if isinstance(faces, Sized) and not isinstance(faces, str):
        check_deck_size(2 * len(faces))
    what = f"the faces (a deck has at most {MAX_CARDS} cards)"
    pairs = [
        _read_pair(pair, number)
        for number, pair in enumerate(check_list(faces, what, MAX_CARDS // 2), 1)
    ]
    # One face makes both cards of its pair, so to list it again is likely to be a mistake.
    _refuse_repeats(pair for pair in pairs if isinstance(pair, str))
    uses = Counter(map(_both_faces, pairs))
    return tuple(
        one if one == other and uses[one, other] == 1 else (one, other)
        for one, other in map(_both_faces, pairs)
    )


def _read_pair(pair: object, number: int) -> str | tuple[str, str]:
    if not isinstance(pair, tuple | list):
        return check_typed(pair, f"the face of pair {number}", "faces")
    if len(pair) != 2:
        raise SetupError(f"a pair has one face or two, as in ('cock', 'hen'), not {show(pair)}")
    one, other = pair
    return (
        check_typed(one, f"the face that goes with {show(other)} in pair {number}", "faces"),
        check_typed(other, f"the face that goes with {show(one)} in pair {number}", "faces"),
    )


def _both_faces(pair: str | tuple[str, str]) -> tuple[str, str]:
    return (pair, pair) if isinstance(pair, str) else pair


@lru_cache(maxsize=4)  # A variant asks about every card, and each answer depends on all the pairs.
def _twin_kinds(faces: tuple[str | tuple[str, str], ...]) -> Mapping[str, tuple[str, bool | None]]:
    return _kinds_and_sides(map(_both_faces, faces))


def _refuse_repeats(faces: Iterable[str]) -> None:
    seen = set()
    for face in faces:
        if face in seen:
            message = f"{isolate_bidi(face)} is listed twice; list it once"
            raise lobby_error("repeated_face", message, faces=[face])
        seen.add(face)


@attrs.frozen(kw_only=True)
class StandardDeck:
    """The 52 playing cards, which pair by rank.

    :param without: Cards to take out, such as ``"QC"`` or ``"KC KD KH"``. One is taken out for
        each time that it is listed.
    :param jokers: How many jokers to add. They pair with each other.
    :param match_colour: Whether a pair also needs one colour.
    :param packs: How many packs to mix, up to nine.
    :param lone: A card that pairs with nothing, such as ``"QS"``. The deck must hold it once.
    :raises CardError: if a card to take out, or the lone card, is not one of the 52.
    :raises SetupError: if one is listed more often than there are packs, the deck does not hold the
        lone card exactly once, or another argument is out of range.
    """

    without: tuple[Card, ...] = attrs.field(default="", converter=_read_without)
    jokers: int = attrs.field(default=0, converter=_read_jokers)
    match_colour: bool = False
    packs: int = attrs.field(default=1, converter=_read_packs)
    lone: Card | None = attrs.field(default=None, converter=_read_lone)

    def __attrs_post_init__(self) -> None:
        check_type(self.match_colour, bool, "match_colour")
        for card, count in Counter(self.without).items():
            if count > self.packs:
                times = "twice" if count == 2 else f"{count} times"
                message = f"{card} is listed {times}, but packs={self.packs}"
                raise lobby_error("card_miscounted", message, card=card.code, face=card)
        check_deck_size(len(self.cards))
        if self.lone and (count := self.cards.count(self.lone)) != 1:
            message = (
                f"the deck must hold the lone card, {self.lone}, exactly once, not {count} times; "
                "change without= so that it does"
            )
            raise lobby_error("card_miscounted", message, card=self.lone.code, face=self.lone)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards, sorted."""
        kept = Counter(FIFTY_TWO * self.packs) - Counter(self.without)
        return (*kept.elements(), *(JOKER,) * self.jokers)

    def pair_key(self, card: Card, /) -> Hashable:
        """The rank, with the colour if that matters. The lone card has a key of its own."""
        if card == self.lone:
            return card
        return (card.rank, card.suit.is_red) if self.match_colour and card.suit else card.rank


@attrs.frozen
class TwinDeck:
    """Picture cards: pairs, and one card that has no twin.

    :param faces: For each pair its face, or its two faces, as in ``[("cock", "hen"), "owl"]``.
        A face may serve several pairs, as in ``[("3 × 4", "12"), ("2 × 6", "12")]``. Then either
        question pairs with either 12, but two questions never pair, and nor do two answers.
    :param odd: The face of the single card. None leaves pairs only, for a ``secret_card`` variant.
    :raises SetupError: if a face is blank or too long, a single face is repeated, there are too
        many, or two faces share one partner and not all, so that the game could get stuck.

    It warns of two faces that differ but look the same, such as ``"car"`` and ``"car "``.
    """

    faces: tuple[str | tuple[str, str], ...] = attrs.field(converter=_read_faces)
    odd: str | None = attrs.field(default="Old Maid", kw_only=True)

    def __attrs_post_init__(self) -> None:
        kinds = _twin_kinds(self.faces)
        if self.odd is not None:
            _refuse_repeats([*kinds, check_typed(self.odd, "the odd card's face", "odd")])
        _warn_of_lookalikes(kinds, self.odd)

    @staticmethod
    def from_text(
        text: str,
        *,
        first_row: int = 1,
        last_row: int | None = None,
        columns: Sequence[int] | None = None,
        odd: str | None = "Old Maid",
        separator: str | None = None,
    ) -> "TwinDeck":
        """A deck from a word list with a pair on each row, from a spreadsheet, Anki or an editor.

        One column throughout gives twins. Spare spaces, a byte order mark, empty rows, empty
        columns, and a typed list's numbers, bullets and Markdown make no difference. Anki's header
        is obeyed, and its markup removed. Headings look like any other pair, so start below them.

        :param text: Up to 2,000,000 characters.
        :param first_row: The first row to read, counting from 1 as a spreadsheet does.
        :param last_row: The last row to read. None is the end.
        :param columns: The two columns to read, such as ``(2, 3)``, or one for twins. None is all.
        :param odd: The face of the single card.
        :param separator: What stands between the cells. None finds it, or refuses the list as
            ambiguous. One character splits as in CSV. ``" - "`` is any dash between spaces; it and
            ``" = "`` stand for each other if no row has both. ``"space"`` splits where the script
            changes, or else at each space, ``"brackets"`` reads ``gufo (owl)``, and ``"none"``
            gives twins.
        :raises SetupError: if an argument is out of range; or if the list is empty, too long or
            ambiguous, has a title, a missing answer or a third column, or makes a deck that the
            constructor refuses. Those have :ref:`a code and details <word-list-codes>`.
        """
        from .._lists import read_pairs  # Here, as few programs need to wait for it.

        if not isinstance(text, str):
            raise SetupError(f"a word list must be text, not {show(text)}; read the file first")
        first = check_int(first_row, "first_row", 1)
        last = None if last_row is None else check_int(last_row, "last_row", first)
        columns = None if columns is None else _check_columns(columns)
        separator = None if separator is None else _check_separator(separator)
        most = (MAX_CARDS - (odd is not None)) // 2
        rows = read_pairs(text, slice(first - 1, last), columns, separator, most)
        try:
            return TwinDeck([pair if pair[1:] else pair[0] for pair in rows.values()], odd=odd)
        except SetupError as error:
            raise _with_rows(error, rows, odd) from None

    @property
    def cards(self) -> tuple[Card, ...]:
        """The pairs, then the single card."""
        pairs = tuple(Card(face) for pair in self.faces for face in _both_faces(pair))
        return pairs if self.odd is None else (*pairs, Card(self.odd))

    def pair_key(self, card: Card, /) -> Hashable:
        """The first face that was listed of those that belong together."""
        return _twin_kinds(self.faces).get(card.rank, (card.rank, None))[0]

    def side(self, card: Card, /) -> bool | None:
        """False for a pair's first face, True for its second, and None if it has no other."""
        return _twin_kinds(self.faces).get(card.rank, (card.rank, None))[1]


def _check_columns(columns: Sequence[int]) -> list[int]:
    numbers = [check_int(each, "a column", 1) for each in check_list(columns, "columns", 99)]
    if len(numbers) not in (1, 2) or len(set(numbers)) < len(numbers):
        raise SetupError(
            f"columns must be two different numbers, or one for twins, not {show(columns)}"
        )
    return numbers


def _check_separator(separator: str) -> str:
    if not 0 < len(check_type(separator, str, "separator")) <= MAX_TEXT or {*separator} & {*"\r\n"}:
        raise SetupError(
            f"separator must be 1 to {MAX_TEXT} characters on one line, not {show(separator)}"
        )
    return separator


def _with_rows(error: SetupError, rows: dict[int, tuple[str, ...]], odd: str | None) -> SetupError:
    """The constructor's refusal of some faces, as the refusal of the word list that has them."""
    faces: list[str] = error.details.get("faces", [])
    if not faces:
        return error
    # One face is at fault wherever it is. Several are at fault where two of them meet.
    is_at_fault = set(faces).issuperset if faces[1:] else set(faces).intersection
    numbers = [number for number, pair in rows.items() if is_at_fault(pair)]
    code = "list_stuck" if faces[1:] else "list_repeated_face"
    return list_refusal("list_odd_face" if faces == [odd] else code, rows=numbers, faces=faces)


def _kinds_and_sides(pairs: Iterable[tuple[str, str]]) -> dict[str, tuple[str, bool | None]]:
    """For each face, the first face of its kind, and its side. A face with a twin has no side.

    Think of each face as a point, and each listed pair as a line between two points. Faces that are
    connected make one kind, and colouring them alternately splits the kind into its two sides. The
    referee lets any card of one side pair with any card of the other, so that is right only if
    every such pair was listed. If one was not, the wrong choice of partner could leave two cards
    that do not match, and the game would get stuck.
    """
    partners: dict[str, dict[str, None]] = defaultdict(dict)  # Ordered sets.
    for one, other in pairs:
        partners[one][other] = partners[other][one] = None
    found: dict[str, tuple[str, bool | None]] = {}
    for face, others in partners.items():
        if face in others and len(others) > 1:
            raise lobby_error(
                "repeated_face",
                f"{listed([face])} is listed twice: to pair with itself, and to pair with "
                f"{listed(each for each in others if each != face)}; change one of the faces",
                faces=[face],
            )
    for face, others in partners.items():
        if face in others:
            found[face] = face, None
        elif face not in found:
            alike = partners[next(iter(others))]  # The faces on its own side.
            _check_interchangeable(alike, partners)
            _check_interchangeable(others, partners)
            found |= dict.fromkeys(alike, (face, False)) | dict.fromkeys(others, (face, True))
    return found


def _check_interchangeable(faces: Iterable[str], partners: dict[str, dict[str, None]]) -> None:
    """Faces that share one partner must share them all."""
    first, *rest = faces
    for face in rest:
        for has, lacks in ((first, face), (face, first)):
            if missing := [each for each in partners[has] if each not in partners[lacks]]:
                shared = next(each for each in partners[has] if each in partners[lacks])
                involved = has, lacks, shared, missing[0]
                has, lacks, shared, only = map(isolate_bidi, involved)
                raise lobby_error(
                    "could_get_stuck",
                    f"the game could get stuck: {has} and {lacks} both pair with {shared}, but "
                    f"only {has} pairs with {only}; take out one of those pairs, or reword a face",
                    faces=list(involved),
                )


def _warn_of_lookalikes(kinds: Mapping[str, tuple[str, bool | None]], odd: str | None) -> None:
    """A child who pairs either of two such faces is right, so they must be of one kind."""
    first_alike: dict[str, str] = {}
    for face in (*kinds, *([] if odd is None else [odd])):
        first = first_alike.setdefault(looks_of(face), face)
        if kinds.get(first, (first,))[0] != kinds.get(face, (face,))[0]:
            warning = UserWarning(
                f"the faces {first!a} and {face!a} look the same but differ, so a pair that looks "
                "right can be wrong; spell them alike, or make them look different"
            )
            vars(warning).update(code="list_lookalikes", details={"faces": [first, face]})
            warnings.warn(warning, stacklevel=4)
