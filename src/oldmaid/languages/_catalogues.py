"""Choosing a language, and loading its gettext catalogue from this folder."""

import gettext
import re
from functools import cache
from importlib import resources

from .._base.checks import check_type, show
from .._words.refusals import check_typed, lobby_error
from .._words.translator import Translator

_FOLDER = resources.files(__package__)
_FILES = sorted(file.name for file in _FOLDER.iterdir() if file.name.endswith(".mo"))
LANGUAGES = ("en", *(name.removesuffix(".mo") for name in _FILES))


def translator_for(
    language: str, translations: gettext.NullTranslations | None, you: str | None = None
) -> Translator:
    """A user's translations come first, then any built-in ones for the language, then English."""
    code = built_in_language(language)
    built_in = [] if code is None or code == "en" else [_catalogue(code)]
    if translations is not None:
        check_type(translations, gettext.NullTranslations, "translations=")
        return Translator(language, [translations, *built_in], you)
    if code is None:
        message = (
            f"there is no language {show(language)}; choose from {', '.join(LANGUAGES)}, "
            "or pass translations="
        )
        raise lobby_error(
            "unknown_language", message, choices=list(LANGUAGES), given=show(language)
        )
    return Translator(code, built_in, you)


def built_in_language(language: str) -> str | None:
    """The closest code to a tag or a locale: "zh-Hant-TW", or else "zh-Hant", or else "zh"."""
    tag = re.split("[.@]", check_typed(language, "the language", "language").strip())[0]
    subtags = re.split("[-_]", tag.lower())
    known = {code.lower(): code for code in LANGUAGES}
    while subtags and "_".join(subtags) not in known:
        subtags.pop()
    return known.get("_".join(subtags))


@cache
def _catalogue(code: str) -> gettext.GNUTranslations:
    with _FOLDER.joinpath(f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
