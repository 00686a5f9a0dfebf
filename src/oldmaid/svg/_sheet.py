"""A deck as a page to print and cut out."""

from html import escape

from .._base.cards import Card
from .._rules.variants import Variant
from .._words.names import variant_name
from ._cards import CARD_HEIGHT, CARD_WIDTH, PILE, Faces
from ._markup import document, moved, tag

# In millimetres, which are also the units of a card. Three by three fit both A4 and Letter.
_ACROSS, _DOWN = CARD_WIDTH + 4, CARD_HEIGHT + 4
_PER_PAGE = 9

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
  @page {{ size: portrait; margin: 10mm; }}
  body {{ margin: 0; }}
  section {{ display: grid; grid-template-columns: repeat(3, {across}mm); place-content: center; }}
  section {{ padding-top: 1mm; }} /* Or its top line would also print on the page before. */
  section + section {{ break-before: page; }}
  figure {{ margin: 0; break-inside: avoid; }}
  svg {{ display: block; width: 100%; overflow: visible; }}
</style>
{pages}
</html>
"""


def page(variant: Variant, faces: Faces) -> str:
    cards = [f"<figure>{_cut_out(card, faces)}</figure>\n" for card in variant.deck.cards]
    pages = (cards[first : first + _PER_PAGE] for first in range(0, len(cards), _PER_PAGE))
    return _PAGE.format(
        language=escape(faces.translator.language),
        title=escape(variant_name(variant.name, faces.translator)),
        across=_ACROSS,
        pages="\n".join(f"<section>\n{''.join(each)}</section>" for each in pages),
    )


def _cut_out(card: Card, faces: Faces) -> str:
    """A card with no tint, which would show through paper, inside lines that neighbours share."""
    outline = tag("rect", width=_ACROSS, height=_DOWN, fill="none", stroke=PILE, stroke_width=0.2)
    # The bar says which way is down for any face: MOM or WOW, < or >, a picture of an arrow.
    bar = tag("rect", x=6, y=_DOWN - 4.5, width=_ACROSS - 12, height=1, rx=0.5, fill=PILE)
    name = faces.translator.text(card)
    return document(_ACROSS, _DOWN, name, name, outline, bar, moved(2, 1, faces.face(card)))
