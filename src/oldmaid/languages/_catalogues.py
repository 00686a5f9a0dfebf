"""Reading the gettext catalogues in this folder.

They are read as .po files, and never compiled, so that they work however the package is installed.
"""

import gettext
import json
import re
from collections.abc import Iterator
from functools import cache
from importlib import resources

from .._base.checks import check_text, show
from .._base.errors import SetupError

_FOLDER = resources.files(__package__)
_FILES = sorted(file.name for file in _FOLDER.iterdir() if file.name.endswith(".po"))
LANGUAGES = ("en", *(name.removesuffix(".po") for name in _FILES))

_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?\s*("(?:[^"\\]|\\["\\nt])*")')


def code_of(language: str) -> str:
    """The language that a code or a locale asks for: "de" for "de-AT" and "de_DE.UTF-8"."""
    tag = re.split("[.@]", check_text(language, "the language").strip())[0].replace("-", "_")
    known = {code.lower(): code for code in LANGUAGES}
    if code := known.get(tag.lower()) or known.get(tag.lower().split("_")[0]):
        return code
    raise SetupError(f"there is no language {show(language)}; choose from {', '.join(LANGUAGES)}")


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    name = f"{code}.po"
    return Catalogue(_FOLDER.joinpath(name).read_bytes(), name)


class Catalogue(gettext.NullTranslations):
    """A message that is missing, empty or marked fuzzy stays in English."""

    def __init__(self, data: bytes, name: str) -> None:
        super().__init__()
        self._forms: dict[tuple[str | None, str], list[str]] = {}
        for entry in _entries(data, name):
            forms = [text for key, text in entry.items() if key.startswith("msgstr")]
            if forms and all(forms) and ("fuzzy" not in entry or not entry.get("msgid")):
                self._forms[entry.get("msgctxt"), entry.get("msgid", "")] = forms
        rule = re.search(r"\bplural=([^;\n]+)", self._forms.get((None, ""), [""])[0])
        if not rule:
            raise SetupError(f"{name} has no Plural-Forms in its header")
        self._plural = gettext.c2py(rule[1])

    def gettext(self, message: str) -> str:
        return self._forms.get((None, message), [message])[0]

    def pgettext(self, context: str, message: str) -> str:
        return self._forms.get((context, message), [message])[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms, index = self._forms.get((None, msgid1), []), self._plural(n)
        return forms[index] if index < len(forms) else super().ngettext(msgid1, msgid2, n)


def _entries(data: bytes, name: str) -> Iterator[dict[str, str]]:
    """Each entry's strings by keyword, with the key "fuzzy" if it has that flag."""
    try:
        lines = data.decode(json.detect_encoding(data)).split("\n")
    except UnicodeDecodeError:
        raise SetupError(f"{name} is not in UTF-8; save it again as that") from None
    entry: dict[str, str] = {}
    keyword = ""
    for number, line in enumerate(map(str.strip, lines), 1):
        if keyword.startswith("msgstr") and line.startswith(("#", "msgctxt", "msgid")):
            yield entry
            entry, keyword = {}, ""
        if line.startswith("#,") and "fuzzy" in line:
            entry["fuzzy"] = ""
        elif line and not line.startswith("#"):
            found = _LINE.fullmatch(line)
            if not found or not (keyword := found[1] or keyword):
                raise SetupError(f"{name}, line {number}: {show(line)} is not gettext's syntax")
            entry[keyword] = entry.get(keyword, "") + json.loads(found[2], strict=False)
    yield entry
