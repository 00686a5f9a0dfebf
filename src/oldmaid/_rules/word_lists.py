"""Reading pairs of faces from a list that a spreadsheet saved, Anki exported or a person typed.

1. A header is obeyed: Excel's ``sep=;``, or Anki's lines such as ``#separator:tab``.
2. If nothing names the separator, each row votes for the one that it suggests. Any of them can also
   be part of a face, as in ``0,5; 1/2`` or ``7 - 3 = 4``, so a row may suggest two. A list is
   refused if that leaves a tie, or if the winner fails on a row and another would split them all.
3. The rows are split into cells, and a typed list loses its labels: its numbers or bullets.
4. The chosen rows must fill the same one or two columns.

Rows and columns count from 1, as a spreadsheet's do. The codes and details of the refusals are
promised to users. A list may be megabytes long, so no step may take quadratic time.
"""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise
from typing import Any

from .._base.checks import MAX_DECOMPOSED, MAX_TEXT, check_text, show
from .._base.errors import SetupError
from .._base.text import visible_text, without_soft_hyphens
from .._words.translator import listed
from . import anki

MAX_CHARACTERS = 2_000_000
_INVISIBLE = " \ufeff\u200b\u200e\u200f\u2060"  # What pasting leaves around a word.
_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
_NUMBER = r"\(?(\d{1,6})(?:\)|\.?-(?=\s\D)|\.(?!\d))"  # 1. or 1) or 1-, but not 1.5.
_BULLET = r"[•◦▪\uf0b7]|[-*\u2013](?!\S|\s\d)"  # Word's own is U+F0B7.
_LABEL = re.compile(rf"(?:{_NUMBER}|{_BULLET})[\s;,]*")

# The marks of a typed list. They are one candidate in the vote, as a list may use both.
_DASH = r"\s(?:--?|[\u2010-\u2015])\s"  # Editors turn some hyphens into longer dashes.
_MARKS = {" = ": r"\s=\s", " - ": _DASH}
_MARK, _TYPED = re.compile("|".join(_MARKS.values())), "either mark"
# Each candidate, where it cannot be part of a number or a sum, such as 0,5 or 7 - 3.
_PLAIN = {
    "\t": re.compile("\t"),
    ";": re.compile(";"),
    _TYPED: re.compile(rf"\s=\s|(?<!\d){_DASH}|{_DASH}(?!\d)"),
    ",": re.compile(r"(?<!\d),|,(?!\d)"),
}
# A spreadsheet puts no space after a separator, and a person who writes "die Frage, -n" does.
_SAVED = {
    "\t": _PLAIN["\t"],
    ";": re.compile(";(?! )"),
    ",": re.compile(r"(?<!\d),(?! )|,(?![ \d])"),
}
# What else people type between two faces, but could as well be part of one.
_DOUBTFUL = ("=>", " -> ", *"=→|:\uff1d\uff1a\uff0c\uff1b、\u2013\u2014", "- ", " -", "  ")

_FOR_TWINS = "; if each row is one face, take out any tab and pass separator='\\t'"
_MESSAGES = {
    "list_too_long": "the list is too long: the limit is {limit} characters",
    "list_empty": "the list is empty",
    "list_nothing_chosen": "those rows and columns have no words; the list ends at row {count}",
    "list_too_many_rows": "the list has {count} rows of words, and a deck holds at most {limit} "
    "pairs; choose some, as with first_row={first_row}, last_row={last_row}",
    "list_ambiguous": "row {row} can be read in two ways: {readings}; pass the one that you mean",
    "list_open_quote": 'row {row} has a cell that starts with " and does not end with one, or is '
    'far too long; put the whole cell in quotation marks, and write each one inside it as ""',
    "list_title": "row {row} has only {cells}; if it is a title, start below it with "
    "first_row={first_row}, and otherwise add its answer, with the others' separator and spaces"
    + _FOR_TWINS,
    "list_split_face": "row {row} has {cells}, but most rows have one face; add their answers"
    + _FOR_TWINS,
    "list_third_column": "row {row} has a third column: {cells}; choose two, as with "
    "columns=({columns[0]}, {columns[1]}), or if a face was cut in two, take out what cut it",
    "list_missing_face": "row {row} has {cells}, but nothing in column {column}; fill that in, "
    "with the other rows' separator and spaces, or leave the row out with first_row= and last_row="
    + _FOR_TWINS,
    "list_long_face": "the face in row {row}, column {column} has more than {limit} characters",
    "list_control_character": "the face in row {row}, column {column} holds a control character",
}

Table = list[list[str]]
Cells = dict[int, str]  # By column, those that are not empty.


def read_pairs(
    text: str, span: slice, columns: list[int] | None, separator: str | None, most: int
) -> dict[int, tuple[str, ...]]:
    """By row, the two faces of a pair, or its one face if the list has a single column."""
    if len(text) > MAX_CHARACTERS:
        raise _refusal("list_too_long", limit=MAX_CHARACTERS)
    table = _read_table(text, span, separator)
    rows = {
        number: cells
        for number, row in enumerate(table[span], span.start + 1)
        if row and (cells := _cells(row, columns))
    }
    if not rows and any(map(_cells, filter(None, table))):
        raise _refusal("list_nothing_chosen", count=len(table))
    if not rows:
        raise _refusal("list_empty")
    if len(rows) > most:
        fitting = {"first_row": min(rows), "last_row": list(rows)[most - 1]}
        raise _refusal("list_too_many_rows", count=len(rows), limit=most, **fitting)
    _refuse_single_faces(rows)
    used = columns or _columns_in_use(rows)
    pairs = {number: _pair(number, cells, used) for number, cells in rows.items()}
    # Nobody can see which rows spell a word with soft hyphens, so all take its longest spelling.
    faces = sorted((face for pair in pairs.values() for face in pair), key=len)
    longest = {without_soft_hyphens(face): face for face in faces}
    return {n: tuple(longest[without_soft_hyphens(face)] for face in pairs[n]) for n in pairs}


def _read_table(text: str, span: slice, separator: str | None) -> Table:
    text = re.sub("\r\n?", "\n", text.lstrip("\ufeff")).rstrip("\n")
    if hidden := re.match('"?sep=([\t;,])"?[\t;,]*\n', text):  # Excel does not count it as a row.
        text, separator = text[hidden.end() :], separator or hidden[1]
    if header := anki.read_header(text):
        text = "\n".join([""] * header.length + text.split("\n")[header.length :])
        separator = separator or header.separator
    table = _split(text, separator) if separator else _split_by_vote(text, span)
    if header:
        return [[header.plain_text(*each) for each in enumerate(row, 1)] for row in table]
    return table


def _split_by_vote(text: str, span: slice) -> Table:
    winner = _vote(text, span)
    separator = "\t" if winner == _TYPED else winner
    table = _split(text, separator)
    words = [[cell for cell in row if cell and not _LABEL.fullmatch(cell)] for row in table[span]]
    most = max(map(len, words), default=0)
    if winner != _TYPED and most > 1:
        # A person may type more tabs to line answers up. A spreadsheet's rows are of one width.
        widths = {len(row) for row in table[span] if len(row) > 1}
        is_lined_up = separator == "\t" and most == 2 and len(widths) > 1 and "\t\n" not in text
        return [list(filter(None, row)) for row in table] if is_lined_up else table
    # Even one column of a spreadsheet may hold a typed list.
    lines = {index: " ".join(row).strip() for index, row in enumerate(words, span.start) if row}
    if marks := _marks_in_use(set(lines.values())):
        return _split(text, *marks)
    for other in _DOUBTFUL:
        in_a_face = re.compile(rf"\d ?(?!=){re.escape(other)} ?\d|, -")  # 9:30, or "Frage, -n".
        if lines and all(other in in_a_face.sub("", line)[1:-1] for line in lines.values()):
            raise _ambiguity(text, min(lines), other, separator)
    return table


def _vote(text: str, span: slice) -> str:
    lines = re.sub(f"(^|[\t;,]) *{_QUOTED.pattern}", r"\1x", text, flags=re.MULTILINE).split("\n")
    has_tabs = any("\t" in line.strip() for line in lines)  # Those at a line's ends prove nothing.
    lines = [line.strip(" " if has_tabs else None) for line in lines]
    chosen = {n: line for n, line in enumerate(lines[span], span.start) if line.strip("\t;, ")}
    votes = Counter(each for line in lines if line for each in _suggested(line))
    fitting = [each for each in _PLAIN if all(map(_PLAIN[each].search, chosen.values()))]
    winner, second, *_ = sorted(_PLAIN, key=lambda each: (-votes[each], each not in fitting))
    for index, line in chosen.items():
        if votes[winner] == votes[second] > 0 and {winner, second} == _suggested(line):
            raise _ambiguity(text, index, winner, second)
        if fitting and not (_MARK.search(line) if winner == _TYPED else winner in line):
            raise _ambiguity(text, index, winner, fitting[0])
    is_spaced = winner == "," and all(", " in line for line in chosen.values())
    return ", " if is_spaced and re.search(r"\d,\d", "\n".join(chosen.values())) else winner


def _suggested(line: str) -> set[str]:
    if is_typed := _PLAIN[_TYPED].search(line):
        line = line.rstrip(";,")  # Some people end each row with one.
    for separator, as_saved in _SAVED.items():
        if as_saved.search(line):
            return {separator}
    punctuation = {";"} if ";" in line else {","} if "," in line else set()
    if not _MARK.search(line) or (re.search(";|, ", line) and not is_typed):
        return punctuation  # Any dash is a minus or a range, as in "1914 - 1918, the Great War".
    # Beside a single mark, a comma before a word only parts two meanings: "owl - Eule, Kauz".
    is_single = " = " in line or len(_MARK.findall(line)) == 1
    return {_TYPED} if is_single and not re.search(r";|, ?\d", line) else {_TYPED} | punctuation


def _marks_in_use(lines: set[str]) -> list[str]:
    """What splits the rows of a typed list. Nothing does if they are twins, such as sums."""
    equals, dashes = (set(filter(re.compile(mark).search, lines)) for mark in _MARKS.values())
    plain = set(filter(_PLAIN[_TYPED].search, lines))
    are_sums = not plain and any(map(re.compile(r"\d+ ?[+×x*·:/÷] ?\d+").fullmatch, lines))
    if are_sums or 2 * len(equals | dashes) < len(lines):
        return []
    if dashes <= plain and not dashes & equals:
        return list(_MARKS)
    return [" = " if len(equals) >= len(dashes - equals) else " - "]


def _split(text: str, *separators: str) -> Table:
    """A single character splits as in CSV. Anything longer is for a typed list."""
    if len(separator := "".join(separators)) == 1 and separator != '"':
        table = _read_csv(text, separator)
        is_saved = separator in _SAVED and _SAVED[separator].search(text)
        return table if is_saved else _without_labels(table)
    patterns = _MARKS | {"  ": " {2,}"}
    mark = re.compile("|".join(patterns.get(each, re.escape(each)) for each in separators))
    # A spreadsheet that holds such a list may add separators and quotation marks to its rows.
    lines = (line.strip(" \t;,") for line in text.split("\n"))
    lines = (each[1:-1].replace('""', '"') if _QUOTED.fullmatch(each) else each for each in lines)
    return _without_labels([mark.split(line) if line else [] for line in lines])


def _read_csv(text: str, separator: str) -> Table:
    # The reader allows spaces before a quoted cell, but not after one. An odd number of quotation
    # marks ends a cell, and an even number is part of it.
    file = io.StringIO(re.sub(f'(?<!")("(?:"")*+) +(?=[{re.escape(separator)}\n]|$)', r"\1", text))
    table: Table = []
    try:
        for row in csv.reader(file, delimiter=separator, strict=True, skipinitialspace=True):
            table.append(row)
    except csv.Error:
        if separator in ";," and '"' in text and re.search(f"{separator}(?! )", text):
            raise _refusal("list_open_quote", row=len(table) + 1) from None
        # Copied cells and typed rows keep their quotation marks just as they were typed.
        return [line.split(separator) for line in text.split("\n")]
    return table


def _without_labels(table: Table) -> Table:
    """Take off bullets, or numbers that are in order. Those of "1. Fall" and "2. Fall" stay."""
    pairs = [row for row in table if len(row) > 1]
    labelled = [(row, label) for row in pairs if (label := _LABEL.match(row[0]))]
    numbers = [int(label[1]) for _, label in labelled if label[1]]
    are_in_order = 2 * sum(after == before + 1 for before, after in pairwise(numbers)) >= len(pairs)
    are_bullets = numbers in ([], [1]) and len(labelled) == len(pairs)
    faces = [row[0][label.end() :] for row, label in labelled]
    if (are_in_order or are_bullets) and all(faces) and len(set(faces)) >= min(2, len(faces)):
        for (row, _), face in zip(labelled, faces, strict=True):
            row[0] = face
    return table


def _cells(row: list[str], columns: list[int] | None = None) -> Cells:
    wanted = ((n, cell) for n, cell in enumerate(row, 1) if cell and (not columns or n in columns))
    return {column: face for column, cell in wanted if (face := _face(cell))}


def _face(cell: str) -> str:
    """A cell on one line, with single spaces, and with accents written in one way."""
    face = " ".join(cell.split()).strip(_INVISIBLE)
    if len(face) > MAX_DECOMPOSED:  # Too long even with its accents joined, and slow to normalise.
        return face
    return unicodedata.normalize("NFC", face) if visible_text(face) else ""


def _refuse_single_faces(rows: dict[int, Cells]) -> None:
    """Rows of one cell may be a title if they come before the pairs, unless they are the list."""
    split = [number for number, cells in rows.items() if len(cells) > 1]
    ends_in_pairs = len(split) > 1 and split == list(rows)[-len(split) :]
    if split and 2 * len(split) < len(rows) and not ends_in_pairs:
        raise _refusal("list_split_face", row=split[0], cells=_sample(rows[split[0]]))
    if split and split[0] != (top := min(rows)):
        raise _refusal("list_title", row=top, cells=_sample(rows[top]), first_row=split[0])


def _columns_in_use(rows: dict[int, Cells]) -> list[int]:
    used: set[int] = set()
    for row, cells in rows.items():
        used |= cells.keys()
        if len(used) > 2:
            raise _refusal("list_third_column", row=row, cells=_sample(cells), columns=_best(rows))
    return sorted(used)


def _best(rows: dict[int, Cells]) -> list[int]:
    """The first two columns that do not number the rows, have few gaps, and seldom repeat."""
    columns = defaultdict(list)
    for cells in rows.values():
        for column, face in cells.items():
            columns[column].append(face)
    leftmost = min(columns)

    def flaws(column: int) -> tuple[bool, bool, bool, int]:
        faces, half = columns[column], len(rows) / 2
        is_numbering = column == leftmost and faces[-1].strip("#().").isdecimal()
        return len(faces) <= half, is_numbering, len(set(faces)) <= half, column

    return sorted(sorted(columns, key=flaws)[:2])


def _pair(row: int, cells: Cells, columns: list[int]) -> tuple[str, ...]:
    for column in columns:
        if column not in cells:
            raise _refusal("list_missing_face", row=row, cells=_sample(cells), column=column)
        if len(cells[column]) > MAX_TEXT:
            raise _refusal("list_long_face", row=row, column=column, limit=MAX_TEXT)
        try:
            check_text(cells[column], "a face")
        except SetupError:
            raise _refusal("list_control_character", row=row, column=column) from None
    return tuple(cells[column] for column in columns)


def _ambiguity(text: str, index: int, *candidates: str) -> SetupError:
    mark = " = " if " = " in text else " - "
    readings = []
    for separator in (mark if each == _TYPED else each for each in candidates):
        table = _split(text, separator)  # Its quoting may leave it with fewer rows.
        cells = _cells(table[min(index, len(table) - 1)])
        readings.append({"separator": separator, "cells": _sample(cells)})
    return _refusal("list_ambiguous", row=index + 1, readings=readings)


def _sample(cells: Cells) -> dict[str, str]:
    """Enough of a row to know it by, as JSON."""
    return {str(column): cells[column][:MAX_TEXT] for column in list(cells)[:10]}


def _refusal(code: str, **details: Any) -> SetupError:
    def shown(about: dict[str, Any]) -> str:
        return listed(map(show, about.get("cells", {}).values() or [""]))

    readings = ", or ".join(
        f"{shown(reading)} with separator={reading['separator']!r}"
        for reading in details.get("readings", ())
    )
    words = details | {"cells": shown(details), "readings": readings}
    error = SetupError(_MESSAGES[code].format_map(words))
    error.code, error.details = code, details
    return error
