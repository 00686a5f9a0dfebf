"""Cutting a list into rows and cells, once its separator is known.

A single character splits as in CSV. Anything longer is for a typed list, and stands for itself,
unless it is one of `PATTERNS`. People keep lists with their separator, in links and commands, so
each must go on cutting where it does.
"""

import csv
import io
import re
from itertools import pairwise

from .._words.list_refusals import list_refusal

Table = list[list[str]]

_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
QUOTED_CELL = re.compile(rf"(?:^|[\t;,]) *+{_QUOTED.pattern}(?= *+(?:[\t;,]|$))", re.MULTILINE)
DASH = r"\s(?:--?|[\u2010-\u2015])\s"  # Editors turn some hyphens into longer dashes.
MARKDOWN_RULE = re.compile(r"^(?=.*\|)(?=.*-)[ \t|:-]++$", re.MULTILINE)
# A spreadsheet puts no space after a separator, and a person who writes "die Frage, -n" does.
AS_SAVED = {"\t": "\t", ";": ";(?! )", ",": r"(?<!\d),(?! )|,(?![ \d])"}

# 1. or 1) or 1-, but not 1.5 or 1-x.
_NUMBER = r"\(?(\d{1,6})(?:[)\uff09、]|\.?-(?=\s\D|[^\W\d]{2})|[.\uff0e](?!\d))"
_LETTER = r"\(?([a-z])[.)](?=\s)"
_BULLET = r"[•◦▪●○■□☐・①-⑳\uf0b7]|[-*\u2013](?!\S)"  # Word's own is U+F0B7.
LABEL = f"(?:{_NUMBER}|{_LETTER}|{_BULLET})"
_LABELLED = re.compile(rf"{LABEL}[\s;,]*")
_EMPHASIS = re.compile(r"(?<![\w*`])(\*{1,3}+|`)(?!\s)([^*`\n]++)(?<!\s)\1(?![\w*`])")

_OPEN, _CLOSE = r"(\[\uff08", r")\]\uff09"
_IN_BRACKETS = rf"[{_OPEN}]((?:[^{_OPEN}{_CLOSE}]++|\([^()]*+\))*+)[{_CLOSE}]"
_ENCLOSED = re.compile(rf'{_IN_BRACKETS}|"[^"]*+"|[“„«「][^“”„«»「」]*+[”“»」]')
_LATIN, _OTHER = r"[A-Za-z\xc0-\u024f]", r"[\u0370-\u1dff\u2e80-\ud7ff]"
_NEW_SCRIPT = rf"(?<={_LATIN})\s++(?={_OTHER})|(?<={_OTHER})\s*+(?={_LATIN})"
PATTERNS = {" - ": DASH, " = ": r"\s=\s", "  ": " {2,}", "...": r"(?<!\.)\.{3,}+"}
PATTERNS |= {"space": r"\s+", "brackets": _IN_BRACKETS + "$", "none": "\n"}


def split(text: str, separator: str, span: slice = slice(None)) -> Table:
    if separator in AS_SAVED and re.search(AS_SAVED[separator], text):
        return _read_csv(text, separator)
    if separator not in AS_SAVED and not {*separator} & {*"*`"}:
        text = _EMPHASIS.sub(r"\2", MARKDOWN_RULE.sub("", text) if "|" in separator else text)
    if len(separator) == 1 and separator != '"':
        table = _read_csv(text, separator)
    else:
        table = _read_typed(text, separator, span)
    _take_off_labels([row for row in table if len(row) > 1])
    return table


def unpadded(line: str) -> str:
    """A spreadsheet that holds a typed list may add separators and quotation marks to its rows."""
    line = line.strip(" \t;,")
    return line[1:-1].replace('""', '"') if _QUOTED.fullmatch(line) else line


def masked(line: str) -> str:
    """The line at the same length, with letters for all that is in brackets or quotation marks."""
    return _ENCLOSED.sub(lambda found: "x" * len(found[0]), line)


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
            raise list_refusal("list_open_quote", row=len(table) + 1) from None
        # Copied cells and typed rows keep their quotation marks just as they were typed.
        return [line.split(separator) for line in text.split("\n")]
    return table


def _read_typed(text: str, separator: str, span: slice) -> Table:
    table = [[line] if line else [] for line in map(unpadded, text.split("\n"))]
    rows = list(filter(None, table))
    if separator in ("space", "brackets", "none"):  # These could cut a label off as a face.
        labelled = [row for row in rows if _LABELLED.match(row[0])]
        _take_off_labels(labelled if 2 * len(labelled) > len(rows) else [])
    mark = re.compile(_pattern(separator, {row[0] for row in table[span] if row}))
    return [_cut(row[0], mark) if row else row for row in table]


def _pattern(separator: str, lines: set[str]) -> str:
    if separator == "space" and 2 * sum(bool(re.search(_NEW_SCRIPT, e)) for e in lines) > len(
        lines
    ):
        return _NEW_SCRIPT
    # A list may have a dash on some rows and = on the others, unless a dash could be a minus.
    if separator in (" - ", " = "):
        dashes, equals = (set(filter(re.compile(each).search, lines)) for each in (DASH, r"\s=\s"))
        no_minus = re.compile(rf"(?<!\d){DASH}|{DASH}(?!\d)").search
        if dashes and equals and not dashes & equals and all(map(no_minus, dashes)):
            return rf"{DASH}|\s=\s"
    return PATTERNS.get(separator, re.escape(separator))


def _cut(line: str, mark: re.Pattern[str]) -> list[str]:
    """Of several marks, the only one outside brackets and quotation marks is the separator."""
    cells = mark.split(line)
    if len(cells) > 2 and len(outside := mark.split(masked(line))) == 2:
        return [line[: len(outside[0])], line[len(line) - len(outside[1]) :]]
    return cells


def _take_off_labels(rows: Table) -> None:
    """Take off bullets, or numbers that are in order. Those of "1. Fall" and "2. Fall" stay."""
    labelled = [(row, label) for row in rows if (label := _LABELLED.match(row[0]))]
    numbers = [int(each[1] or ord(each[2])) for _, each in labelled if each[1] or each[2]]
    count = len(rows) - (len(labelled) > 1 and labelled[0][0] is not rows[0])  # Less a title.
    are_in_order = 2 * sum(after == before + 1 for before, after in pairwise(numbers)) >= count
    are_bullets = numbers in ([], [1]) and len(labelled) == count
    are_bullets &= not all(re.match(r"[-\u2013]\s\d", row[0]) for row, _ in labelled)  # Or minuses.
    faces = [row[0][label.end() :] for row, label in labelled]
    if (are_in_order or are_bullets) and all(faces) and len(set(faces)) >= min(2, len(faces)):
        for (row, _), face in zip(labelled, faces, strict=True):
            row[0] = face
