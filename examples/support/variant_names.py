"""A variant's name in a language, also where the name is the examples' own."""

from functools import cache

from oldmaid import Variant
from oldmaid.languages import LANGUAGES, Narrator

from .prompts import load_prompts


@cache
def own_names() -> dict[str, str]:
    """The prompt behind each such name. A match keeps it in the language that it began in."""
    every_language = [load_prompts("browser", language) for language in LANGUAGES]
    return {prompts[key]: key for prompts in every_language for key in ("animals", "word_list")}


def variant_name(variant: Variant, language: str) -> str:
    key = own_names().get(variant.name)
    return load_prompts("browser", language)[key] if key else Narrator(language)(variant)
