"""The header and the markup of the text files that Anki, the flashcard program, exports.

The header is lines of ``#key:value`` at the top of the file. The keys are those under "File
Headers" in Anki's manual: https://docs.ankiweb.net/importing/text-files.html
"""

import html
import re
from itertools import takewhile
from typing import NamedTuple

_SETTING_OR_COMMENT = re.compile("#(?:[a-zA-Z ]+:| )")
_COLUMN_KEYS = {"guid column", "notetype column", "deck column", "tags column"}
_KEYS = {"separator", "html", "columns", "notetype", "deck", "tags", *_COLUMN_KEYS}
_NAMED = {"tab": "\t", "semicolon": ";", "comma": ",", "space": " ", "pipe": "|", "colon": ":"}

# Each pattern stops at the next opening bracket, so that none takes quadratic time.
_HTML = (
    (r"<(?:rt|rp|style)\b[^<>]*+>[^<]*+", ""),  # Readings above kanji, and CSS.
    (r"<sup>(?=[-\d])", "^"),  # Or a power would read as one number.
    (r"</?(?:br|div|p|li|hr|t[dhr]|h\d)\b[^<>]*+>", " "),
    (r"<[/!a-z][^<>]*+>", ""),
)
_ENTITY = re.compile(r"&#?\w{1,32};?")  # Python refuses a number of thousands of digits.
_SOUND = re.compile(r"\[sound:[^\[\]]*+\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*+)\}\}")  # A gap: {{c1::answer}} or {{c1::answer::hint}}.


class Header(NamedTuple):
    length: int  # In lines.
    separator: str | None
    is_html: bool
    other_columns: set[str]  # The numbers of those that hold no field of the note.

    def plain_text(self, column: int, cell: str) -> str:
        """The words in a cell. A column such as the deck's name has none."""
        if str(column) in self.other_columns:
            return ""
        if self.is_html:
            for pattern, replacement in _HTML:
                cell = re.sub(pattern, replacement, cell, flags=re.IGNORECASE)
            cell = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
        return _CLOZE.sub(lambda gap: gap[1].partition("::")[0], _SOUND.sub("", cell))


def read_header(text: str) -> Header | None:
    lines = list(takewhile(_SETTING_OR_COMMENT.match, text.split("\n")))
    parts = (line[1:].lower().partition(":") for line in lines)
    # A spreadsheet pads these lines with its separator, but a value may be that very character.
    settings = {key.strip(): value.strip(" \t;,") or value[:1] for key, _, value in parts}
    if not settings.keys() & _KEYS:
        return None
    named = settings.get("separator", "")
    separator = named if named in _NAMED.values() else _NAMED.get(named)
    other_columns = {settings[key] for key in settings.keys() & _COLUMN_KEYS}
    # Saved again by a spreadsheet, the file may have another separator than the one that it names.
    has_columns = other_columns or lines[0].endswith((";", ","))
    if has_columns and separator and separator not in text.split("\n", len(lines))[-1]:
        separator = None
    return Header(len(lines), separator, settings.get("html") == "true", other_columns)
