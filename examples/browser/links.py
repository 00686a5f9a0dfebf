"""The secret part of each person's link. A name keeps its link from one match to the next."""

import secrets
import unicodedata


def with_links(known: dict[str, str], people: list[str]) -> dict[str, str]:
    """The names by their tokens, with all of these people among them."""
    links = dict(known)
    for name in people:
        if name not in links.values():
            free = {folded(other): token for token, other in links.items() if other not in people}
            links[free.get(folded(name)) or secrets.token_urlsafe(16)] = name
    return links


def folded(text: str) -> str:
    """Typed text, without what may differ when it is typed again: case, width and spacing."""
    upper = unicodedata.normalize("NFKC", text).upper()
    return " ".join(upper.replace("İ", "I").casefold().split())  # Turkish has two kinds of i.
