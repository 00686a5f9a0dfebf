"""The ways in which people type cards. Here a card is only its rank and its suit's letter."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property

from .checks import MAX_DECOMPOSED
from .text import without_soft_hyphens

Face = tuple[str, str]  # The letter is empty for a card with no suit.

SYMBOLS = {"C": "♣♧", "D": "♦♢", "H": "♥♡❤", "S": "♠♤"}
RANK_WORDS = {
    **{"A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven"},
    **{"8": "eight", "9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king"},
}
_SUIT_WORDS = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}
_JOKERS = ("X1", "X2", "BJ", "RJ", "JK", "JKR", "🃏", "🂿", "🃟")
# These are tried last, so that they never hide another way of reading the same text.
_MORE_SYMBOLS = {"D": "◆◇◊⬥⬦"}
_RANK_NUMBERS = {"A": "1", "J": "11", "Q": "12", "K": "13"}
_TRANSLATED_FACES = {
    "Joker": ("ジョーカー",),
    "Old Maid": ("Schwarzer Peter", "Pouilleux", "ババ", "Papaz"),
    "Black Peter": ("Schwarzpeter", "Pierre noir", "黒いペーター", "Kara Peter"),
}

# Unicode has a row of cards for each suit, with a knight between the jack and the queen.
_GLYPH_ROWS = {"S": 0x1F0A0, "H": 0x1F0B0, "D": 0x1F0C0, "C": 0x1F0D0}
_GLYPH_COLUMNS = dict(zip(RANK_WORDS, (*range(1, 12), 13, 14), strict=True))
_GLYPH = re.compile("[\U0001f0a1-\U0001f0df][\ufe0e\ufe0f]?")

_SEPARATOR = re.compile("[,;\uff0c\u3001]")


def _fold(text: str) -> str:
    """Drop what typing adds: case, spare spaces, wide letters and emoji selectors."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(text.replace("\ufe0e", "").replace("\ufe0f", "").split())


def _fold_as_turkish(text: str) -> str:
    return _fold(unicodedata.normalize("NFKC", text).replace("İ", "i").replace("I", "ı"))


def _fold_every_i(text: str) -> str:
    return _fold(text).replace("i\u0307", "i").replace("ı", "i")


def _short_spellings(rank: str, suit: str) -> list[str]:
    if not suit:
        return [rank]
    ranks = (rank, "T") if rank == "10" else (rank,)
    return [r + gap + s for r in ranks for gap in ("", " ") for s in suit + SYMBOLS[suit]]


def _all_spellings(rank: str, suit: str) -> list[str]:
    if not suit:
        return [rank, *_JOKERS, "the joker"] if rank == "Joker" else [rank]
    texts = _in_any_order(_rank_spellings(rank), _suit_spellings(suit))
    if rank in _GLYPH_COLUMNS:
        texts.append(chr(_GLYPH_ROWS[suit] + _GLYPH_COLUMNS[rank]))
    return texts


def _rare_spellings(rank: str, suit: str) -> list[str]:
    if not suit:
        return list(_TRANSLATED_FACES.get(rank, [without_soft_hyphens(rank)]))
    ranks = {*_rank_spellings(rank), _RANK_NUMBERS.get(rank, rank)}
    return _in_any_order(ranks, (*_suit_spellings(suit), *_MORE_SYMBOLS.get(suit, "")))


def _rank_spellings(rank: str) -> set[str]:
    return {rank, RANK_WORDS.get(rank, rank), *{"10": "T0"}.get(rank, "")}


def _suit_spellings(suit: str) -> tuple[str, ...]:
    return suit, *SYMBOLS[suit], _SUIT_WORDS[suit], _SUIT_WORDS[suit] + "s"


def _in_any_order(ranks: set[str], suits: tuple[str, ...]) -> list[str]:
    forms = ("{0}{1}", "{0} {1}", "{1}{0}", "{1} {0}", "{0} of {1}", "the {0} of {1}")
    return [form.format(rank, suit) for form in forms for rank in ranks for suit in suits]


class _Dictionary:
    """One way to read: each folded text that means one card and no other."""

    def __init__(
        self,
        faces: Iterable[Face],
        spellings: Callable[[str, str], list[str]],
        fold: Callable[[str], str],
    ) -> None:
        entries = {
            (fold(text), rank + suit) for rank, suit in faces for text in spellings(rank, suit)
        }
        uses = Counter(text for text, _ in entries)
        self.codes = {text: code for text, code in entries if uses[text] == 1}
        self.most_words = max(len(text.split()) for text in uses)
        self.fold = fold


class Speller:
    """Finds the codes of one deck's cards in text.

    An exact code wins, then a short spelling, and only then a looser one. So a spelling that a
    release adds never changes what an earlier release could read.
    """

    def __init__(self, faces: Iterable[Face]) -> None:
        self._faces = {rank + suit: (rank, suit) for rank, suit in faces}

    @cached_property
    def _strict(self) -> list[_Dictionary]:
        return [_Dictionary(self._faces.values(), _short_spellings, _fold)]

    @cached_property
    def _loose(self) -> list[_Dictionary]:
        return [
            *self._strict,
            _Dictionary(self._faces.values(), _short_spellings, _fold_as_turkish),
            _Dictionary(self._faces.values(), _all_spellings, _fold_every_i),
        ]

    @cached_property
    def _loosest(self) -> list[_Dictionary]:
        return [*self._loose, _Dictionary(self._faces.values(), _rare_spellings, _fold_every_i)]

    def one(self, text: str) -> str | None:
        return self._find(text, self._strict) or self._find(text, self._loosest)

    def several(self, text: str) -> list[str]:
        """The code of each card in a string. Where it meets a word that is none, that is last."""
        found = self._read(text, self._strict)
        if found and found[-1] not in self._faces:
            text = _GLYPH.sub(self._set_apart, text)
            found = self._read(text, self._loose)
        if found and found[-1] not in self._faces:
            found = self._read(text, self._loosest)
        return found

    def nearest(self, text: str) -> str:
        """A code to show as an example to someone who typed this."""
        import difflib  # Here, as only a mistake needs it.

        by_fold = {_fold(code): code for code in self._faces}
        [closest] = difflib.get_close_matches(_fold(text[:20]), by_fold, n=1, cutoff=0)
        return by_fold[closest]

    def _set_apart(self, glyph: re.Match[str]) -> str:
        return f" {glyph[0]} " if self.one(glyph[0]) else glyph[0]

    def _find(self, text: str, dictionaries: list[_Dictionary]) -> str | None:
        if text in self._faces:
            return text
        if len("".join(text.split())) > MAX_DECOMPOSED:
            return None
        found = (each.codes.get(each.fold(text)) for each in dictionaries)
        return next(filter(None, found), None)

    def _read(self, text: str, dictionaries: list[_Dictionary]) -> list[str]:
        """Split at commas and spaces, keeping together the longest run of words that is a card."""
        if whole := self._find(text, dictionaries):
            return [whole]
        codes: list[str] = []
        most_words = max(each.most_words for each in dictionaries)
        for words in map(str.split, _SEPARATOR.split(text)):
            while words:
                for length in range(min(most_words, len(words)), 0, -1):
                    if code := self._find(" ".join(words[:length]), dictionaries):
                        break
                else:
                    return [*codes, words[0]]
                codes.append(code)
                del words[:length]
        return codes
