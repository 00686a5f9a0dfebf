"""The panels: each player's seat, and the pairs that all can see."""

from collections.abc import Sequence
from math import ceil

from .._base.cards import Card
from .._values.events import Offered, face_up_pairs
from .._values.views import View
from .._words.sentences import cards_text, pairs_text
from .._words.translator import Translator
from ._cards import CARD_HEIGHT, CARD_WIDTH, CORNER_WIDTH, Faces, back, has_corner
from ._markup import BACK, GOLD, PALE, PANEL, PAPER, PILE, PINK, label, moved, tag
from ._text import width

SMALL = 0.66  # The scale of every card but the nearest seat's.
_MOST_ENLARGED = 2  # In a small seat. If faces grew more, a row would hold only one card.
_HEADING_HEIGHT, _PILE_ROOM = 48, 66
_LIFT, _GAP = 20, 4  # How far a raised card stands out, and the space between cards.


def seat(
    view: View, name: str, across: float, faces: Faces, small: float | None = None
) -> tuple[str, float]:
    """A player's panel and its height. Backs go in one row, and faces in as many as they need.

    :param small: The scale of cards that are face down, in every seat but the nearest.
    """
    cards, raised = _cards_of(view, name)
    shown = [card for card in cards if card]
    scale = enlarged = faces.scale_for(shown)
    if small:
        scale = round(SMALL * min(enlarged, _MOST_ENLARGED), 2) if shown else small
    room = (across - _PILE_ROOM) / scale
    # The last card of a row is never covered, so a joker at the end of a hand needs no more room.
    may_overlap = all(map(has_corner, shown[:-1])) and enlarged == 1
    step = CORNER_WIDTH if may_overlap else CARD_WIDTH + _GAP
    rows = max(1, ceil(len(shown) / (1 + (room - CARD_WIDTH) // step)))
    per_row = ceil(len(cards) / rows)
    row_height = CARD_HEIGHT + (_GAP if raised is None else _GAP + _LIFT)
    fan = ""
    for place, card in enumerate(cards):
        row, column = divmod(place, per_row)
        x = _across(column, min(per_row, len(cards) - row * per_row), room)
        edge, lift = (GOLD, _LIFT) if place == raised else (None, 0)
        drawn = faces.draw(card, edge) if card else back(BACK, edge)
        fan += moved(x, row * row_height - lift, drawn, scale=1, **_mark(view, name, card, place))
    fan_height = CARD_HEIGHT + (rows - 1) * row_height
    down = seat_height(fan_height, scale)
    panel = _panel(view, name, across, down, faces.translator)
    return panel + moved(12, down - 10 - fan_height * scale, fan, scale=scale), down


def seat_height(fan_height: float, scale: float) -> float:
    return _HEADING_HEIGHT + round((_LIFT + fan_height) * scale) + 10


def seat_facts(view: View, name: str, translator: Translator) -> list[str]:
    cards, pairs = view.card_counts[name], view.pair_counts[name]
    dealer = [translator.gettext("dealer")] if name == view.dealer else []
    return [cards_text(cards, translator), pairs_text(pairs, translator), *dealer]


def _panel(view: View, name: str, across: float, down: float, translator: Translator) -> str:
    role, colour = _role(view, name, translator)
    notes = seat_facts(view, name, translator)
    if name == view.player:
        notes.append(translator.gettext("you"))
    outline = {"stroke": "none" if colour == PALE else colour, "stroke_width": "2.5"}
    if not view.is_over() and name in view.turn().choices:
        outline |= {"stroke": PAPER, "stroke_dasharray": "8 6"}
    pile = (moved(-3 * n, -2 * n, back(PILE)) for n in range(min(view.pair_counts[name], 5)))
    role_room = max(52, width(role, 13))
    bold = {"font_weight": "bold"}
    parts = [
        tag("rect", width=across, height=down, rx=14, fill=PANEL, **outline),
        label(name, 12, 23, 16, across - 24 - role_room, fill=PAPER, text_anchor="start", **bold),
        label(role, across - 12, 22, 13, role_room, fill=colour, text_anchor="end", **bold),
        label(" · ".join(notes), 12, 41, 12, across, fill=PALE, text_anchor="start"),
        moved(across - 34, down - 44, *pile, scale=0.42),
    ]
    return "".join(parts)


def _role(view: View, name: str, translator: Translator) -> tuple[str, str]:
    """What the player is doing, and the colour that marks it."""
    if view.is_over():
        if name in view.outcome().losers:
            return translator.gettext("loses"), PINK
        return translator.gettext("wins"), GOLD if view.outcome().decided_by else PALE
    turn = view.turn()
    if name in turn.laying:
        return translator.gettext("lays pairs"), GOLD
    if name == turn.drawer and turn.choices:
        return translator.gettext("chooses"), GOLD
    if name == turn.drawer and not turn.laying:
        return translator.gettext("draws"), GOLD
    if _is_offerer(view, name):
        return translator.gettext("offers"), PAPER
    if view.card_counts[name]:
        return "", PALE
    # An empty hand is not safe where the holder wins, or where a house rule might say who does.
    if view.variant.holder_wins or view.variant.house_rules:
        return translator.gettext("no cards"), PALE
    return translator.gettext("safe"), PALE


def _is_offerer(view: View, name: str) -> bool:
    """Until any laying and choosing is done, nobody is."""
    if view.is_over():
        return False
    return name == view.turn().offerer and view.turn().action in ("offer", "draw")


def _cards_of(view: View, name: str) -> tuple[Sequence[Card | None], int | None]:
    """A player's cards, with None where the viewer cannot see them, and which one is raised."""
    cards: Sequence[Card | None] = [None] * view.card_counts[name]
    raised = None
    if view.is_over():
        cards = view.outcome().odd_cards.get(name, cards)
    elif name == view.turn().offerer:
        raised = view.turn().raised_at
    if name == view.player:
        cards = view.hand
        if raised is not None:  # The hand is sorted, so find the card and not the position.
            offers = (event for event in reversed(view.history) if isinstance(event, Offered))
            card = next((offer.raised for offer in offers), None)
            raised = view.hand.index(card) if card in view.hand else None
    return cards, raised


def _across(column: int, count: int, room: float) -> float:
    """Where a card goes in a row that is centred in the room, and overlaps if it must."""
    step = min(CARD_WIDTH + _GAP, (room - CARD_WIDTH) / max(count - 1, 1))
    return (room - CARD_WIDTH - step * (count - 1)) / 2 + column * step


def _mark(view: View, name: str, card: Card | None, place: int) -> dict[str, str]:
    """The attribute that tells a page what a click on this card means, if it means anything."""
    if card and name == view.player:
        return {"data_card": card.code}
    return {"data_position": str(place)} if _is_offerer(view, name) else {}


def laid_pairs(view: View, across: float, faces: Faces) -> tuple[str, float]:
    """A panel of the pairs that all can see, and its height. With none, there is no panel."""
    pairs = face_up_pairs(view.history)
    heading = faces.translator.gettext("Pairs on the table")
    if view.is_over() and view.outcome().false_pairs:
        pairs = [pair for own in view.outcome().false_pairs.values() for pair in own]
        heading = faces.translator.gettext("False pairs")
    if not pairs:
        return "", 0
    cards = [card for pair in pairs for card in pair]
    shown = CORNER_WIDTH if all(map(has_corner, cards)) else CARD_WIDTH
    scale = round(SMALL * faces.scale_for(cards), 2)
    step_x, step_y = (shown + CARD_WIDTH) * scale + 8, CARD_HEIGHT * scale + 8
    per_row = int((across - 16) // step_x)
    down = 34 + ceil(len(pairs) / per_row) * step_y
    parts = [
        tag("rect", width=across, height=down, rx=14, fill=PANEL),
        label(heading, 12, 20, 13, across, fill=PALE, text_anchor="start"),
    ]
    for number, pair in enumerate(pairs):
        row, column = divmod(number, per_row)
        drawn = (moved(n * shown, 0, faces.draw(card)) for n, card in enumerate(pair))
        parts.append(moved(13 + column * step_x, 30 + row * step_y, *drawn, scale=scale))
    return "".join(parts), down
