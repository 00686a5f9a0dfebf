"""Why a word list is refused: the wording for a teacher, and the advice for a programmer."""

import re
from collections.abc import Mapping
from typing import Any

from .._base.checks import show
from .._base.errors import SetupError
from .translator import ENGLISH, N_, Translator

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

# The codes and the details are promised to users.
LIST_REFUSALS = {
    "list_empty": N_("the list is empty"),
    "list_nothing_chosen": N_("those rows and columns have no words; the list ends at row {count}"),
    "list_too_long": N_("the list has more than {limit} characters; use one lesson of it"),
    "list_too_many_rows": N_("the list has {count} rows, and a deck holds at most {limit} pairs"),
    "list_ambiguous": N_("row {row} can be read in more than one way"),
    "list_open_quote": N_(
        'row {row} has a cell that starts with " and does not end with one, or is far too long; '
        'put the whole cell between two ", and write each one inside it as ""'
    ),
    "list_title": N_(
        "row {row} has only {cells}; if it is meant as a pair, write it like the other rows, with "
        "the same separator and spaces"
    ),
    "list_split_face": N_(
        "row {row} has {cells}, but most rows have only one entry; add the missing answers, or "
        "take out what cuts that row in two"
    ),
    "list_third_column": N_(
        "row {row} has a third column: {numbered}; if an entry was cut in two, take out what cut it"
    ),
    "list_missing_face": N_(
        "row {row} has {cells}, but nothing in column {column}; write it like the other rows, with "
        "the same separator and spaces, or delete it"
    ),
    "list_long_face": N_("row {row}, column {column} has more than {limit} characters; shorten it"),
    "list_control_character": N_(
        "row {row}, column {column} has a character that no card can show; type that entry again"
    ),
    "list_repeated_face": N_(
        "rows {rows} repeat {faces}, which pairs with itself; keep it in only one of them"
    ),
    "list_odd_face": N_(
        "{faces} is the odd card, but it is also in the list (row {rows}); reword it, or delete it"
    ),
    "list_stuck": N_(
        "with rows {rows}, the game could get stuck: {first} and {second} both pair with {shared}, "
        "but only {first} pairs with {other}; reword or delete one of those rows"
    ),
}

_FOR_TWINS = "; if each row is one face, pass separator='none'"
_ADVICE = {
    "list_too_many_rows": "; choose some, as with first_row={first_row}, last_row={last_row}",
    "list_title": "; if it is a title, start below it with first_row={first_row}" + _FOR_TWINS,
    "list_split_face": _FOR_TWINS,
    "list_third_column": "; otherwise choose two with columns=",
    "list_missing_face": _FOR_TWINS,
}


def list_refusal(code: str, /, **details: Any) -> SetupError:
    for_people = list_refusal_text(code, details, ENGLISH)
    advice = _ADVICE.get(code, "").format_map(details)
    advice += str(tuple(details["columns"])) if details.get("certain") else ""
    for each in details.get("readings", ()):
        first_row = f", first_row={each['first_row']}" if each["first_row"] else ""
        cells = ("twins of " * each["twins"]) + " and ".join(map(show, each["cells"].values()))
        advice += f"; for {cells}, pass separator={each['separator']!r}{first_row}"
    error = SetupError(for_people + advice)
    error.code, error.details, error._for_people = code, details, for_people  # noqa: SLF001
    return error


def list_refusal_text(code: str, details: Mapping[str, Any], translator: Translator) -> str:
    def quoted(face: str) -> str:
        return translator.gettext('"{face}"', face=_CONTROL.sub("\ufffd", face))

    cells = {column: quoted(face) for column, face in details.get("cells", {}).items()}
    faces = list(map(quoted, details.get("faces", ())))
    fields = dict(zip(("first", "second", "shared", "other"), faces, strict=False))
    fields["cells"] = translator.listed(cells.values() or [""])
    fields["numbered"] = translator.series(f"({n}) {face}" for n, face in cells.items())
    fields["faces"] = translator.series(faces)
    fields["rows"] = translator.series(details.get("rows", ()))
    return translator.gettext(LIST_REFUSALS[code], **{**details, **fields})
