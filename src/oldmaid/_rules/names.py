"""What the games, and their losers, are called in different countries."""

import re
import unicodedata

from .._base.checks import MAX_TEXT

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
_NAMES = {
    *("peter", "petter", "petr", "petar", "petur", "per", "pekka", "piet", "piotrus", "pierre"),
    *("pedro", "pietro", "pete", "svarteper", "sorteper", "zwartepiet", "mistigri"),
}
_HONORIFICS = {
    *("mr", "mrs", "ms", "miss", "dr", "sir", "lady", "lord", "aunt", "auntie", "uncle"),
    *("granny", "grandma", "grandpa", "captain", "herr", "frau", "monsieur", "madame"),
}


def without_article(name: str) -> str:
    article = _ARTICLE.match(name)
    return name[article.end() :] if article else name


def simplified(text: str) -> str:
    """Text without its case, accents, spaces and hyphens."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(filter(str.isalnum, letters))


def needs_no_article(title: str) -> bool:
    """Whether a title needs no "the": it has an article, is a name, or is in another script."""
    first, *others = [simplified(word) for word in re.split(r"[\s-]+", title[:MAX_TEXT].strip())]
    return (
        bool(_ARTICLE.match(title))
        or not _NAMES.isdisjoint([first, *others])
        or (first in _HONORIFICS and bool(others))
        or any(letter.isalpha() and letter > "\u036f" for letter in first)
    )
