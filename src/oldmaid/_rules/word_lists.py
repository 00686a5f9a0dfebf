"""Reading pairs of faces from text that a spreadsheet saved or copied.

Rows and columns count from 1, as a spreadsheet's do. Whatever could be read in two ways is refused,
with its row and the way out.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

from .._base.checks import MAX_TEXT, check_int, check_list, check_text, show
from .._base.errors import SetupError
from .._base.text import counted, visible_text
from .._words.translator import listed

MAX_CHARACTERS = 2_000_000
# Normalising takes quadratic time, so a cell that could never shrink to a face is left as it is.
_LONGEST_CELL = 4 * MAX_TEXT

_NAMED_SEPARATOR = re.compile('"?sep=([\t;,])"?[\t;,]*\r?\n')  # A line that Excel obeys and hides.
_INVISIBLE = " \ufeff\u200b\u200e\u200f\u2060"  # What pasting leaves around a word.

Cells = dict[int, str]  # By column, those that are not empty.


def read_pairs(
    text: object, first_row: int, last_row: int | None, columns: Sequence[int] | None, most: int
) -> dict[int, tuple[str, ...]]:
    """By row, the two faces of a pair, or its one face if the list has a single column."""
    if not isinstance(text, str):
        raise SetupError(f"a word list must be text, not {show(text)}; read the file first")
    if len(text) > MAX_CHARACTERS:
        raise SetupError(f"the list has {len(text)} characters, and the limit is {MAX_CHARACTERS}")
    first = check_int(first_row, "first_row", 1)
    last = len(text) if last_row is None else check_int(last_row, "last_row", first)
    chosen = None if columns is None else _check_columns(columns)

    every_row = _rows(text.lstrip("\ufeff"))
    rows = {}
    for number, row in enumerate(every_row[first - 1 : last], first):
        cells = {n: face for n, cell in enumerate(row, 1) if (face := _face(cell))}
        if cells := {n: face for n, face in cells.items() if chosen is None or n in chosen}:
            rows[number] = cells
    if not rows:
        if (first, last_row, chosen) == (1, None, None):
            raise SetupError("the list is empty")
        size = counted(len(every_row), "row")
        raise SetupError(f"the list has no words in those rows and columns; it has {size}")
    if len(rows) > most:
        raise SetupError(
            f"the list has {len(rows)} rows of words, and a deck holds at most {most} pairs; "
            "choose some with first_row= and last_row="
        )
    _refuse_title(rows)
    used = chosen or _columns_in_use(rows)
    return {number: _pair(number, cells, used) for number, cells in rows.items()}


def _check_columns(columns: Sequence[int]) -> list[int]:
    numbers = [check_int(each, "a column", 1) for each in check_list(columns, "columns", 99)]
    if len(numbers) not in (1, 2) or len(set(numbers)) < len(numbers):
        raise SetupError(
            f"columns must be two different numbers, or one for twins, not {show(columns)}"
        )
    return numbers


def _rows(text: str) -> list[list[str]]:
    if named := _NAMED_SEPARATOR.match(text):
        text, separator = text[named.end() :], named[1]
    else:
        separator = _separator(text)
    # The reader allows spaces before a quoted cell, but not after one. An odd number of quotation
    # marks ends a cell, and an even number is part of it.
    trimmed = re.sub(f'(?<!")("(?:"")*) +(?=[{separator}\r\n]|$)', r"\1", text)
    file = io.StringIO(trimmed, newline="")
    rows: list[list[str]] = []
    try:
        for row in csv.reader(file, delimiter=separator, strict=True, skipinitialspace=True):
            rows.append(row)
    except csv.Error as error:
        if separator == "\t":  # Copied cells keep their quotation marks just as they were typed.
            return [line.split("\t") for line in re.split("\r\n|\r|\n", text)]
        if "field limit" in str(error):
            raise SetupError(
                f'row {len(rows) + 1} has a cell that is far too long, or a " that is never closed'
            ) from None
        raise SetupError(
            f'row {len(rows) + 1} has a cell that starts with " and does not end with one; '
            'put the whole cell in quotation marks, and write each one inside it as ""'
        ) from None
    return rows


def _separator(text: str) -> str:
    """A tab is never part of a face, but a semicolon or a comma may be.

    Of those two, take one that splits most of the rows. A spreadsheet puts no space after it, and
    a person who writes "die Frage, -n" does, so rows that have such a space count only after that.
    """
    unquoted = re.sub(r'(^|[\t;,]) *"(?:[^"]|"")*"', r"\1x", text, flags=re.MULTILINE)
    lines = [line.strip(" ") for line in unquoted.splitlines() if line.strip()]
    if any("\t" in line.strip() for line in lines):
        return "\t"
    for separator, pattern in ((";", ";(?! )"), (",", ",(?! )"), (";", ";"), (",", ",")):
        if 2 * sum(bool(re.search(pattern, line)) for line in lines) > len(lines):
            return separator
    return max("\t;,", key=lambda separator: sum(separator in line for line in lines))


def _face(cell: str) -> str:
    """A cell on one line, with single spaces, and with accents written in one way."""
    face = " ".join(cell.split()).strip(_INVISIBLE)
    if len(face) > _LONGEST_CELL:
        return face
    return unicodedata.normalize("NFC", face) if visible_text(face) else ""


def _refuse_title(rows: dict[int, Cells]) -> None:
    """Rows of one cell may be a title if they come before all the pairs."""
    top = min(rows)
    start = next((number for number, cells in rows.items() if len(cells) > 1), top)
    if start != top:
        [face] = rows[top].values()
        raise SetupError(
            f"row {top} has only {show(face)}, and row {start} has {_shown(rows[start])}; "
            f"if it is a title, start below it with first_row={start}, and otherwise add its "
            "answer; if each row is one face, put those that hold a , or a ; in quotation marks"
        )


def _columns_in_use(rows: dict[int, Cells]) -> list[int]:
    used: list[int] = []
    for number, cells in rows.items():
        used += [column for column in cells if column not in used]
        if len(used) > 2:
            # A list whose rows are numbered has its words after the numbers.
            is_numbered = rows[max(rows)].get(used[0], "").rstrip(".").isdecimal()
            one, other = used[1:3] if is_numbered else used[:2]
            raise SetupError(
                f"row {number} has a third column: {_shown(cells)}; choose two, as with "
                f"columns=({one}, {other}), or put a face that holds a , or a ; in "
                "quotation marks"
            )
    return sorted(used)


def _pair(number: int, cells: Cells, columns: list[int]) -> tuple[str, ...]:
    for column in columns:
        if column not in cells:
            raise SetupError(
                f"row {number} has {_shown(cells)}, but nothing in column {column}; fill that in, "
                "delete the row, or leave it out with first_row= and last_row="
            )
        check_text(cells[column], f"the face in row {number}, column {column}")
    return tuple(cells[column] for column in columns)


def _shown(cells: Cells) -> str:
    return listed(map(show, list(cells.values())[:4]))
