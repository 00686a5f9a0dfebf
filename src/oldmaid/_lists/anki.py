"""The header and the markup of the text files that Anki, the flashcard program, exports.

The header is lines of ``#key:value`` at the top of the file. The keys are those under "File
Headers" in Anki's manual: https://docs.ankiweb.net/importing/text-files.html
"""

import html
import re
from itertools import takewhile
from typing import NamedTuple

from .splitting import QUOTED_CELL

_SETTING_OR_COMMENT = re.compile("#(?:[a-zA-Z ]+:| )")
_COLUMN_KEYS = {"guid column", "notetype column", "deck column", "tags column"}
_KEYS = {"separator", "html", "columns", "notetype", "deck", "tags", *_COLUMN_KEYS}
_NAMED = {"tab": "\t", "semicolon": ";", "comma": ",", "space": " ", "pipe": "|", "colon": ":"}

# Each pattern stops at the next opening bracket, so that none takes quadratic time.
_HTML = (
    (r"<(?:rt|rp|style)\b[^<>]*+>[^<]*+", ""),  # Readings above kanji, and CSS.
    (r"<sup>([^<]\w*+[-+/][^<]++)", r"^(\1)"),  # A power must not read as a factor or a digit.
    (r"<sup>(?!(?:st|nd|rd|th|[eè](?:r|re|me)?)<)", "^"),  # The ending of 1st or 2e is no power.
    (r"</?(?:br|div|p|li|hr|t[dhr]|h\d)\b[^<>]*+>", " "),
    (r"<[/!a-z][^<>]*+>", ""),
)
_ANSWER = re.compile(r"""<hr id=["']?answer["']? ?/?>""", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};?")  # Python refuses a number of thousands of digits.
_SOUND = re.compile(r"\[sound:[^\[\]]*+\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*+)\}\}")  # A gap: {{c1::answer}} or {{c1::answer::hint}}.


class Header(NamedTuple):
    length: int  # In lines.
    separator: str | None
    is_html: bool
    other_columns: set[str]  # The numbers of those that hold no field of the note.

    def notes(self, text: str) -> str:
        """The text, with an empty line for each line of the header and each comment."""
        text = "\n".join([""] * self.length + text.split("\n")[self.length :])
        comment = "# .*" if "1" in self.other_columns else "#.*"  # A note's id may start with #.
        return re.sub(f"({QUOTED_CELL.pattern})|^{comment}", r"\1", text, flags=re.MULTILINE)

    def plain_row(self, row: list[str]) -> list[str]:
        """The words in each cell. A column such as the deck's name has none."""
        row = ["" if str(n) in self.other_columns else cell for n, cell in enumerate(row, 1)]
        # The back of an exported card repeats its front, above a rule.
        sides = [_ANSWER.split(cell, 1) for cell in row]
        if sum(map(bool, row)) == 1:
            return [self._plain_text(side) for each in sides for side in each]
        return [self._plain_text(each[-1]) for each in sides]

    def _plain_text(self, cell: str) -> str:
        if self.is_html and ("<" in cell or "&" in cell):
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
