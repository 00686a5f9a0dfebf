"""The colours, and the front and back of a card."""

from .._rules.cards import Card
from .._rules.variants import Variant
from ._markup import label, tag, title, width, wrap

FELT, RIM, PANEL, BACK, PILE = "#1f6f4f", "#6b4226", "#175a3f", "#2f55a4", "#7b8794"
PAPER, INK, RED, PALE, GOLD, PINK = "#fffdf7", "#1d2330", "#c62838", "#c4e3d3", "#ffd25e", "#ffb3ab"

CARD_WIDTH, CARD_HEIGHT = 56, 80


def _blank(fill: str, stroke: str, thickness: float) -> str:
    size = {"width": CARD_WIDTH, "height": CARD_HEIGHT}
    return tag("rect", **size, rx=6, fill=fill, stroke=stroke, stroke_width=thickness)


def back(fill: str, edge: str | None = None) -> str:
    diamond = tag(
        "path", d="M28 20l14 20-14 20-14-20z", fill=edge or PAPER, opacity=0.9 if edge else 0.3
    )
    return _blank(fill, edge or PAPER, 4 if edge else 2.5) + diamond


def face(variant: Variant, card: Card, visible: float, edge: str | None = None) -> str:
    ink = {"fill": RED if card.suit and card.suit.is_red else INK, "font_weight": "bold"}
    odd = variant.may_be_odd(card) and not variant.secret_card
    parts = [
        title(str(card)),
        _blank("#ffe3d6" if odd else PAPER, edge or INK, 4 if edge else 0.8),
    ]
    room = CARD_WIDTH - 8
    size = room / max(2.4, *(width(word, 1.01) for word in str(card).split()))
    if has_index(card):
        suit = f"{card.suit}\ufe0e"  # As text, and not as an emoji.
        parts += [label(card.rank, 14, 19, 16, 40, **ink), label(suit, 14, 35, 16, 40, **ink)]
        parts.append(label(suit, 35, 69, 34, 60, **ink))
    elif visible < room or size < 9:  # Too little shows, or too long a word: write down the card.
        x = min(visible, CARD_WIDTH) / 2
        along = label(str(card), CARD_HEIGHT / 2, 3 - x, 9, CARD_HEIGHT - 6, **ink)
        parts.append(tag("g", along, transform="rotate(90)"))
    else:
        lines = wrap(str(card), size, room, int(66 // size))
        top = (CARD_HEIGHT - size * (1.1 * len(lines) - 1.8)) / 2
        for number, line in enumerate(lines):
            parts.append(label(line, CARD_WIDTH / 2, top + 1.1 * size * number, size, room, **ink))
    return "".join(parts)


def has_index(card: Card) -> bool:
    """Whether the card can be read from its corner."""
    return card.suit is not None and len(card.rank) <= 2
