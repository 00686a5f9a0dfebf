"""Finding what stands between the two faces of a row, or else each way to read the list.

Any mark can also be part of a face, so the first rows are split at each in turn. A tab on most rows
settles it. Otherwise a mark that is plainly inside a face gives way, and the one that splits the
most rows is taken, unless it is unsure or another does as well. With no mark, the rows are twins.
A question costs one click and a misread costs a lesson, so prefer a question to a special case.
"""

import re
from itertools import islice
from typing import NamedTuple

from .._base.errors import SetupError
from .._words.list_refusals import list_refusal
from .pairs import Cells, cells_in, sample
from .splitting import AS_SAVED, DASH, LABEL, PATTERNS, QUOTED_CELL, masked, split, unpadded

_ROWS, _WIDTH = 256, 2000  # How much of a list is looked at.

_USUAL = ("\t", ";", " = ", " - ", ",")
_RARER = ("=>", "->", *"→=:|\uff1d\uff1a\uff1b\uff0c、")  # Sure only if they are on every row.
# These are never sure. The last resorts are offered only if no other mark splits most rows.
_ODD = ("-->", "<->", "<=>", *"⇒↔➔➜≠~…،\u2013\u2014", "...", " / ", " > ", " _ ", "- ", " -", "  ")
_LAST_RESORTS = ("brackets", "-", "/", "space")
_IN_A_FACE = re.compile(
    rf"^(?:{LABEL}\s*+|\W)?\d++(?:,\d++)++\D*?(?=[\t;=:]|, |\s-|$)"  # A lone 1,000 or 2,5 kg.
    rf"|^{LABEL}(?:(?<=[、-])| *\t)"  # What follows a row's number.
    rf"|(?<=\d)(?:{DASH}| ?(?:->|[:|→、\u2013\uff0c\uff1a-\uff1d]) ?)(?=\d)"  # 7 - 3 or 9:30.
    r"|, (?=[-\u2013¨]\D)|(?<= )-(?=\w{1,3}\b)|<[a-z][^<>]*+>"  # An ending such as -n, or a tag.
)
_TIME = re.compile(r"\d\d?:\d\d")

# The ranks of readings, the likeliest first. The mark stands as a spreadsheet saves it, as people
# type it, as a comma between digits, or doubtfully; there is no mark; or it is inside a face.
_SAVED, _TYPED, _IN_DIGITS, _UNSURE, _TWINS, _INSIDE = range(6)

Lines = dict[int, str]  # By row.


class _Reading(NamedTuple):
    mark: str
    separator: str  # The mark, or the mark and a space.
    rows: dict[int, Cells]
    cut: dict[int, list[str]]  # The rows that it splits.
    rank: int

    def makes_pairs(self) -> bool:
        return 2 * sum(len(cells) == 2 for cells in self.cut.values()) >= len(self.cut)

    def splits_most(self) -> bool:
        return 2 * len(self.cut) > len(self.rows)

    def is_sure(self) -> bool:
        return self.rank == _SAVED or (self.rank < _UNSURE and self.splits_most())


def find_separator(text: str, span: slice) -> str:
    one_line_each = QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text).split("\n")
    numbered = enumerate(one_line_each[span], span.start + 1)
    lines = dict(islice(((n, line[:_WIDTH]) for n, line in numbered if unpadded(line)), _ROWS))
    if not lines:
        return "none"
    tabs = _ranked("\t", lines)
    if (tabs.is_sure() and tabs.splits_most()) or all(map(_TIME.fullmatch, lines.values())):
        return "\t"
    ranked = (_ranked(mark, lines) for mark in _USUAL + _RARER + _ODD)
    found = _distinct([e for e in ranked if e.splits_most() or (e.cut and e.rank < _INSIDE)])
    left = [each for each in found if not any(_gives_way(each, other) for other in found)]
    rivals = [each for each in left if all(_does_as_well(each, other) for other in left)]
    if len(rivals) == 1 and (best := rivals[0]).is_sure():
        if best.rank == _SAVED or not _may_have_title(best, lines):
            return best.separator
        raise _question([best._replace(cut=dict([*best.cut.items()][1:])), best], min(lines))
    if not any(each.mark in _USUAL and each.is_sure() and each.splits_most() for each in rivals):
        rivals += _twins(lines)
    if not any(each.rank < _TWINS and each.splits_most() for each in rivals):
        others = [e for mark in _LAST_RESORTS if (e := _read(mark, lines, _INSIDE)).splits_most()]
        rivals += [each for each in others if each.makes_pairs()] or ([] if found else others)
    if len(offered := _distinct(rivals)) > 1:
        raise _question(offered, max(lines, key=lambda row: sum(row in e.cut for e in offered)))
    return offered[0].separator


def _read(separator: str, lines: Lines, rank: int = _TWINS) -> _Reading:
    try:
        table = split("\n".join(lines.values()), separator)
    except SetupError:  # An open quotation mark, which is refused if this separator is taken.
        table = [line.split(separator) for line in lines.values()]
    rows = dict(zip(lines, map(cells_in, table), strict=False))
    cut = {number: list(cells.values()) for number, cells in rows.items() if len(cells) > 1}
    return _Reading(separator, separator, rows, cut, rank)


def _ranked(mark: str, lines: Lines) -> _Reading:
    """The rows split at a mark, ranked by how it stands in most of them."""
    pattern = PATTERNS.get(mark, re.escape(mark))
    if mark not in _USUAL:  # It must not be part of a longer mark, as -> is of -->.
        before, after = (r"\s<=-", r"\s>-") if " " in mark else ("<=-", ">")
        pattern = f"(?<![{before}]){pattern}(?![{after}])"
    lines = lines if re.search(pattern, "\n".join(lines.values())) else {}
    # Quotation marks around a whole row hide only a spreadsheet's own marks.
    whole = (line.strip(" \t;,") if mark in AS_SAVED else unpadded(line) for line in lines.values())
    loose = [_IN_A_FACE.sub("x", line) for line in whole]
    outside = list(map(masked, loose))
    plain, bare, spaced = (
        sum(bool(re.search(each, line)) for line in outside)
        for each in (pattern, AS_SAVED.get(mark, pattern + "(?! )"), pattern + " ")
    )
    reading = _read(mark, lines)
    if len(mark) == 1 and spaced and not bare and not any(map(QUOTED_CELL.search, lines.values())):
        wider = _read(mark + " ", lines)._replace(mark=mark)  # This leaves 1,000 and 9:30 whole.
        if wider.cut != reading.cut and wider.cut.keys() == reading.cut.keys():
            reading = wider
    if plain < (half := len(reading.cut) / 2):
        # A spreadsheet knows nothing of brackets, so its separator may seem to be inside some.
        may_be_saved = mark in AS_SAVED and re.search(AS_SAVED[mark], "\n".join(loose))
        return reading._replace(rank=_UNSURE if may_be_saved else _INSIDE)
    padded = {",": "[^;]+;+", ";": "[^,]+,+"}.get(mark)  # As one column of a wider spreadsheet is.
    if padded and all(re.fullmatch(padded, line) for line in lines.values()):
        return reading._replace(rank=_UNSURE)
    if mark in AS_SAVED and bare >= half:
        return reading._replace(rank=_SAVED)
    if mark == "," and spaced < half:  # It is between digits, as in 3 × 4,12 or else 0,5 × 2.
        is_a_number = all(cells[0].isdecimal() for cells in reading.cut.values())
        return reading._replace(rank=_UNSURE if is_a_number else _IN_DIGITS)
    is_sure = mark in _USUAL or (mark in _RARER and plain == len(reading.cut) == len(lines))
    return reading._replace(rank=_TYPED if is_sure else _UNSURE)


def _twins(lines: Lines) -> list[_Reading]:
    """The rows as they stand and, if that differs, without their numbers or bullets."""
    tidy, whole = _read("none", lines), _read("\t", lines)
    if any(line != line.strip(";,") for line in lines.values()):
        return [tidy]
    return [tidy] if tidy.rows == whole.rows else [tidy, whole]


def _distinct(readings: list[_Reading]) -> list[_Reading]:
    """The likeliest first, and without any that only repeats some of an earlier one's cuts."""
    kept: list[_Reading] = []
    for each in sorted(readings, key=lambda each: (each.rank, -each.makes_pairs(), -len(each.cut))):
        if not each.cut or not any(each.cut.items() <= other.cut.items() for other in kept):
            kept.append(each)
    return kept


def _gives_way(one: _Reading, other: _Reading) -> bool:
    if other.rank > _TYPED or len(other.cut) < len(one.cut) - 1 or one.rank == _SAVED:
        return False
    if one.mark == "\t":  # A word processor puts one after each row's number.
        keeps_labels = all(re.match(LABEL, cells[0]) for cells in other.cut.values())
        return one.rank == _INSIDE and other.mark not in AS_SAVED and not keeps_labels
    if one.mark in _USUAL and other.mark not in _USUAL:
        return False
    if one.rank == _INSIDE or (one.mark in AS_SAVED and other.rank == _SAVED):
        return True
    # The commas of "go, went, gone - gehen" give way, but the dashes of "1 - a - b, c" do not.
    return one.rank != _IN_DIGITS and other.makes_pairs() > one.makes_pairs() and other.mark != ","


def _does_as_well(one: _Reading, other: _Reading) -> bool:
    """One row fewer may be a title or a missing answer, though many an answer has a comma."""
    if len(one.cut) != len(other.cut) - 1:
        return len(one.cut) >= len(other.cut)
    if one.mark in AS_SAVED and one.rank == _TYPED:
        return len(one.cut) > 1 and min(one.cut) > min(other.cut)
    return len(one.cut) > 1 or other.rank != _SAVED


def _may_have_title(reading: _Reading, lines: Lines) -> bool:
    """Whether the first row alone has no label, or alone is numbered as in "Unit 2 - Zoo"."""
    top, *rest = lines
    labelled = [number for number, line in lines.items() if re.match(LABEL, line.strip())]
    numbered = [n for n, cells in reading.cut.items() if re.fullmatch(r"\D+ \d+\w?", cells[0])]
    return len(rest) > 1 and top in reading.cut and (labelled == rest or numbered == [top])


def _question(readings: list[_Reading], row: int) -> SetupError:
    described = []
    for each in readings:
        top, start = min(each.rows), min(each.cut or each.rows)
        cells = sample(each.rows.get(max(row, start), {}))
        options = {"separator": each.separator, "first_row": start if start > top else None}
        described.append(options | {"twins": not each.cut, "cells": cells})
    return list_refusal("list_ambiguous", row=row, readings=described)
