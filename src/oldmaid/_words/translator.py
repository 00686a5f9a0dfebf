"""Putting messages, lists and cards into one language."""

from collections.abc import Iterable, Sequence
from gettext import NullTranslations

from .._base.cards import JOKER, OLD_MAID, Card, is_playing_card
from .._base.errors import SetupError
from .._base.text import isolate_bidi

# Only the faces that the library supplies are translated. Any other is a user's text.
_BLACK_PETER = Card("Black Peter")
_OWN_FACES = JOKER, OLD_MAID, _BLACK_PETER

_NOT_IN_A_WORD = ',;"\u201c\u201d\u201e\u00ab\u00bb\u3001\uff0c\uff1b\u300c\u300d♣♦♥♠'


def N_(message: str) -> str:
    """Mark a message for the catalogues, where it is not translated on the spot."""
    return message


class Translator:
    """Puts messages into one language, for one reader.

    The messages are the English, with their fields in braces. Values go in as they are, so a name
    is never read as a template. The methods have gettext's names, so that Babel finds the messages.

    :param catalogues: Where to look for a translation, in order. With none, it stays in English.
    :param you: The player who is spoken to in the second person, if any.
    """

    def __init__(
        self,
        language: str = "en",
        catalogues: Sequence[NullTranslations] = (),
        you: str | None = None,
    ) -> None:
        self.language, self.you, self._catalogues = language, you, catalogues

    def text(self, value: object) -> str:
        """A value by itself. The few cards that have a word are translated."""
        if value == JOKER:
            return self.pgettext("a card", "Joker")
        if value == OLD_MAID:
            # Translators: the one card of a picture deck that has no twin.
            return self.pgettext("a card", "Old Maid")
        if value == _BLACK_PETER:
            # Translators: this must differ from the card "Old Maid", as a deck may have both.
            return self.pgettext("a card", "Black Peter")
        return isolate_bidi(str(value))

    def phrase(self, value: object) -> str:
        """A value as it goes into a sentence, where a card may need quotation marks."""
        if not isinstance(value, Card) or not self._needs_quotes(value):
            return self.text(value)
        # Translators: quotation marks around what is written on a card.
        closing = self.gettext('"{face}"', face="")[-1:]
        return self.gettext('"{face}"', face=str(value).replace(closing, 2 * closing))

    def _needs_quotes(self, card: Card) -> bool:
        """Whether a user's face could be read as several cards, or as one of the library's."""
        if is_playing_card(card) or card in _OWN_FACES:
            return False
        own_words = map(self.text, _OWN_FACES)
        return card.rank in own_words or not self._is_one_word(card.rank)

    def _is_one_word(self, text: str) -> bool:
        """Whether a reader can tell where this ends, in a sentence or a list."""
        uses_spaces = " " in self.gettext("{first} and {last}", first="", last="")
        separators = (self.gettext(", ") + self.gettext("; ")).strip()
        return uses_spaces and not any(
            each.isspace() or each in _NOT_IN_A_WORD or each in separators for each in text
        )

    def gettext(self, message: str, /, **fields: object) -> str:
        found = (each.gettext(message) for each in self._catalogues)
        return self._fill(_translation(found, message), message, fields)

    def pgettext(self, context: str, message: str) -> str:
        found = (each.pgettext(context, message) for each in self._catalogues)
        return _translation(found, message) or message

    def ngettext(self, one: str, many: str, count: int, /, **fields: object) -> str:
        found = (each.ngettext(one, many, count) for each in self._catalogues)
        english = one if count == 1 else many
        return self._fill(_translation(found, one, many), english, {"count": count, **fields})

    def listed(self, items: Iterable[object]) -> str:
        """``Ana``, ``Ana and Ben``, or ``Ana, Ben and Cem``."""
        *others, last = items
        if not others:
            return self.phrase(last)
        return self.gettext("{first} and {last}", first=self.series(others), last=last)

    def series(self, items: Iterable[object]) -> str:
        """``Ana, Ben, Cem``."""
        # Translators: what stands between the items of a list.
        return self.gettext(", ").join(map(self.phrase, items))

    def clauses(self, clauses: Iterable[str]) -> str:
        # Translators: what stands between two whole sentences on one line.
        return self.gettext("; ").join(clauses)

    def _fill(self, translation: str | None, english: str, fields: dict[str, object]) -> str:
        template = translation or english
        values = {key: self.phrase(value) for key, value in fields.items()}
        try:
            return template.format_map(values)
        except (LookupError, ValueError, AttributeError, TypeError):
            raise SetupError(
                f"the translation {template!r} must keep the fields in braces of {english!r}"
            ) from None


def _translation(found: Iterable[str], *english: str) -> str | None:
    """The first real one. For a message that it lacks, a catalogue has English or nothing."""
    return next((text for text in found if text and text not in english), None)


ENGLISH = Translator()
listed = ENGLISH.listed
