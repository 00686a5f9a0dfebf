"""What is wrong with a word list, in a teacher's words. It needs no package but the library's.

`TwinDeck.from_text` gives each refusal a code and details. The prompts have a sentence for the
cause under the code, one on how to mend the list under ``<code>.edit``, and one on what to set
under ``<code>.flags``. A program with other controls than flags brings its own for those.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

# What would break a line, drive a terminal, or turn the rest of a message around.
UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def explain(problem: object, prompts: Mapping[str, str], controls: str = "flags") -> str:
    """The cause of a refusal or a warning, and the ways to put it right."""
    code = getattr(problem, "code", "")
    if code not in prompts:
        return str(problem)
    values = fields(getattr(problem, "details", {}), prompts)
    keys = (code, f"{code}.edit", f"{code}.{controls}")
    return " ".join(prompts[key].format_map(values) for key in keys if key in prompts)


def fields(details: Mapping[str, Any], prompts: Mapping[str, str]) -> dict[str, str]:
    """Each detail as text. Faces and readings also come one by one, as in ``face_1``."""

    def quoted(faces: Iterable[str]) -> str:
        each = (prompts["list_quoted"].format(text=printable(face)) for face in faces)
        return prompts["list_and"].join(each)

    values = {name: str(value) for name, value in details.items()}
    values["rows"] = ", ".join(map(str, details.get("rows", ())))
    values["columns"] = ",".join(map(str, details.get("columns", ())))
    values["cells"] = quoted(details.get("cells", {}).values())
    values["faces"] = quoted(details.get("faces", ()))
    for number, face in enumerate(details.get("faces", ()), 1):
        values[f"face_{number}"] = quoted([face])
    for number, reading in enumerate(details.get("readings", ()), 1):
        separator = reading["separator"]
        values[f"cells_{number}"] = quoted(reading["cells"].values())
        values[f"separator_{number}"] = "tab" if separator == "\t" else f'"{separator}"'
    return values


def typed_separator(text: str) -> str:
    """A shell or a form takes the Tab key for itself, so a tab is spelled out."""
    return "\t" if text.lower() in ("tab", r"\t") else text


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\ufffd", text)
