"""Breaking text into lines, which SVG does not do by itself.

Text is cut into words, between which a line may break, and lines are filled with them. A face gets
the largest size at which its widest word fits. A word breaks only at its own hyphen or soft hyphen,
since a guess may teach a wrong spelling. What is no single word is split, if it would be too small
to read: text in a script without spaces, such as Thai, or a run far longer than any word.
"""

import unicodedata
from collections.abc import Callable, Iterable
from math import ceil

from ._measure import graphemes, is_east_asian, line_height, script, width

# Font sizes, on a card that is 56 units wide.
_SMALLEST_ONE_LINE, _SMALLEST_WHOLE_RUN, _SPLIT_RUN = 9.9, 4.5, 6
_SHRINK = 0.94
_LONGEST_WORD = 50  # In characters.

_SOFT_HYPHEN, _JOINER, _TAMIL_VIRAMA = "\xad", "\u200d", "\u0bcd"
_VIRAMA = 9  # The combining class of the signs that join two consonants into a conjunct.
_SPACES = " \t\n\u2009\u200b\u3000"  # Not the no-break spaces, which hold words together.
# With the dashes, the slash, and what Tibetan and Ethiopic put between syllables or words.
_HYPHENS = "-\xad\u2010\u2013\u2014/\u0f0b\u1361"
_SMALL_KANA = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
# Thai and Lao write some vowels as letters, which belong with the consonant before or after them.
_VOWELS_AFTER, _VOWELS_BEFORE = "ะาๅๆฯະາຽໆ", "เแโใไເແໂໃໄ"
# Compared in NFKC form, so each also stands for its full-width or half-width form.
_NEVER_FIRST = ".,:;!?%、。・ー々〜،؛؟।॥" + _SMALL_KANA + _VOWELS_AFTER + _SPACES
_UNSPACED = {"KHMER", "LAO", "MYANMAR", "THAI", "HALFWIDTH"}  # The last is a form of katakana.


def wrap(text: str, size: float, room: float, most: int) -> list[str]:
    """Break text into lines. What does not fit in `most` lines stays on the last."""
    return list(map(_as_a_line, _lines(_words(text), room / size, most)))


def fit_box(text: str, across: float, down: float, largest: float) -> tuple[float, list[str]]:
    """A large font size at which all of the text fits a box, and its lines."""
    text, height = text.rstrip(_SOFT_HYPHEN), line_height(text)
    on_one_line = min(largest, down / height, across / max(0.1, _width_on_a_line(text)))
    if on_one_line >= _SMALLEST_ONE_LINE:  # So that a sum is not broken at its sign.
        return on_one_line, [_as_a_line(text)]
    words = [part for word in _words(text) for part in _split(word, across)]
    size = min(largest, across / max(0.1, *map(_width_on_a_line, words)))
    while True:
        lines = _lines(words, across / size + 1e-9, len(text))
        if len(lines) * size * height <= down:
            return size, list(map(_as_a_line, lines))
        size *= _SHRINK


def _words(text: str) -> list[str]:
    """The pieces between which a line may break, each with the spaces that follow it."""
    words = _grouped(graphemes(text), _may_break)
    # The hyphen of an ending, as in "Frage, -n", stays with the letters after it.
    words = _grouped(words, lambda word, _: word[-1] not in _HYPHENS or not _is_punctuation(word))
    # Punctuation that stands alone, as in "go - went", stays with the word before it.
    return _grouped(words, lambda _, word: not all(map(_is_closing, word.strip())))


def _split(word: str, across: float) -> list[str]:
    """A word as it is, or in parts of about the same width if it is too wide and no single word."""
    ems, room = _width_on_a_line(word), across / _SPLIT_RUN
    if ems * _SMALLEST_WHOLE_RUN <= across:
        return [word]
    may_part = _may_split if len(word) > _LONGEST_WORD else _may_split_unspaced
    pieces = []
    for piece in _grouped(graphemes(word), may_part):
        # A long run of dots or underscores has to break somewhere.
        pieces += graphemes(piece) if len(piece) > _LONGEST_WORD else [piece]
    return _lines(pieces, 1 + ems / ceil(ems / room), len(pieces))  # With an em to spare.


def _grouped(pieces: Iterable[str], may_part: Callable[[str, str], bool]) -> list[str]:
    """The pieces, joined wherever two neighbours may not be parted."""
    groups: list[str] = []
    before = ""
    for piece in pieces:
        if not groups or may_part(before, piece):
            groups.append("")
        groups[-1] += piece
        before = piece
    return groups


def _may_break(before: str, after: str) -> bool:
    """Whether a word ends here: at a space, after a hyphen, or beside Chinese or Japanese."""
    if _is_never_first(after):
        return False
    if before[0] in _SPACES:
        return True
    if before[0] in _HYPHENS:
        return _may_split(before, after) and not after[0].isdigit()  # As in -5 or 1/2.
    # Korean is as wide as they are, but has spaces between its words.
    is_unspaced = (
        is_east_asian(each[0]) and script(each[0]) != "HANGUL" for each in (before, after)
    )
    return any(is_unspaced) and _may_split(before, after)


def _may_split_unspaced(before: str, after: str) -> bool:
    return bool({script(before[0]), script(after[0])} & _UNSPACED) and _may_split(before, after)


def _may_split(before: str, after: str) -> bool:
    """Whether two graphemes may go on different lines, if they must."""
    # Unicode's graphemes keep only some scripts' conjuncts whole. Tamil writes none.
    is_conjunct = unicodedata.combining(before[-1]) == _VIRAMA and before[-1] != _TAMIL_VIRAMA
    if is_conjunct or before[-1] in _JOINER + _VOWELS_BEFORE or _is_opening(before[0]):
        return False
    is_attached = unicodedata.category(after[0]) in ("Mc", "Cf") or _is_closing(after[0])
    return not is_attached and not _is_never_first(after)


def _is_never_first(grapheme: str) -> bool:
    closes = unicodedata.category(grapheme[0]) in ("Pe", "Pf")  # A bracket or a quotation mark.
    return closes or unicodedata.normalize("NFKC", grapheme)[0] in _NEVER_FIRST


def _is_punctuation(text: str) -> bool:
    return all(unicodedata.category(character).startswith("P") for character in text)


def _is_opening(character: str) -> bool:
    return unicodedata.category(character) in ("Ps", "Pi") or character in "¿¡"


def _is_closing(character: str) -> bool:
    """Whether it is punctuation that belongs with what comes before it."""
    return _is_punctuation(character) and not _is_opening(character)


def _lines(words: list[str], room: float, most: int) -> list[str]:
    lines: list[str] = []
    used = 0.0
    for word in words:
        if not lines or (used + _width_on_a_line(word) > room and len(lines) < most):
            lines.append("")
            used = 0
        lines[-1] += word
        used += width(word, 1)
    return lines


def _as_a_line(text: str) -> str:
    """The text as it is drawn: without outer spaces, and with a soft hyphen only at its end."""
    return text.replace(_SOFT_HYPHEN, "").strip() + ("-" if text.endswith(_SOFT_HYPHEN) else "")


def _width_on_a_line(text: str) -> float:
    return width(_as_a_line(text), 1)
