"""Measuring text and breaking it into lines, which SVG does not do by itself.

The reader's font is unknown, so the widths are generous guesses. They hold for DejaVu Sans Bold,
one of the widest common fonts, and for Noto Sans Bold in the scripts that DejaVu lacks. Text is
measured by the grapheme: what a reader takes for one letter, such as a consonant with its vowel
signs, or a flag.

Text is cut into words, between which a line may break, and lines are filled with them. A face gets
the largest size at which its widest word fits. A word breaks only at its own hyphen or soft hyphen,
since a guess may teach a wrong spelling. What is no single word is split, if it would be too small
to read: text in a script without spaces, such as Thai, or a run far longer than any word.
"""

import functools
import unicodedata
from collections.abc import Callable, Iterable
from math import ceil

from .._base.text import SOFT_HYPHEN, without_soft_hyphens

# Widths are in ems. Each script is named by the first word of its letters' Unicode names.
_USUAL_WIDTH, _CAPITAL_WIDTH, _EMOJI_WIDTH = 0.7, 0.82, 1.25
_SCRIPT_WIDTHS = {
    **dict.fromkeys(["THAI", "TIBETAN"], 0.62),
    **dict.fromkeys(["ARABIC", "ARMENIAN", "BENGALI", "ETHIOPIC", "GURMUKHI", "KHMER"], 0.8),
    **dict.fromkeys(["KANNADA", "LAO", "ORIYA", "SINHALA", "SYRIAC", "TIFINAGH"], 0.9),
    **dict.fromkeys(["CANADIAN", "CHEROKEE", "MALAYALAM", "MYANMAR", "TAMIL", "TELUGU"], 1.05),
}
_LETTER_WIDTHS = {
    **dict.fromkeys(" .,;:'!ijlrtfI", 0.44),
    **dict.fromkeys("#&", _CAPITAL_WIDTH),
    **dict.fromkeys("MWmw@%—ÆŒæœΜМФЫжфшщыюљњտփխლआऑओऔআઆઑઓઔฌญฒณ", 1.1),
    **dict.fromkeys("ЖШЩЮЉЊҖسشصضفឈណሙጠጡጢጤጨጩጪጫጬጭጮ", 1.25),
    **dict.fromkeys("ஊஔணஹைഅഈഊഋഔഘഝഞഢണൈൺఋౠమయఝొోಋಝಮಯಊඣඤဩဿ", 1.5),
    **dict.fromkeys("ആഐဪ", 2),
    # Vowel signs that take room, though Unicode calls them nonspacing.
    **dict.fromkeys("\u0c3e\u0c4c\u0ccc\u0ccd\u0d41\u0d42\u0d43\u0d44", 0.35),
}

_LINE_HEIGHT, _TALL_LINE_HEIGHT = 1.15, 1.7
_EMOJI_MARKS = {"\ufe0f", "\u20e3"}  # They make an emoji, or a keycap, of the character before.

# Font sizes, on a card that is 56 units wide.
_SMALLEST_ONE_LINE, _SMALLEST_WHOLE_RUN, _SPLIT_RUN = 9.9, 4.5, 6
_SHRINK = 0.94
_LONGEST_WORD = 50  # In characters.

_JOINER, _TAMIL_VIRAMA = "\u200d", "\u0bcd"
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


def _graphemes(text: str) -> list[str]:
    import wcwidth  # Here, so that importing this module does not wait for it.

    return list(wcwidth.iter_graphemes(text))


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _is_east_asian(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def width(text: str, size: float) -> float:
    return size * sum(map(_grapheme_width, _graphemes(text)))


def line_height(text: str) -> float:
    """In ems. Scripts that stack signs above and below their letters need more."""
    marks = (each for each in text if unicodedata.category(each) == "Mn")
    is_tall = any(_script(mark) not in ("COMBINING", "VARIATION") for mark in marks)
    return _TALL_LINE_HEIGHT if is_tall else _LINE_HEIGHT


def shortened(text: str, size: float, room: float) -> str:
    """The text, cut and ended with an ellipsis if it is too wide."""
    if width(text, size) <= room:
        return text
    used = width("…", size)
    kept = (letter for letter in _graphemes(text) if (used := used + width(letter, size)) <= room)
    return "".join(kept) + "…"


def is_one_emoji(text: str) -> bool:
    return len(_graphemes(text)) == 1 and _is_emoji(text)


def _is_emoji(grapheme: str) -> bool:
    # A character that is newer than this Python (Cn) is most likely an emoji.
    return unicodedata.category(grapheme[0]) in ("So", "Cn") or bool(_EMOJI_MARKS & set(grapheme))


@functools.lru_cache(maxsize=4096)
def _grapheme_width(grapheme: str) -> float:
    if _is_emoji(grapheme):
        return _EMOJI_WIDTH
    if _is_east_asian(grapheme[0]):
        return 1
    # Decomposing gives each part of a vowel sign that is written on both sides of its consonant,
    # and each letter of a ligature.
    return sum(map(_character_width, unicodedata.normalize("NFKD", grapheme)))


def _character_width(character: str) -> float:
    category = unicodedata.category(character)
    if character in _LETTER_WIDTHS:
        return _LETTER_WIDTHS[character]
    if category in ("Mn", "Me", "Cf"):  # Above or below a letter, or not drawn at all.
        return 0
    usual = _CAPITAL_WIDTH if category in ("Lu", "Sm") else _USUAL_WIDTH
    return 1 if _is_east_asian(character) else _SCRIPT_WIDTHS.get(_script(character), usual)


def wrap(text: str, size: float, room: float, most: int) -> list[str]:
    """Break text into lines. What does not fit in `most` lines stays on the last."""
    return list(map(_as_a_line, _lines(_words(text), room / size, most)))


def fit_box(text: str, across: float, down: float, largest: float) -> tuple[float, list[str]]:
    """A large font size at which all of the text fits a box, and its lines."""
    text, height = text.rstrip(SOFT_HYPHEN), line_height(text)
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
    words = _grouped(_graphemes(text), _may_break)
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
    for piece in _grouped(_graphemes(word), may_part):
        # A long run of dots or underscores has to break somewhere.
        pieces += _graphemes(piece) if len(piece) > _LONGEST_WORD else [piece]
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
        _is_east_asian(each[0]) and _script(each[0]) != "HANGUL" for each in (before, after)
    )
    return any(is_unspaced) and _may_split(before, after)


def _may_split_unspaced(before: str, after: str) -> bool:
    return bool({_script(before[0]), _script(after[0])} & _UNSPACED) and _may_split(before, after)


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
    return without_soft_hyphens(text).strip() + ("-" if text.endswith(SOFT_HYPHEN) else "")


def _width_on_a_line(text: str) -> float:
    return width(_as_a_line(text), 1)
