"""From JSON values to a view.

Every name must be a player's, every card the deck's, and every count within the deck's size, so
that whatever is read can be printed and drawn. Whether the history could really have happened is
not checked, as the view may come from any game.
"""

from typing import Any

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
from .._base.json_reader import Fields, OpenFields, typed, within
from .._rules.players import MAX_PLAYERS, saved_players, seat_of
from .._rules.variant_data import read_variant
from .._rules.variants import Variant
from .._values.events import Chosen, Dealt, Draw, Event, Offered, PairsLaid
from .._values.outcome import Outcome
from .._values.turn import Turn
from .._values.views import View

_MAX_EVENTS = 100_000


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
        turn=None if turn is None else within("turn", reader.turn, OpenFields(turn)),
        outcome=None if outcome is None else within("outcome", reader.outcome, OpenFields(outcome)),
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

    def name(self, value: object) -> str:
        return self._players[seat_of(value, self._players)]

    def names(self, values: list[Any]) -> list[str]:
        return [self.name(value) for value in check_list(values, "a list of names", MAX_PLAYERS)]

    def card(self, value: object) -> Card:
        if card := self._by_code.get(typed(value, str, "a card")):
            return card
        raise RecordError(f"{show(value)} is not the code of a card in the variant's deck")

    def cards(self, value: object) -> list[Card]:
        values = check_list(typed(value, list, "a group of cards"), "a list of cards", MAX_CARDS)
        return [self.card(value) for value in values]

    def card_if_seen(self, fields: Fields, key: str) -> Card | None:
        code = fields.maybe(key, str)
        return None if code is None else self.card(code)

    def cards_if_seen(self, fields: Fields, key: str) -> list[Card] | None:
        codes = fields.maybe(key, list)
        return None if codes is None else self.cards(codes)

    def counts(self, values: dict[Any, Any]) -> dict[str, int]:
        return {self.name(name): _count(count, "a count") for name, count in values.items()}

    def turn(self, fields: Fields) -> Turn:
        size = check_int(fields.take("size", int), "'size'", 1, MAX_CARDS)
        return Turn(
            id=check_int(fields.take("id", int), "'id'", 0, 2**64),
            offerer=self.name(fields.take("offerer", str)),
            drawer=self.name(fields.take("drawer", str)),
            size=size,
            raised_at=_raised_at(fields, size),
            offered=fields.take("offered", bool),
            laying=self.names(fields.maybe("laying", list) or []),
            choices=self.names(fields.maybe("choices", list) or []),
        )

    def outcome(self, fields: Fields) -> Outcome:
        holder, forfeit = fields.maybe("holder", str), fields.maybe("forfeit", str)
        if forfeit is not None:
            forfeit = check_text(saved_text(forfeit), "'forfeit'", MAX_FORFEIT)
        title, odd_cards = fields.take("holder_title", str), fields.take("odd_cards", dict)
        false_pairs, rule = fields.maybe("false_pairs", dict) or {}, fields.maybe("decided_by", str)
        return Outcome(
            losers=self.names(fields.take("losers", list)),
            winners=self.names(fields.take("winners", list)),
            holder=None if holder is None else self.name(holder),
            odd_cards={self.name(name): self.cards(cards) for name, cards in odd_cards.items()},
            offenders=self.names(fields.take("offenders", list)),
            false_pairs={self.name(name): self._pairs(own) for name, own in false_pairs.items()},
            decided_by=None if rule is None else check_text(rule, "'decided_by'"),
            places=self.counts(fields.take("places", dict)),
            secret_card=self.card_if_seen(fields, "secret_card"),
            forfeit=forfeit,
            holder_title=check_text(saved_text(title), "'holder_title'"),
        )

    def event(self, value: object) -> Event:
        fields = OpenFields(value)
        kind = fields.take("type", str)
        if kind == "draw":
            return self._draw(fields)
        if kind == "offered":
            return self._offered(fields)
        if kind == "chosen":
            drawer, offerer = fields.take("drawer", str), fields.take("offerer", str)
            return Chosen(drawer=self.name(drawer), offerer=self.name(offerer))
        if kind == "dealt":
            return self._dealt(fields)
        if kind == "pairs_laid":
            return self._pairs_laid(fields)
        raise RecordError(f"{show(kind)} is no type of event that this release knows")

    def _dealt(self, fields: Fields) -> Dealt:
        return Dealt(
            player=self.name(fields.take("player", str)),
            count=_count(fields.take("count", int), "'count'"),
            cards=self.cards_if_seen(fields, "cards"),
        )

    def _pairs_laid(self, fields: Fields) -> PairsLaid:
        pairs = fields.maybe("pairs", list)
        return PairsLaid(
            player=self.name(fields.take("player", str)),
            count=_count(fields.take("count", int), "'count'"),
            pairs=None if pairs is None else self._pairs(pairs),
            out=self.names(fields.take("out", list)),
            face_up=fields.take("face_up", bool),
        )

    def _pairs(self, value: object) -> list[list[Card]]:
        pairs = check_list(typed(value, list, "a list of pairs"), "'pairs'", MAX_CARDS // 2)
        return [self._pair(pair) for pair in pairs]

    def _pair(self, value: object) -> list[Card]:
        cards = self.cards(value)
        if len(cards) != 2:
            raise RecordError(f"a pair has two cards, not {len(cards)}")
        return cards

    def _offered(self, fields: Fields) -> Offered:
        size = _count(fields.take("size", int), "'size'")
        return Offered(
            offerer=self.name(fields.take("offerer", str)),
            drawer=self.name(fields.take("drawer", str)),
            size=size,
            raised_at=_raised_at(fields, size),
            raised=self.card_if_seen(fields, "raised"),
            order=self.cards_if_seen(fields, "order"),
        )

    def _draw(self, fields: Fields) -> Draw:
        return Draw(
            drawer=self.name(fields.take("drawer", str)),
            offerer=self.name(fields.take("offerer", str)),
            position=_count(fields.take("position", int), "'position'"),
            raised_at=_raised_at(fields, MAX_CARDS),
            card=self.card_if_seen(fields, "card"),
            paired=fields.take("paired", bool),
            partner=self.card_if_seen(fields, "partner"),
            out=self.names(fields.take("out", list)),
            face_up=fields.take("face_up", bool),
        )


def _count(value: object, what: str) -> int:
    return check_int(typed(value, int, what), what, 0, MAX_CARDS)


def _raised_at(fields: Fields, size: int) -> int | None:
    position = fields.maybe("raised_at", int)
    return None if position is None else check_int(position, "'raised_at'", 0, size - 1)
