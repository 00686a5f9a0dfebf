"""What the games, and their losers, are called in different countries."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from .._base.checks import MAX_TEXT
from .translator import N_, Translator

T = TypeVar("T")

# From English Wikipedia's articles "Old maid (card game)", "Black Peter (card game)" and "Vieux
# garçon". Korean Wikipedia's "도둑잡기", and wmbaccrat.com.tw/joker-card for 抽鬼牌, describe
# the game of 52 cards and one joker. The full Polish name and the other kana spellings are ours.
OTHER_NAMES = {
    "Classic": ("Old Maid",),
    "Black Peter": (
        *("Schwarzer Peter", "Svarte Petter", "Svarteper", "Sorteper", "Svarti Pétur"),
        *("Musta Pekka", "Fekete Péter", "Zwartepieten", "Piotruś", "Czarny Piotruś"),
        "Černý Petr",
    ),
    "Babanuki": ("ババ抜き", "ばば抜き", "ババヌキ", "ばばぬき", "ババぬき", "도둑잡기", "抽鬼牌"),
    "Jijinuki": ("ジジ抜き", "じじ抜き", "ジジヌキ", "じじぬき", "ジジぬき"),
    "Pouilleux": ("Vieux Garçon", "Mistigri"),
}

_ARTICLE = re.compile(
    r"\s*(l['\u2019]|(the|an?|l[aeo]s?|une?|der|die|das|de|het|el|il|o)[\s_-]+)", re.IGNORECASE
)
# Forms of Peter, after whom much of Europe names the loser, and words that come before a name.
_PETERS = {
    *("peter", "petter", "petr", "petar", "petur", "per", "pekka", "piet", "piotrus", "pierre"),
    *("pedro", "pietro", "pete", "svarteper", "sorteper", "zwartepiet", "mistigri"),
}
_HONORIFICS = {
    *("mr", "mrs", "ms", "miss", "dr", "sir", "lady", "lord", "aunt", "auntie", "uncle"),
    *("granny", "grandma", "grandpa", "captain", "herr", "frau", "monsieur", "madame"),
}


def find_named(name: str, known: Mapping[str, T]) -> T | None:
    """What has this name, with or without an article. The keys must be `simplified`."""
    article = _ARTICLE.match(name)
    without_article = name[article.end() :] if article else name
    return known.get(simplified(name)) or known.get(simplified(without_article))


def simplified(text: str) -> str:
    """Text without its case, accents, spaces and hyphens."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(filter(str.isalnum, letters))


def _needs_no_article(title: str) -> bool:
    """Whether a title needs no "the": it has an article, is a name, or is in another script."""
    first, *others = [simplified(word) for word in re.split(r"[\s-]+", title[:MAX_TEXT].strip())]
    return (
        bool(_ARTICLE.match(title))
        or not _PETERS.isdisjoint([first, *others])
        or (first in _HONORIFICS and bool(others))
        or any(letter.isalpha() and letter > "\u036f" for letter in first)
    )


# The built-in variants' own words are translated. Anything else is a user's text, and is kept.
_NAMES = (
    N_("Classic"), N_("Black Peter"), N_("Reverse"), N_("Papaz kaçtı"), N_("Pass right"),
    N_("Babanuki"), N_("Jijinuki"), N_("Pouilleux"),
)  # fmt: skip
_FORFEITS = (N_("a dab of soot on the nose"),)


def variant_name(name: str, translator: Translator) -> str:
    return translator.gettext(name) if name in _NAMES else name


def forfeit_text(forfeit: str, translator: Translator) -> str:
    return translator.gettext(forfeit) if forfeit in _FORFEITS else forfeit


def title_text(title: str, translator: Translator) -> str:
    if title == "Old Maid":
        # Translators: your country's own word for the loser.
        return translator.gettext("the Old Maid")
    if title == "Black Peter":
        return translator.pgettext("the loser", "Black Peter")
    # Translators: a title that a user made up, so leave out any article that needs its gender.
    return title if _needs_no_article(title) else translator.gettext("the {title}", title=title)
