"""From JSON values to a round or a match, with the referee checking every move."""

import enum
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from unicodedata import normalize

from .._base.chance import check_seed
from .._base.checks import MAX_CARDS, check_int, check_players, seat_of, show
from .._base.errors import OldMaidError, RecordError
from .._hosting.door import next_seating, replay_deal
from .._hosting.match import MAX_ROUNDS, Match
from .._referee.door import replay_draw, replay_offer
from .._referee.round import Round, start
from .._referee.table import Table, given_table
from .._rules.cards import Card, Suit
from .._rules.turns import Direction, TurnOrder
from .._rules.variants import Variant, index_of
from .._values.offer import Offer
from ._format import NAME, VERSION, plain_card

T = TypeVar("T")
E = TypeVar("E", bound=enum.Enum)

_TYPE_NAMES = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class _Fields:
    """A JSON object whose fields are taken one by one. Any left over is an error, not a loss."""

    def __init__(self, value: object) -> None:
        self._rest: dict[str, Any] = dict(_typed(value, dict, "it"))

    def take(self, key: str, kind: type[T]) -> T:
        if key not in self._rest:
            raise RecordError(f"{key!r} is missing")
        return _typed(self._rest.pop(key), kind, repr(key))

    def maybe(self, key: str, kind: type[T]) -> T | None:
        value = self._rest.pop(key, None)
        return None if value is None else _typed(value, kind, repr(key))

    def done(self) -> None:
        for key in self._rest:
            raise RecordError(f"{show(key)} does not belong here")


def _typed(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise RecordError(f"{what} must be {_TYPE_NAMES[kind]}, not {show(value)}")
    return value


def _member(value: str, kind: type[E]) -> E:
    try:
        return kind(value)
    except ValueError:
        choices = ", ".join(member.value for member in kind)
        raise RecordError(f"{show(value)} is no {kind.__name__}; choose from {choices}") from None


@contextmanager
def _place(where: str) -> Iterator[None]:
    try:
        yield
    except OldMaidError as error:
        raise RecordError(f"{where}: {error}") from None


def record(value: object, wanted: type | None) -> Round | Match:
    if not isinstance(value, dict) or value.get("format") != NAME:
        raise RecordError(f'this is not an oldmaid record: it lacks "format": "{NAME}"')
    fields = _Fields(value)
    with _place("header"):
        fields.take("format", str)
        version = check_int(fields.take("version", int), "'version'", 1)
        if version > VERSION:
            raise RecordError(
                f"format version {show(version)} is newer than {VERSION}; upgrade oldmaid"
            )
        name = fields.take("kind", str)
        kind = {"round": Round, "match": Match}.get(name)
        if kind is None:
            raise RecordError(f"'kind' must be 'round' or 'match', not {show(name)}")
        if wanted not in (None, kind):
            raise RecordError(f"this is the record of a {name}; load it as a {kind.__name__}")
        players = check_players(fields.take("players", list))
        seed = _seed(fields.take("seed", str))
    with _place("variant"):
        variant = _variant(_Fields(fields.take("variant", dict)))
    if kind is Match:
        return _match(fields, players, variant, seed)
    with _place("round"):
        number = check_int(fields.take("number", int), "'number'", 1, MAX_ROUNDS)
        return _moves(fields, start(_table(fields, players, variant, number), seed))


def _seed(text: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", text):
        raise RecordError(f"'seed' must be up to 20 digits, not {show(text)}")
    return check_seed(int(text))


class _ListedDeck:
    def __init__(self, kinds: list[Any]) -> None:
        if sum(len(_typed(kind, list, "each kind in 'deck'")) for kind in kinds) > MAX_CARDS:
            raise RecordError(f"a deck must have at most {MAX_CARDS} cards")
        self.cards: list[Card] = []
        self._keys: dict[Card, int] = {}
        for key, kind in enumerate(kinds):
            for card in map(_card_in_deck, kind):
                if self._keys.setdefault(card, key) != key:
                    raise RecordError(f"{card} is in two kinds")
                self.cards.append(card)

    def pair_key(self, card: Card) -> int:
        return self._keys[card]


def _card_in_deck(value: object) -> Card:
    if not isinstance(value, dict):
        return plain_card(_typed(value, str, "a card"))
    fields = _Fields(value)
    rank, suit = fields.take("rank", str), fields.maybe("suit", str)
    fields.done()
    return Card(rank, None if suit is None else _member(suit, Suit))


def _variant(fields: _Fields) -> Variant:
    variant = Variant(
        fields.take("name", str),
        _ListedDeck(fields.take("deck", list)),
        direction=_member(fields.take("direction", str), Direction),
        turn_order=_member(fields.take("turn_order", str), TurnOrder),
        holder_wins=fields.take("holder_wins", bool),
        elimination=fields.take("elimination", bool),
        secret_card=fields.take("secret_card", bool),
        holder_title=fields.take("holder_title", str),
        forfeit=fields.maybe("forfeit", str),
    )
    fields.done()
    return variant


def _match(fields: _Fields, players: tuple[str, ...], variant: Variant, seed: int) -> Match:
    with _place("match"):
        take = fields.maybe if variant.elimination else fields.take
        length, dealer = take("agreed_rounds", int), fields.take("dealer", str)
        match = Match(players, variant, rounds=length, seed=seed, dealer=dealer)
        rounds = fields.take("rounds", list)
        if len(rounds) > MAX_ROUNDS:
            raise RecordError(f"it has {len(rounds)} rounds, and the limit is {MAX_ROUNDS}")
        _withdrawals(fields, match)
        fields.done()
    for number, value in enumerate(rounds, 1):
        with _place(f"round {number}"):
            _match_round(_Fields(value), match, number)
    return match


def _match_round(fields: _Fields, match: Match, number: int) -> None:
    players, dealer = next_seating(match)
    table = _table(fields, players, match.variant, number)
    if table.dealer != dealer:
        raise RecordError(f"it is {players[dealer]}'s deal, not {players[table.dealer]}'s")
    game = replay_deal(match, table)
    # A withdrawal that was legal at any moment of a round is legal at its start, to the same end.
    _withdrawals(fields, match)
    _moves(fields, game)


def _withdrawals(fields: _Fields, match: Match) -> None:
    with _place("withdrawn"):
        for name in fields.maybe("withdrawn", list) or ():
            match.withdraw(name)


def _table(fields: _Fields, players: tuple[str, ...], variant: Variant, number: int) -> Table:
    reader = index_of(variant).reader
    with _place("hands"):
        given = fields.take("hands", dict)
        # A tool may have split or joined the accents of values, and left keys as they were.
        keys = {normalize("NFC", key): key for key in given}
        listed = _Fields(given)
        hands = {
            name: reader.cards(listed.take(keys.get(normalize("NFC", name), name), list))
            for name in players
        }
        listed.done()
    dealer = seat_of(fields.take("dealer", str), players)
    secret = reader.card(fields.take("secret_card", str)) if variant.secret_card else None
    return given_table(variant, hands, dealer, secret, number)


def _moves(fields: _Fields, game: Round) -> Round:
    moves = fields.take("moves", list)
    fields.done()
    for number, value in enumerate(moves, 1):
        with _place(f"move {number}"):
            _move(_Fields(value), game)
    return game


def _move(fields: _Fields, game: Round) -> None:
    kind, by = fields.take("type", str), fields.take("by", str)
    if kind == "draw":
        replay_draw(game, by, fields.take("position", int), fields.take("card", str))
    elif kind == "offer":
        offer = Offer(order=fields.maybe("order", list), raised=fields.maybe("raised", str))
        raised_at = None if offer.raised is None else fields.take("raised_at", int)
        replay_offer(game, by, offer, raised_at)
    elif kind == "false_pair":
        cards = fields.take("cards", list)
        if len(cards) != 2:
            raise RecordError(f"a false pair has two cards, not {len(cards)}")
        game.lay_false_pair(*cards, by=by)
    else:
        raise RecordError(f"'type' must be 'offer', 'draw' or 'false_pair', not {show(kind)}")
    fields.done()
