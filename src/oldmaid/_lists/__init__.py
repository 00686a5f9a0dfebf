"""Reading pairs of faces from a list that a spreadsheet saved, Anki exported or a person typed.

1. A header settles the separator: Excel's ``sep=;``, the rule of a Markdown table, or `anki`'s.
2. If nothing names it, `separators` finds it, or refuses the list with each way to read it.
3. `splitting` cuts the rows into cells, and takes off a typed list's numbers, bullets and emphasis.
4. `pairs` checks that the chosen rows fill the same one or two columns.

Rows and columns count from 1, as a spreadsheet's do. A list may be megabytes long, so no step may
take quadratic time.
"""

import re

from .._words.list_refusals import list_refusal
from . import anki
from .pairs import pairs_in
from .separators import find_separator
from .splitting import MARKDOWN_RULE, Table, split

MAX_CHARACTERS = 2_000_000
_MARKDOWN_HEADINGS = re.compile(rf"^(?=.*\|).*\n(?={MARKDOWN_RULE.pattern})", re.MULTILINE)


def read_pairs(
    text: str, span: slice, columns: list[int] | None, separator: str | None, most: int
) -> dict[int, tuple[str, ...]]:
    """By row, the two faces of a pair, or its one face if the list has a single column."""
    if len(text) > MAX_CHARACTERS:
        raise list_refusal("list_too_long", limit=MAX_CHARACTERS)
    text = re.sub("\r\n?", "\n", text.lstrip("\ufeff")).rstrip("\n")
    text, separator = _below_header(text, separator)
    if header := anki.read_header(text):
        text, separator = header.notes(text), separator or header.separator
    table = split(text, separator, span) if separator else _split_unaided(text, span)
    return pairs_in(list(map(header.plain_row, table)) if header else table, span, columns, most)


def _below_header(text: str, separator: str | None) -> tuple[str, str | None]:
    if hidden := re.match('"?sep=([\t;,])"?[\t;,]*\n', text):  # Excel does not count it as a row.
        return text[hidden.end() :], separator or hidden[1]
    if (named := re.match('"?sep=(.)"?(?=\n)', text)) and separator in (None, named[1]):
        return text[named.end() :], named[1]
    headings = None if separator else _MARKDOWN_HEADINGS.search(text)
    if headings and "|" not in (above := text[: headings.start()]):
        return above + "\n" + text[headings.end() :], "|"
    return text, separator


def _split_unaided(text: str, span: slice) -> Table:
    separator = find_separator(text, span)
    table = split(text, separator, span)
    # A person may type more tabs to line answers up. A spreadsheet's rows are of one width.
    if separator == "\t" and "\t\n" not in text:
        rows = [row for row in table[span] if len(row) > 1]
        if len(set(map(len, rows))) > 1 and max(sum(map(bool, row)) for row in rows) == 2:
            return [list(filter(None, row)) for row in table]
    return table
