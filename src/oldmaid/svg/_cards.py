"""The front and back of a card, and a deck as a page to print and cut out."""

import re
import warnings
from collections.abc import Iterable, Mapping
from html import escape

from .._base.cards import Card, Suit
from .._base.checks import check_type, show
from .._base.errors import SetupError
from .._base.text import without_soft_hyphens
from .._rules.variants import Variant
from .._words.names import variant_name
from .._words.translator import Translator, listed
from ._markup import BACK, INK, PAPER, PILE, RED, document, moved, tag, text_line, title
from ._text import fit_box, is_one_emoji, line_height, width

_ODD_PAPER = "#ffe3d6"
CARD_WIDTH, CARD_HEIGHT = 56, 80
CORNER_WIDTH = 27  # How much of a playing card must show for its rank and suit to be read.
_MARGIN, _CAPTION_HEIGHT = 3, 22
_LARGEST_TEXT, _LARGEST_CAPTION = 22, 11
_LARGEST_EMOJI = 36  # By itself, an emoji is the card's picture.
_READABLE = 11  # A font size in pixels.

# Shapes and not letters, which a font may lack or show as emoji. Each is 20 units square.
_SUITS = {
    Suit.CLUBS: "M10 0a4.7 4.7 0 0 1 3.7 7.6a4.7 4.7 0 1 1-2.6 6.4q.3 4 2.9 6h-8q2.6-2 2.9-6"
    "a4.7 4.7 0 1 1-2.6-6.4a4.7 4.7 0 0 1 3.7-7.6z",
    Suit.DIAMONDS: "M10 0q3.4 5.4 8 10q-4.6 4.6-8 10q-3.4-5.4-8-10q4.6-4.6 8-10z",
    Suit.HEARTS: "M10 20c-2-4-9.5-8-9.5-14c0-6 8-7.5 9.5-.5c1.5-7 9.5-5.5 9.5 .5"
    "c0 6-7.5 10-9.5 14z",
    Suit.SPADES: "M10 0c2 4 9 7 9 12c0 4.5-6 5.5-8 1.8q.3 4.2 3 6.2h-8q2.7-2 3-6.2"
    "c-2 3.7-8 2.7-8-1.8c0-5 7-8 9-12z",
}

# What each character reads as when it is upside down.
_TURNED = dict(zip("69bqdpnuMWmw←→↑↓", "96qbpdunWMwm→←↓↑", strict=True))
_TURNED |= {same: same for same in "018 +-\u2212×x÷:/="}

# Browsers skip the spaces before an address, and tabs and line breaks anywhere in it. They skip
# other control characters too, but those are refused.
_SCHEME = re.compile(r"\s*([a-z][a-z0-9+.\t\r\n-]*):", re.IGNORECASE)
_KNOWN_SCHEMES = ("http", "https", "data", "blob", "file")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# A card on paper, in millimetres, which are also its units. Three by three fit A4 and Letter.
_ACROSS, _DOWN = CARD_WIDTH + 4, CARD_HEIGHT + 4
_PER_PAGE = 9
_NINE_POINTS = 9 * 25.4 / 72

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


def check_picture(address: str) -> str:
    check_type(address, str, "a picture (a URL or a data URI)")
    scheme = _SCHEME.match(address)
    is_known = not scheme or "".join(scheme[1].lower().split()) in _KNOWN_SCHEMES
    if not is_known or not address.strip() or _NOT_IN_XML.search(address):
        raise SetupError(f"a picture must be a URL or a data URI, not {show(address)}")
    return address


def has_corner(card: Card) -> bool:
    """Whether the card has a short rank and a suit, and so can be read from its corner."""
    return card.suit is not None and len(card.rank) <= 2


class Faces:
    """Draws the fronts of cards, in one language and with one set of pictures.

    :param variant: The rules, if cards that may be left over are to be tinted.
    """

    def __init__(
        self,
        translator: Translator,
        pictures: Mapping[str, str] | None,
        variant: Variant | None = None,
    ) -> None:
        if not isinstance(pictures, Mapping | None):
            raise SetupError(f"pictures must map faces or codes to URLs, not be {show(pictures)}")
        self.translator = translator
        self._deck = None if variant is None else variant.deck
        self._pictures = {
            without_soft_hyphens(check_type(face, str, "a key of pictures")): check_picture(address)
            for face, address in (pictures or {}).items()
        }

    def draw(self, card: Card, edge: str | None = None) -> str:
        deck = self._deck
        # Any card could be a secret card's partner, so only what the deck leaves over is tinted.
        is_odd = deck is not None and deck.odd_kinds and deck.may_be_odd[card]
        blank = _blank(_ODD_PAPER if is_odd else PAPER, edge or INK, 4 if edge else 0.8)
        return title(self.translator.text(card)) + blank + self.face(card)

    def face(self, card: Card) -> str:
        """What is printed on the card, without the paper."""
        ink = RED if card.suit and card.suit.is_red else INK
        draw = _playing_card if has_corner(card) else self._word_card
        return draw(card, self._picture(card), ink)

    def scale_for(self, cards: Iterable[Card]) -> float:
        """How much to enlarge these cards, so that their words and pictures can be made out."""
        smallest = min(
            (self._layout(card)[0] for card in set(cards) if not has_corner(card)),
            default=_READABLE,
        )
        least = 1.5 if any(map(self._picture, cards)) else 1
        return next((scale for scale in (least, 1.5, 2) if smallest * scale >= _READABLE), 2.5)

    def is_small_print(self, card: Card) -> bool:
        return not has_corner(card) and self._layout(card)[0] < _NINE_POINTS

    def _picture(self, card: Card) -> str | None:
        names = map(without_soft_hyphens, (card.code, str(card), card.rank))
        return next(filter(None, map(self._pictures.get, names)), None)

    def _layout(self, card: Card) -> tuple[float, list[str], float]:
        """The font size, the lines, and the height of the box that they are centred in."""
        text, across = self.translator.text(card), CARD_WIDTH - 2 * _MARGIN
        if self._picture(card):
            # A long face takes some of the picture's space.
            down, largest = _CAPTION_HEIGHT * (1 if width(text, 1) < 20 else 2), _LARGEST_CAPTION
        else:
            down = CARD_HEIGHT - 2 * _MARGIN
            largest = _LARGEST_EMOJI if is_one_emoji(text) else _LARGEST_TEXT
        return *fit_box(text, across, down, largest), down

    def _word_card(self, card: Card, picture: str | None, ink: str) -> str:
        size, lines, down = self._layout(card)
        top = CARD_HEIGHT - _MARGIN - down
        image = _image(picture, _MARGIN, _MARGIN, CARD_WIDTH - 2 * _MARGIN, top - _MARGIN)
        middle, step = top + down / 2, size * line_height("".join(lines))
        first_baseline = middle - step * (len(lines) - 1) / 2 + 0.35 * size
        written = "".join(
            text_line(line, CARD_WIDTH / 2, first_baseline + step * number, size, **_bold(ink))
            for number, line in enumerate(lines)
        )
        if _reads_as_another_when_turned(str(card)):
            below_descenders = first_baseline + step * (len(lines) - 1) + 0.26 * size
            written += _underline(lines[-1], CARD_WIDTH / 2, below_descenders, size, ink)
        return image + written


def back(fill: str, edge: str | None = None) -> str:
    diamond = tag(
        "path", d="M28 20l14 20-14 20-14-20z", fill=edge or PAPER, opacity=0.9 if edge else 0.3
    )
    return _blank(fill, edge or PAPER, 4 if edge else 2.5) + diamond


def pictured_back(picture: str) -> str:
    across, down = CARD_WIDTH - 2 * _MARGIN, CARD_HEIGHT - 2 * _MARGIN
    return _blank(BACK, PAPER, 2.5) + _image(check_picture(picture), _MARGIN, _MARGIN, across, down)


def _playing_card(card: Card, picture: str | None, ink: str) -> str:
    assert card.suit is not None
    suit, size = tag("path", d=_SUITS[card.suit], fill=ink), min(16, 23 / width(card.rank, 1))
    corner = text_line(card.rank, 14, 19, size, **_bold(ink)) + moved(8, 23, suit, scale=0.6)
    if _reads_as_another_when_turned(card.rank):
        corner += _underline(card.rank, 14, 20.2, size, ink)
    return corner + (_image(picture, 13, 37, 40, 40) or moved(21, 43, suit, scale=1.4))


def _reads_as_another_when_turned(face: str) -> bool:
    """As 6 does, and 16, 6 + 1 and b. A word is not meant, and nor is 10, as 01 is no number."""
    if not set(face) <= _TURNED.keys() or re.search("[a-zA-Z]{2}|^[018]+0$", face):
        return False
    return "".join(_TURNED[character] for character in reversed(face)) != face


def _underline(line: str, middle: float, top: float, size: float, ink: str) -> str:
    across = 0.9 * width(line, size)
    return tag("rect", x=middle - across / 2, y=top, width=across, height=size / 12, fill=ink)


def _blank(fill: str, stroke: str, thickness: float) -> str:
    size = {"width": CARD_WIDTH, "height": CARD_HEIGHT}
    return tag("rect", **size, rx=6, fill=fill, stroke=stroke, stroke_width=thickness)


def _image(picture: str | None, x: float, y: float, across: float, down: float) -> str:
    return tag("image", href=picture, x=x, y=y, width=across, height=down) if picture else ""


def _bold(ink: str) -> dict[str, str]:
    return {"fill": ink, "font_weight": "bold"}


def page(variant: Variant, faces: Faces) -> str:
    if small := [c.rank for c in dict.fromkeys(variant.deck.cards) if faces.is_small_print(c)]:
        warning = UserWarning(f"{listed(small)} will print under 9 pt; a hyphen lets a word break")
        vars(warning).update(code="small_print", details={"faces": small})
        warnings.warn(warning, stacklevel=3)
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
