"""From a table of cells to pairs of faces, or to the refusal that names the row at fault."""

import unicodedata
from collections import defaultdict

from .._base.checks import MAX_DECOMPOSED, MAX_TEXT, check_text
from .._base.errors import SetupError
from .._base.text import visible_text, without_soft_hyphens
from .._words.list_refusals import list_refusal
from .splitting import Table

_INVISIBLE = " \ufeff\u200b\u200e\u200f\u2060"  # What pasting leaves around a word.

Cells = dict[int, str]  # By column, those that are not empty.


def pairs_in(
    table: Table, span: slice, columns: list[int] | None, most: int
) -> dict[int, tuple[str, ...]]:
    rows = {
        number: cells
        for number, row in enumerate(table[span], span.start + 1)
        if row and (cells := cells_in(row, columns))
    }
    if not rows and any(map(cells_in, filter(None, table))):
        raise list_refusal("list_nothing_chosen", count=len(table))
    if not rows:
        raise list_refusal("list_empty")
    if len(rows) > most:
        fitting = {"first_row": min(rows), "last_row": list(rows)[most - 1]}
        raise list_refusal("list_too_many_rows", count=len(rows), limit=most, **fitting)
    _refuse_single_faces(rows)
    used = columns or _columns_in_use(rows)
    pairs = {number: _pair(number, cells, used) for number, cells in rows.items()}
    # Nobody can see which rows spell a word with soft hyphens, so all take its longest spelling.
    faces = sorted((face for pair in pairs.values() for face in pair), key=len)
    longest = {without_soft_hyphens(face): face for face in faces}
    return {n: tuple(longest[without_soft_hyphens(face)] for face in pairs[n]) for n in pairs}


def cells_in(row: list[str], columns: list[int] | None = None) -> Cells:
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
        raise list_refusal("list_split_face", row=split[0], cells=sample(rows[split[0]]))
    if split and split[0] != (top := min(rows)):
        raise list_refusal("list_title", row=top, cells=sample(rows[top]), first_row=split[0])


def _columns_in_use(rows: dict[int, Cells]) -> list[int]:
    used: set[int] = set()
    for row, cells in rows.items():
        used |= cells.keys()
        if len(used) > 2:
            best, certain = _likely_columns(rows)
            details = {"row": row, "cells": sample(cells), "columns": best, "certain": certain}
            raise list_refusal("list_third_column", **details)
    return sorted(used)


def _likely_columns(rows: dict[int, Cells]) -> tuple[list[int], bool]:
    """Two columns, and whether they are plainly the pairs. If not, they are just the first two.

    Each other column must number the rows, have many gaps, or often repeat. Two columns of numbers
    may be parts of one sum, as in 3;4;12, where the first only seems to number the rows.
    """
    columns = defaultdict(list)
    for cells in rows.values():
        for column, face in cells.items():
            columns[column].append(face)
    numbers = {n for n, faces in columns.items() if faces[-1].strip("#().").isdecimal()}
    varied = {n for n, faces in columns.items() if 2 * len(set(faces)) > len(rows)}
    likely = varied - (numbers & {min(columns)})
    if len(likely) == 2 and len(numbers) < 2:
        return sorted(likely), True
    return sorted(columns)[:2], False


def _pair(row: int, cells: Cells, columns: list[int]) -> tuple[str, ...]:
    for column in columns:
        if column not in cells:
            raise list_refusal("list_missing_face", row=row, cells=sample(cells), column=column)
        if len(cells[column]) > MAX_TEXT:
            raise list_refusal("list_long_face", row=row, column=column, limit=MAX_TEXT)
        try:
            check_text(cells[column], "a face")
        except SetupError:
            raise list_refusal("list_control_character", row=row, column=column) from None
    return tuple(cells[column] for column in columns)


def sample(cells: Cells) -> dict[str, str]:
    """Enough of a row to know it by, as JSON."""
    return {str(column): cells[column][:MAX_TEXT] for column in list(cells)[:10]}
