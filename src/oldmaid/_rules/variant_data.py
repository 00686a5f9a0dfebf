"""A variant as JSON values, as views and records both hold it."""

from collections.abc import Container
from functools import cache
from typing import Any, TypeVar

import attrs

from .._base.cards import FIFTY_TWO, Card, Suit
from .._base.checks import MAX_CARDS, check_list, saved_text, show
from .._base.errors import RecordError
from .._base.json_reader import Fields, OpenFields, typed
from .._base.text import isolate_bidi
from .._words.refusals import check_member
from .decks import Deck
from .house_rule import MAX_RULES, NameOnly, is_own, rule_names
from .option_support import Part, check_handled
from .variants import CLASSIC, VARIANTS, Variant

T = TypeVar("T")

_STANDARD = {card.code: card for card in FIFTY_TWO}


def variant_data(variant: Variant) -> dict[str, Any]:
    check_handled(variant, Part.DATA)
    names = [field.name for field in attrs.fields(Variant) if field.name != "deck"]
    return {name: getattr(variant, name) for name in names} | {
        "direction": variant.direction.value,
        "turn_order": variant.turn_order.value,
        "house_rules": list(rule_names(variant.house_rules)),
        "own_rules": list(rule_names(filter(is_own, variant.house_rules))),
        "deck": _deck_data(variant),
        "sides": {card.code: side for card, side in variant.deck.sides.items()},
    }


def _deck_data(variant: Variant) -> list[list[Any]]:
    return [[_card_data(card) for card in kind] for kind in variant.deck.kinds]


def _card_data(card: Card) -> str | dict[str, str | None]:
    """A bare string is one of the 52 or has no suit. Any other card needs its rank and suit."""
    code = card.code
    if _STANDARD.get(code) == (card if card.suit else None):
        return code
    return {"rank": card.rank, "suit": card.suit and card.suit.value}


def read_variant(fields: Fields, too_new: Container[str] = ()) -> Variant:
    """A record must have every key of its version. A view has no version, so it may lack any key
    that came after 1.1.

    :param too_new: The keys that the data's version does not have. They are left unread.
    """

    def optional(key: str, kind: type[T]) -> T | None:
        if key in too_new:
            return None
        return fields.maybe(key, kind) if isinstance(fields, OpenFields) else fields.take(key, kind)

    forfeit, max_players = fields.maybe("forfeit", str), optional("max_players", int)
    odd_count = optional("odd_count", int)
    variant = Variant(
        saved_text(fields.take("name", str)),
        _read_deck(fields.take("deck", list), optional("sides", dict) or {}, fields),
        direction=fields.take("direction", str),
        turn_order=fields.take("turn_order", str),
        holder_wins=fields.take("holder_wins", bool),
        elimination=fields.take("elimination", bool),
        secret_card=fields.take("secret_card", bool),
        holder_title=saved_text(fields.take("holder_title", str)),
        forfeit=forfeit and saved_text(forfeit),
        face_up="face_up" not in too_new and fields.take("face_up", bool),
        manual_pairs=optional("manual_pairs", bool) or False,
        house_rules=_read_rules(
            optional("house_rules", list) or [], optional("own_rules", list) or []
        ),
        max_players=CLASSIC.max_players if max_players is None else max_players,
        choose_offerer=optional("choose_offerer", bool) or False,
        odd_count=CLASSIC.odd_count if odd_count is None else odd_count,
    )
    fields.done()
    return variant


def _read_rules(names: list[Any], own: list[Any]) -> list[NameOnly]:
    listed = check_list(names, "'house_rules'", MAX_RULES)
    for name in check_list(own, "'own_rules'", MAX_RULES):
        if name not in listed:
            raise RecordError(f"'own_rules' has {show(name)}, which is not in 'house_rules'")
    return [NameOnly(name, is_own=name in own) for name in listed]


@cache
def _built_in_decks() -> list[tuple[list[list[Any]], Deck]]:
    return [(_deck_data(variant), variant.deck) for variant in VARIANTS]


def _read_deck(kinds: list[Any], sides: dict[Any, Any], parent: Fields) -> Deck:
    # To check and index a deck takes longer than to read all the rest of a round or a view.
    known = (deck for data, deck in _built_in_decks() if data == kinds and not sides)
    return next(known, None) or _ListedDeck(kinds, sides, parent)


class _ListedDeck:
    def __init__(self, kinds: list[Any], sides: dict[Any, Any], parent: Fields) -> None:
        sizes = (len(typed(kind, list, "each kind in 'deck'")) for kind in kinds)
        if sum(sizes) > MAX_CARDS:
            raise RecordError(f"a deck must have at most {MAX_CARDS} cards")
        self.cards: list[Card] = []
        self._keys: dict[Card, int] = {}
        for key, kind in enumerate(kinds):
            for card in (_read_card(value, parent) for value in kind):
                if self._keys.setdefault(card, key) != key:
                    raise RecordError(f"{isolate_bidi(str(card))} is in two kinds")
                self.cards.append(card)
        codes = {card.code for card in self.cards}
        for code, side in sides.items():
            if code not in codes:
                raise RecordError(f"'sides' has {show(code)}, which is not in the deck")
            typed(side, bool, "a card's side")
        self._sides: dict[str, bool] = sides

    def pair_key(self, card: Card) -> int:
        return self._keys[card]

    def side(self, card: Card) -> bool | None:
        return self._sides.get(card.code)


def _read_card(value: object, parent: Fields) -> Card:
    if not isinstance(value, dict):
        code = typed(value, str, "a card")
        return _STANDARD.get(code) or Card(saved_text(code))
    fields = type(parent)(value)
    rank, suit = fields.take("rank", str), fields.maybe("suit", str)
    fields.done()
    return Card(saved_text(rank), None if suit is None else check_member(suit, Suit, "a suit"))
