"""The layout of a table: where the seats go, and the words in the middle."""

from itertools import accumulate

import attrs

from .._base.text import isolate_bidi
from .._values.events import face_up_pairs
from .._values.views import View
from .._words.names import variant_name
from .._words.sentences import known_cards, outcome_text, seat_name, status_text
from .._words.translator import Translator
from ._cards import CARD_HEIGHT, Faces
from ._markup import FELT, PALE, PAPER, RIM, document, label, moved, tag
from ._seats import SMALL, laid_pairs, seat, seat_facts, seat_height
from ._text import shortened, wrap

_WIDTH, _EDGE, _GAP, _SEAT_WIDTH = 840, 26, 12, 236
_LARGE_TABLE, _TINY = 8, 0.44  # With more seats than this, others' cards are drawn smaller still.


def table(view: View, faces: Faces) -> str:
    translator, across = faces.translator, _WIDTH - 2 * _EDGE
    own = 0 if view.player is None else view.players.index(view.player)
    nearest, *others = view.players[own:] + view.players[:own]
    scale = _TINY if len(view.players) > _LARGE_TABLE else SMALL
    places = _places(len(others))
    panels = [seat(view, name, _SEAT_WIDTH, faces, scale) for name in others]
    row_tops = _row_tops(places, [down for _, down in panels], seat_height(CARD_HEIGHT, scale))

    # From the top: the other seats around the words, the pairs that all can see, and one's own.
    words_top = row_tops[1] - _GAP if (1, 0) in places else _EDGE
    pairs_top = row_tops[-1]
    pairs, pairs_height = laid_pairs(view, across, faces)
    own_top = pairs_top + (pairs_height + _GAP if pairs else 0)
    own_panel, own_height = seat(view, nearest, across, faces)
    height = round(own_top + own_height + _EDGE)

    felt = {"fill": FELT, "stroke": RIM, "stroke_width": "10"}
    parts = [
        tag("rect", x=5, y=5, width=_WIDTH - 10, height=height - 10, rx=34, **felt),
        moved(_EDGE, own_top, own_panel, data_player=nearest),
    ]
    for name, (panel, _), (column, row) in zip(others, panels, places, strict=True):
        left = _EDGE + column * (across - _SEAT_WIDTH) / 2
        parts.append(moved(left, row_tops[row], panel, data_player=name))
    parts.append(moved(_WIDTH / 2, (words_top + pairs_top) / 2, _centre(view, translator)))
    parts.append(moved(_EDGE, pairs_top, pairs))
    heading = translator.gettext(
        "{variant}: {progress}",
        variant=variant_name(view.variant.name, translator),
        progress=status_text(view, translator),
    )
    return document(_WIDTH, height, heading, _screen_reader_text(view, heading, translator), *parts)


def _places(others: int) -> list[tuple[int, int]]:
    """The column and row of each other seat, clockwise: up the left side, and down the right."""
    rows = [1] if others == 3 else range(others // 2)  # Four players sit one to each side.
    opposite = [(1, 0)] if others % 2 else []
    return [*((0, row) for row in reversed(rows)), *opposite, *((2, row) for row in rows)]


def _row_tops(places: list[tuple[int, int]], heights: list[float], least: float) -> list[float]:
    """Where each row of seats begins, and then what is below them. A row fits its tallest seat."""
    # A lone seat opposite has an empty row below it, for the words.
    rows = [least] * (1 + max(len(places) == 1, *(row for _, row in places)))
    for (_, row), height in zip(places, heights, strict=True):
        rows[row] = max(rows[row], height)
    return list(accumulate((height + _GAP for height in rows), initial=_EDGE))


def _screen_reader_text(view: View, heading: str, translator: Translator) -> str:
    """The whole view, for a screen reader."""
    lines = [heading]
    for name in view.players:
        facts = [seat_name(name, view.player, translator), *seat_facts(view, name, translator)]
        lines.append(translator.series(facts))
    cards = known_cards(view, face_up_pairs(view.history), view.player, translator)
    return translator.clauses([*lines, *cards])


def _centre(view: View, translator: Translator) -> str:
    room, status = 300, status_text(view, translator)
    if view.is_over() and view.outcome().holder is None:
        # The seats show every hand. A list of them here would crowd out the rest of the result.
        status = outcome_text(attrs.evolve(view.outcome(), odd_cards={}), translator)
    for name in sorted(view.players, key=len, reverse=True):
        status = status.replace(isolate_bidi(name), isolate_bidi(shortened(name, 16, 170)))
    lines = wrap(status, 16, room, 5)
    top = -10 * len(lines)
    return label(
        variant_name(view.variant.name, translator), 0, top, 13, room, fill=PALE
    ) + "".join(
        label(line, 0, top + 24 + 20 * number, 16, room, fill=PAPER, font_weight="bold")
        for number, line in enumerate(lines)
    )
