"""Pictures of a table, drawn from a view and nothing else, of single cards, and of a deck.

Each picture is SVG markup, which a notebook shows. It has no ids, style sheets or scripts, so
any number can go inline in one page.
"""

import gettext
from collections.abc import Mapping

from .._base.cards import Card
from .._base.checks import check_type
from .._base.errors import CardError
from .._rules.variants import Variant
from .._values.views import View
from ..languages._catalogues import translator_for
from ._cards import CARD_HEIGHT, CARD_WIDTH, Faces, back, page, pictured_back
from ._markup import BACK, document, moved
from ._table import table

__all__ = ["card", "render", "sheet"]


def render(
    view: View,
    language: str = "en",
    *,
    pictures: Mapping[str, str] | None = None,
    translations: gettext.NullTranslations | None = None,
) -> str:
    """The table as the viewer sees it. They sit at the bottom.

    Seats have ``data-player``, the cards of the fan ``data-position``, and the viewer's own cards
    ``data-card``, so that a page can tell what was clicked.

    :param language: As for a `~oldmaid.languages.Narrator`.
    :param pictures: A URL or a data URI for any faces or codes, such as ``{"cat": "cat.png"}``.
        The markup has only those of the cards that it shows, so this may cover a larger deck.
    :param translations: As for a `~oldmaid.languages.Narrator`.
    :raises SetupError: if it is not a view, there is no such language, or a picture is no URL.
    """
    check_type(view, View, "what is drawn (try game.view())")
    return table(view, Faces(translator_for(language, translations), pictures, view.variant))


def card(
    card: Card | str | None,
    *,
    picture: str | None = None,
    language: str = "en",
    translations: gettext.NullTranslations | None = None,
) -> str:
    """One card, with its face written whole and upright.

    :param card: None is a card's back. Text is read as by `Card.parse <oldmaid.Card.parse>`, and
        any other text is a face.
    :param picture: A URL or a data URI, to show above the face, or on the back.
    :param language: As for `render`.
    :param translations: As for `render`.
    :raises SetupError: if it is not a card, there is no such language, or the picture is no URL.
    """
    translator = translator_for(language, translations)
    if card is None:
        name = translator.gettext("A card, face down")
        drawn = back(BACK) if picture is None else pictured_back(picture)
    else:
        card = _read_card(card)
        faces = Faces(translator, None if picture is None else {card.code: picture})
        name, drawn = translator.text(card), faces.draw(card)
    # A unit of margin keeps the outline inside the picture.
    return document(CARD_WIDTH + 2, CARD_HEIGHT + 2, name, name, moved(1, 1, drawn), scale=3)


def sheet(
    variant: Variant, *, pictures: Mapping[str, str] | None = None, language: str = "en"
) -> str:
    """An HTML page of the variant's deck, to print and cut out. Save it as UTF-8.

    Nine cards of 60 by 84 mm fit on a sheet of A4 or Letter. It warns of faces that would print
    under 9 pt: the warning's ``code`` is ``small_print``, and its ``details`` has the ``faces``.

    :param pictures: As for `render`. With data URIs, the page needs no other file.
    :param language: As for `render`. It translates the joker and the Old Maid.
    :raises SetupError: if it is not a variant, there is no such language, or a picture is no URL.
    """
    check_type(variant, Variant, "what is printed (try Variant(name, deck))")
    return page(variant, Faces(translator_for(language, None), pictures))


def _read_card(card: Card | str) -> Card:
    if not isinstance(card, str):
        return check_type(card, Card, "the card")
    try:
        return Card.parse(card)
    except CardError:
        return Card(card)
