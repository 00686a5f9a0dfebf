"""Pictures of the table, drawn from a view and nothing else."""

from collections.abc import Sequence

from .._base.checks import check_type
from .._base.text import counted
from .._rules.cards import Card
from .._values.events import Offered
from .._values.views import View
from ._markup import fit, label, tag, title, width, wrap

__all__ = ["render"]

_FELT, _RIM, _PANEL, _BACK = "#1f6f4f", "#6b4226", "#175a3f", "#2f55a4"
_PAPER, _INK, _RED, _PALE, _GOLD, _PINK = (
    "#fffdf7", "#1d2330", "#c62838", "#c4e3d3", "#ffd25e", "#ffb3ab",
)  # fmt: skip

_WIDTH, _EDGE, _GAP = 840, 26, 12
_SEAT_WIDTH, _SEAT_HEIGHT, _OWN_HEIGHT = 236, 128, 158
_CARD_WIDTH, _CARD_HEIGHT = 56, 80

# The (column, row) of each other seat, clockwise from the viewer's left, by how many there are.
_PLACES = {
    1: [(1, 0)],
    2: [(0, 0), (2, 0)],
    3: [(0, 1), (1, 0), (2, 1)],
    4: [(0, 1), (0, 0), (2, 0), (2, 1)],
    5: [(0, 1), (0, 0), (1, 0), (2, 0), (2, 1)],
    6: [(0, 2), (0, 1), (0, 0), (2, 0), (2, 1), (2, 2)],
    7: [(0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2)],
}


class _Picture(str):
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def render(view: View) -> str:
    """The table as the viewer sees it, as SVG markup. A notebook shows the result as a picture.

    The viewer sits at the bottom. The markup has no ids, styles or scripts, so any number of
    pictures can go inline in one page.

    :raises SetupError: if it is not a view.
    """
    check_type(view, View, "what is drawn (try game.view())")
    own = 0 if view.player is None else view.players.index(view.player)
    nearest, *others = view.players[own:] + view.players[:own]
    places = _PLACES[len(others)]
    rows = 1 + max(len(others) == 1, *(row for _, row in places))
    bottom = _EDGE + rows * (_SEAT_HEIGHT + _GAP)
    height = bottom + _OWN_HEIGHT + _EDGE
    parts = [
        title(f"{view.variant}: {_status(view)}"),
        tag(
            "rect",
            x=5,
            y=5,
            width=_WIDTH - 10,
            height=height - 10,
            rx=34,
            fill=_FELT,
            stroke=_RIM,
            stroke_width=10,
        ),
        _moved(_EDGE, bottom, _seat(view, nearest, _WIDTH - 2 * _EDGE, _OWN_HEIGHT)),
    ]
    for name, (column, row) in zip(others, places, strict=True):
        x = _EDGE + column * (_WIDTH - 2 * _EDGE - _SEAT_WIDTH) / 2
        y = _EDGE + row * (_SEAT_HEIGHT + _GAP)
        parts.append(_moved(x, y, _seat(view, name, _SEAT_WIDTH, _SEAT_HEIGHT)))
    top = _EDGE + (_SEAT_HEIGHT if (1, 0) in places else 0)
    parts.append(_moved(_WIDTH / 2, (top + bottom) / 2, _centre(view)))
    return _Picture(
        tag(
            "svg", *parts, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {_WIDTH} {height}",
            width=_WIDTH, height=height, role="img", font_family="system-ui, sans-serif",
            text_anchor="middle", style="max-width:100%;height:auto",
        )
    )  # fmt: skip


def _moved(x: float, y: float, *parts: str, scale: float = 1) -> str:
    return tag("g", *parts, transform=f"translate({x:.1f} {y:.1f}) scale({scale})")


def _status(view: View) -> str:
    return str(view.outcome() if view.is_over() else view.turn())


def _centre(view: View) -> str:
    room, status = 300, _status(view)
    for name in sorted(view.players, key=len, reverse=True):
        status = status.replace(name, fit(name, 16, 170))
    lines = wrap(status, 16, room, 5)
    top = -10 * len(lines)
    return label(view.variant.name, 0, top, 13, room, fill=_PALE) + "".join(
        label(line, 0, top + 24 + 20 * number, 16, room, fill=_PAPER, font_weight="bold")
        for number, line in enumerate(lines)
    )


def _role(view: View, name: str) -> tuple[str, str]:
    """What the player is doing, and the colour that marks it."""
    if view.is_over():
        return ("loses", _PINK) if name in view.outcome().losers else ("wins", _PALE)
    if name == view.turn().drawer:
        return "draws", _GOLD
    if name == view.turn().offerer:
        return "offers", _PAPER
    return "" if view.card_counts[name] else "safe", _PALE


def _seat(view: View, name: str, across: float, down: float) -> str:
    role, colour = _role(view, name)
    count, pairs = view.card_counts[name], view.pair_counts[name]
    notes = [counted(count, "card"), counted(pairs, "pair")]
    notes += ["dealer"] * (name == view.dealer) + ["you"] * (name == view.player)
    outline = "none" if colour == _PALE else colour
    scale = 1 if down == _OWN_HEIGHT else 0.66
    pile = (_moved(-3 * n, -2 * n, _back("#7b8794")) for n in range(min(pairs, 5)))
    room = (across - 66) / scale
    return "".join(
        [
            tag(
                "rect",
                width=across,
                height=down,
                rx=14,
                fill=_PANEL,
                stroke=outline,
                stroke_width=2.5,
            ),
            label(
                name, 12, 23, 16, across - 76, fill=_PAPER, font_weight="bold", text_anchor="start"
            ),
            label(
                role, across - 12, 22, 13, 60, fill=colour, font_weight="bold", text_anchor="end"
            ),
            label(" · ".join(notes), 12, 41, 12, across, fill=_PALE, text_anchor="start"),
            _moved(across - 34, down - 44, *pile, scale=0.42),
            _moved(12, down - 10 - _CARD_HEIGHT * scale, _fan(view, name, room), scale=scale),
        ]
    )


def _fan(view: View, name: str, room: float) -> str:
    """A row of cards, face up where the viewer knows them, with the raised one standing out."""
    cards: Sequence[Card | None] = [None] * view.card_counts[name]
    raised = None
    if view.is_over():
        cards = view.outcome().odd_cards.get(name, cards)
    elif name == view.turn().offerer:
        raised = view.turn().raised_at
    if name == view.player:
        cards = view.hand
        if raised is not None:  # The hand is sorted, so find the card and not the position.
            offers = (
                event.raised for event in reversed(view.history) if isinstance(event, Offered)
            )
            bait = next(offers, None)
            raised = view.hand.index(bait) if bait else None
    step = min(_CARD_WIDTH + 4, (room - _CARD_WIDTH) / max(len(cards) - 1, 1))
    left = (room - _CARD_WIDTH - step * (len(cards) - 1)) / 2
    parts = []
    for place, card in enumerate(cards):
        edge = _GOLD if place == raised else None
        drawn = _face(view, card, step, edge) if card else _back(_BACK, edge)
        parts.append(_moved(left + place * step, -20 if edge else 0, drawn))
    return "".join(parts)


def _blank(fill: str, stroke: str, thickness: float) -> str:
    size = {"width": _CARD_WIDTH, "height": _CARD_HEIGHT}
    return tag("rect", **size, rx=6, fill=fill, stroke=stroke, stroke_width=thickness)


def _back(fill: str, edge: str | None = None) -> str:
    diamond = tag(
        "path", d="M28 20l14 20-14 20-14-20z", fill=edge or _PAPER, opacity=0.9 if edge else 0.3
    )
    return _blank(fill, edge or _PAPER, 4 if edge else 2.5) + diamond


def _face(view: View, card: Card, visible: float, edge: str | None) -> str:
    ink = {"fill": _RED if card.suit and card.suit.is_red else _INK, "font_weight": "bold"}
    odd = view.variant.may_be_odd(card) and not view.variant.secret_card
    parts = [
        title(str(card)),
        _blank("#ffe3d6" if odd else _PAPER, edge or _INK, 4 if edge else 0.8),
    ]
    room = _CARD_WIDTH - 8
    size = room / max(2.4, *(width(word, 1.01) for word in str(card).split()))
    if card.suit and len(card.rank) <= 2:
        suit = f"{card.suit}\ufe0e"  # As text, and not as an emoji.
        parts += [label(card.rank, 14, 19, 16, 40, **ink), label(suit, 14, 35, 16, 40, **ink)]
        parts.append(label(suit, 35, 69, 34, 60, **ink))
    elif visible < room or size < 9:  # Too little shows, or too long a word: write down the card.
        x = min(visible, _CARD_WIDTH) / 2
        along = label(str(card), _CARD_HEIGHT / 2, 3 - x, 9, _CARD_HEIGHT - 6, **ink)
        parts.append(tag("g", along, transform="rotate(90)"))
    else:
        lines = wrap(str(card), size, room, int(66 // size))
        top = (_CARD_HEIGHT - size * (1.1 * len(lines) - 1.8)) / 2
        for number, line in enumerate(lines):
            parts.append(label(line, _CARD_WIDTH / 2, top + 1.1 * size * number, size, room, **ink))
    return "".join(parts)
