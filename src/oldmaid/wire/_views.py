"""From JSON values to a view.

Every name must be a player's, every card the deck's, and every count within the deck's size, so
that whatever is read can be printed and drawn. Whether the history could really have happened is
not checked, as the view may come from any game.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import attrs

from .._base.cards import Card
from .._base.checks import (
    MAX_CARDS,
    MAX_FORFEIT,
    check_int,
    check_list,
    check_text,
    saved_text,
    show,
)
from .._base.errors import RecordError
from .._base.json_reader import OpenFields, typed, within
from .._rules.players import MAX_PLAYERS, saved_players, seat_of
from .._rules.variant_data import read_variant
from .._rules.variants import Variant
from .._values.events import Chosen, Dealt, Draw, Event, Offered, PairsLaid, Passed
from .._values.outcome import Outcome
from .._values.turn import Turn
from .._values.views import View

Part = TypeVar("Part", bound=Event | Turn | Outcome)

_MAX_EVENTS = 100_000
_EVENTS: dict[str, type[Event]] = {
    "dealt": Dealt,
    "pairs_laid": PairsLaid,
    "chosen": Chosen,
    "offered": Offered,
    "draw": Draw,
    "passed": Passed,
}
# Views from earlier releases lack these keys.
_ADDED_LATER = {"laying", "choices", "false_pairs", "missed_pairs"}


def read(value: object) -> View:
    fields = OpenFields(value)
    variant = within("variant", read_variant, OpenFields(fields.take("variant", dict)))
    players = saved_players(fields.take("players", list))
    reader = _Reader(variant, players)
    events = check_list(fields.take("history", list), "'history'", _MAX_EVENTS)
    player = fields.maybe("player", str)
    turn, outcome = fields.maybe("turn", dict), fields.maybe("outcome", dict)
    view = View(
        player=None if player is None else reader.name(player),
        variant=variant,
        players=players,
        dealer=fields.take("dealer", str),
        hand=within("hand", reader.cards, fields.take("hand", list)),
        card_counts=within("card_counts", reader.counts, fields.take("card_counts", dict)),
        pair_counts=within("pair_counts", reader.counts, fields.take("pair_counts", dict)),
        history=[within(f"event {n}", reader.event, each) for n, each in enumerate(events)],
        turn=None if turn is None else within("turn", reader.part, Turn, turn),
        outcome=None if outcome is None else within("outcome", reader.part, Outcome, outcome),
    )
    _check_totals(view)
    return view


def _check_totals(view: View) -> None:
    """Refuse more cards than the deck has, or a small view could ask for a huge picture."""
    laid = sum(map(_pairs_laid_in, view.history))
    left = view.outcome().odd_cards.values() if view.is_over() else ()
    false_pairs = view.outcome().false_pairs.values() if view.is_over() else ()
    size = len(view.variant.deck.cards)
    for what, cards in (
        ("the pairs laid in 'history'", 2 * laid),
        ("'pair_counts'", 2 * sum(view.pair_counts.values())),
        ("'card_counts'", sum(view.card_counts.values())),
        ("'hand'", len(view.hand)),
        ("'odd_cards'", sum(map(len, left))),
        ("'false_pairs'", 2 * sum(map(len, false_pairs))),
    ):
        if cards > size:
            raise RecordError(f"there are {cards} cards in {what}, and only {size} in the deck")


def _pairs_laid_in(event: Event) -> int:
    if isinstance(event, PairsLaid):
        return max(event.count, len(event.pairs or ()))
    return isinstance(event, Draw) and (event.paired or event.partner is not None)


class _Reader:
    def __init__(self, variant: Variant, players: tuple[str, ...]) -> None:
        self._by_code, self._players = variant.deck.reader.by_code, players
        # For each key, its type in JSON and what reads it. It means the same wherever it stands.
        self._keys: dict[str, tuple[type, Callable[[Any], object]]] = {
            **dict.fromkeys(["player", "drawer", "offerer", "holder"], (str, self.name)),
            **dict.fromkeys(["out", "laying", "choices"], (list, self._names)),
            **dict.fromkeys(["losers", "winners", "offenders"], (list, self._names)),
            **dict.fromkeys(["card", "partner", "raised", "secret_card"], (str, self.card)),
            **dict.fromkeys(["cards", "order"], (list, self.cards)),
            **dict.fromkeys(["offered", "paired", "face_up"], (bool, bool)),
            "pairs": (list, self._pairs),
            "places": (dict, self.counts),
            "to": (dict, self._takers),
            **dict.fromkeys(["odd_cards", "hands"], (dict, partial(self._by_name, self.cards))),
            "false_pairs": (dict, partial(self._by_name, self._pairs)),
            "count": (int, partial(_count, what="'count'")),
            "missed_pairs": (int, partial(_count, what="'missed_pairs'")),
            "position": (int, partial(_count, what="'position'")),
            "size": (int, int),  # `part` checks these two.
            "raised_at": (int, int),
            "id": (int, lambda number: check_int(number, "'id'", 0, 2**64)),
            "forfeit": (str, lambda text: check_text(saved_text(text), "'forfeit'", MAX_FORFEIT)),
            "holder_title": (str, lambda text: check_text(saved_text(text), "'holder_title'")),
            "decided_by": (str, lambda text: check_text(text, "'decided_by'")),
        }

    def name(self, value: object) -> str:
        return self._players[seat_of(value, self._players)]

    def card(self, value: object) -> Card:
        if card := self._by_code.get(typed(value, str, "a card")):
            return card
        raise RecordError(f"{show(value)} is not the code of a card in the variant's deck")

    def cards(self, value: object) -> list[Card]:
        values = check_list(typed(value, list, "a group of cards"), "a list of cards", MAX_CARDS)
        return [self.card(value) for value in values]

    def counts(self, values: dict[Any, Any]) -> dict[str, int]:
        return {self.name(name): _count(count, "a count") for name, count in values.items()}

    def event(self, value: object) -> Event:
        tag = OpenFields(value).take("type", str)
        if tag not in _EVENTS:
            raise RecordError(f"{show(tag)} is no type of event that this release knows")
        return self.part(_EVENTS[tag], value)

    def part(self, cls: type[Part], data: object) -> Part:
        """An event, a turn or an outcome, which has a key for each field of its class."""
        fields = OpenFields(data)
        values: dict[str, Any] = {}
        for field in attrs.fields(cls):
            kind, read = self._keys[field.name]
            is_optional = field.default is None or field.name in _ADDED_LATER
            value = (fields.maybe if is_optional else fields.take)(field.name, kind)
            if value is not None:
                values[field.name] = read(value)
        if "size" in values:
            check_int(values["size"], "'size'", 1 if cls is Turn else 0, MAX_CARDS)
        if "raised_at" in values:
            check_int(values["raised_at"], "'raised_at'", 0, values.get("size", MAX_CARDS) - 1)
        return cls(**values)

    def _names(self, values: list[Any]) -> list[str]:
        return [self.name(value) for value in check_list(values, "a list of names", MAX_PLAYERS)]

    def _by_name(self, read: Callable[[Any], object], values: dict[Any, Any]) -> dict[str, object]:
        return {self.name(name): read(value) for name, value in values.items()}

    def _takers(self, values: dict[Any, Any]) -> dict[str, object]:
        """In the order of the seats, which JSON need not keep."""
        to = self._by_name(self.name, values)
        return {name: to[name] for name in self._players if name in to}

    def _pairs(self, value: object) -> list[list[Card]]:
        pairs = check_list(typed(value, list, "a list of pairs"), "'pairs'", MAX_CARDS // 2)
        return [self._pair(pair) for pair in pairs]

    def _pair(self, value: object) -> list[Card]:
        cards = self.cards(value)
        if len(cards) != 2:
            raise RecordError(f"a pair has two cards, not {len(cards)}")
        return cards


def _count(value: object, what: str) -> int:
    return check_int(typed(value, int, what), what, 0, MAX_CARDS)
