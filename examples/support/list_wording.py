"""What is wrong with a word list, in a teacher's words. It needs no package but the library's.

The narrator words a refusal. The prompts add what to set, under ``<code>.flags``; a program with
other controls than flags brings its own. They also word the library's warnings, under their codes.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from oldmaid import OldMaidError
from oldmaid.languages import Narrator

# What would break a line, drive a terminal, or turn the rest of a message around.
UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def explain(problem: object, prompts: Mapping[str, str], controls: str = "flags") -> str:
    """The cause of a refusal or a warning, and the ways to put it right."""
    code, details = getattr(problem, "code", ""), getattr(problem, "details", {})
    fields = {**details, "faces": quoted(details.get("faces", ()), prompts)}
    fields["columns"] = ",".join(map(str, details.get("columns", ())))
    if not isinstance(problem, OldMaidError):
        return prompts[code].format_map(fields) if code in prompts else str(problem)
    cause, key = Narrator(prompts["list_language"])(problem), f"{code}.{controls}"
    if details.get("certain") and f"{key}.certain" in prompts:
        key += ".certain"
    advice = prompts.get(key, "").format_map(fields)
    return prompts["list_refusal"].format(cause=cause[0].upper() + cause[1:], advice=advice).strip()


def reading_text(reading: Mapping[str, Any], prompts: Mapping[str, str]) -> str:
    """One of the ways to read an ambiguous list."""
    text = quoted(reading["cells"].values(), prompts)
    if reading["twins"]:
        return prompts["list_as_twins"].format(face=text)
    if reading["first_row"]:
        return prompts["list_from_row"].format(faces=text, row=reading["first_row"])
    return text


def quoted(faces: Iterable[str], prompts: Mapping[str, str]) -> str:
    each = (prompts["list_quoted"].format(text=printable(face)) for face in faces)
    return prompts["list_and"].join(each)


def typed_separator(text: str) -> str:
    """A shell or a form takes the Tab key for itself, so a tab is spelled out."""
    return "\t" if text.lower() in ("tab", r"\t") else text


def spelled_separator(separator: str) -> str:
    return separator.replace("\t", "tab")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)
