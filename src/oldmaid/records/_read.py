"""From JSON values to a game or a variant, with the referee checking every move."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from .. import bots
from .._base.checks import MAX_DECOMPOSED, check_int, show
from .._base.errors import OldMaidError, RecordError
from .._base.json_reader import Fields, read_seed, typed, within
from .._base.text import isolate_bidi
from .._hosting.internals import replay_deal, replay_points, rounds_dealt, settled_scores
from .._hosting.match import MAX_ROUNDS, Match
from .._referee.internals import replay_draw, replay_offer, start, winners_of
from .._referee.round import Round
from .._referee.setup import Setup, check_seating, chosen_seat, given_setup
from .._rules.house_rule import HouseRule, NameOnly, is_own, rule_names
from .._rules.players import MAX_PLAYERS, saved_players, seat_of
from .._rules.variant_data import read_variant
from .._rules.variants import Variant
from .._table import Seated, Table, seats_of
from .._values.protocols import Player
from .._values.turn import Offer
from .._words.translator import listed
from ..house_rules import FirstOutEnds, with_code
from ._write import NAME, VERSION, Saved

# The version that brought in each of a variant's later keys.
_ADDED_IN = {
    "face_up": 2,
    **dict.fromkeys(["manual_pairs", "house_rules", "max_players", "sides"], 3),
    **dict.fromkeys(["choose_offerer", "odd_count"], 4),
    "own_rules": 5,
}
_HAS_WINNERS = 4  # From this version on, a finished round says who won it.
_HAS_LATE_POINTS = 6  # And from this one, the points that were given for joining late.


KINDS: dict[str, type] = {"round": Round, "match": Match, "table": Table, "variant": Variant}


class _Header(NamedTuple):
    version: int
    players: tuple[str, ...]
    seed: int


def record(
    value: object, wanted: type | None, rules: tuple[HouseRule, ...], own_bots: Mapping[str, Player]
) -> Saved:
    if not isinstance(value, dict) or value.get("format") != NAME:
        raise RecordError(f'this is not an oldmaid record: it lacks "format": "{NAME}"')
    fields = Fields(value)
    version, kind = within("header", _version_and_kind, fields, wanted)
    variant = within("variant", _variant, fields, version, rules)
    if kind is Variant:
        fields.done()
        return variant
    header = within("header", _header, fields, version, variant)
    if kind is Round:
        return within("round", _round, fields, header, variant)
    seats = within("table", fields.take, "bots", list) if kind is Table else []
    match, rounds = within("match", _match, fields, header, variant)
    for number, each in enumerate(rounds, 1):
        within(f"round {number}", _match_round, each, match, number, version)
        rounds[number - 1] = None  # The next round can then use its memory.
    if kind is Table:
        return within("table", _table, match, seats, own_bots)
    if wanted is Table:
        seated = {name: own_bots[name] for name in match.players if name in own_bots}
        return within("table", Table, match, seated)
    return match


def _version_and_kind(fields: Fields, wanted: type | None) -> tuple[int, type]:
    fields.take("format", str)
    version = check_int(fields.take("version", int), "'version'", 1)
    if version > VERSION:
        raise RecordError(
            f"format version {show(version)} is newer than {VERSION}; upgrade oldmaid"
        )
    name = fields.take("kind", str)
    if name not in KINDS:
        raise RecordError(f"'kind' must be one of {listed(map(show, KINDS))}, not {show(name)}")
    kind = KINDS[name]
    if wanted not in (None, kind) and (kind, wanted) != (Match, Table):
        raise RecordError(f"this is the record of a {name}; load it as a {kind.__name__}")
    return version, kind


def _header(fields: Fields, version: int, variant: Variant) -> _Header:
    players = check_seating(saved_players(fields.take("players", list)), variant)
    return _Header(version, players, read_seed(fields))


def _table(match: Match, saved: list[object], own_bots: Mapping[str, Player]) -> Table:
    table = Table(match)
    seats = seats_of(table)
    for value in saved:
        fields = Fields(value)
        name = match.players[seat_of(fields.take("seat", str), match.players)]
        if name in seats:
            raise RecordError(f"{show(name)} has two bots")
        heard = check_int(fields.take("heard", int), "'heard'", 0, rounds_dealt(match))
        stand_in = fields.maybe("stand_in", bool) or False
        seats[name] = Seated(_bot(fields, name, seats, own_bots), heard, stand_in)
        fields.done()
    return table


def _bot(
    fields: Fields, name: str, seats: Mapping[str, Seated], own_bots: Mapping[str, Player]
) -> Player:
    if (data := fields.maybe("bot", dict)) is not None:
        return bots.from_dict(data)
    if (other := fields.maybe("same_as", str)) is not None:
        if other not in seats:
            raise RecordError(f"'same_as' must be an earlier bot's seat, not {show(other)}")
        return seats[other].bot
    if name not in own_bots:
        raise RecordError(f"a bot of your own plays for {show(name)}; pass that in bots=")
    return own_bots[name]


def _variant(fields: Fields, version: int, rules: tuple[HouseRule, ...]) -> Variant:
    too_new = [key for key, since in _ADDED_IN.items() if since > version]
    named = read_variant(Fields(fields.take("variant", dict)), too_new)
    if "own_rules" in too_new and named.house_rules:
        named = named.replace(house_rules=_whose_rules(named, version, rules))
    variant = with_code(named, rules)
    for rule in variant.house_rules:
        if isinstance(rule, NameOnly):
            raise RecordError(
                f"it is played with the house rule {show(rule.name)}; pass that in house_rules=, "
                "as it is not a built-in one"
            )
    return variant


def _whose_rules(variant: Variant, version: int, given: tuple[HouseRule, ...]) -> list[NameOnly]:
    """An older record does not say whose its rules are, so a rule that is passed comes first."""
    own = set(rule_names(filter(is_own, given)))
    if version < 4:
        own.add(FirstOutEnds.name)  # No built-in rule had this name yet.
    return [NameOnly(name, is_own=name in own) for name in rule_names(variant.house_rules)]


def _round(fields: Fields, header: _Header, variant: Variant) -> Round:
    number = check_int(fields.take("number", int), "'number'", 1, MAX_ROUNDS)
    game = start(_setup(fields, header.players, variant, number, header.version), header.seed)
    _play(fields, game, header.version)
    return game


def _match(fields: Fields, header: _Header, variant: Variant) -> tuple[Match, list[object]]:
    take = fields.maybe if variant.elimination else fields.take
    length, dealer = take("agreed_rounds", int), fields.take("dealer", str)
    match = Match(header.players, variant, rounds=length, seed=header.seed, dealer=dealer)
    rounds = fields.take("rounds", list)
    if len(rounds) > MAX_ROUNDS:
        raise RecordError(f"it has {len(rounds)} rounds, and the limit is {MAX_ROUNDS}")
    _seating(fields, match, header.version)
    fields.done()
    return match, rounds


def _match_round(value: object, match: Match, number: int, version: int) -> None:
    fields = Fields(value)

    def read_setup(players: tuple[str, ...], due: int) -> Setup:
        setup = _setup(fields, players, match.variant, number, version)
        if setup.dealer != due and (version < 2 or (version < 5 and number == 1)):
            expected, found = isolate_bidi(players[due]), isolate_bidi(players[setup.dealer])
            raise RecordError(f"it is {expected}'s deal, not {found}'s")
        return setup

    game = replay_deal(match, read_setup)
    # A join or a withdrawal that was legal during a round is legal at its start, to the same end.
    joined = _seating(fields, match, version)
    saved = fields.maybe("late_points", dict) if version >= _HAS_LATE_POINTS else None
    _play(fields, game, version)
    if version >= _HAS_LATE_POINTS:
        replay_points(match, within("late_points", _late_points, saved or {}, joined))
    elif joined:
        replay_points(match, _late_points_in_format_5(match, joined))


def _seating(fields: Fields, match: Match, version: int) -> list[str]:
    """Let people come and go. Returns those who joined, and are still in."""
    if version < 5:
        for name in fields.maybe("withdrawn", list) or ():
            within("withdrawn", match.withdraw, name)
        return []
    changes = fields.maybe("seating", list) or ()
    names = {within("seating", _change, change, match) for change in changes}
    return [name for name in match.remaining if name in names]


def _change(value: object, match: Match) -> str:
    fields = Fields(value)
    kind, player = fields.take("type", str), fields.take("player", str)
    fields.done()
    if kind == "join":
        match.join(player)
    elif kind == "withdraw":
        match.withdraw(player)
    else:
        raise RecordError(f"'type' must be 'join' or 'withdraw', not {show(kind)}")
    return player


def _late_points(saved: dict[str, object], joined: list[str]) -> dict[str, int]:
    fields = Fields(saved)
    given = {name: fields.maybe(key, int) or 0 for name, key in _keys(joined, saved)}
    fields.done()
    return {name: check_int(points, show(name), 0, MAX_ROUNDS) for name, points in given.items()}


def _late_points_in_format_5(match: Match, joined: list[str]) -> dict[str, int]:
    """It does not list them. Everyone who joined was raised to the highest score still in."""
    scores = settled_scores(match)
    highest = max(scores[name] for name in match.remaining)
    return {name: highest - scores[name] for name in joined}


def _setup(
    fields: Fields, players: tuple[str, ...], variant: Variant, number: int, version: int
) -> Setup:
    hands = within("hands", _hands, fields, players, variant)
    dealer = seat_of(fields.take("dealer", str), players)
    first = chosen_seat(fields.maybe("first", str), players) if version >= 2 else None
    secret = variant.deck.find(fields.take("secret_card", str)) if variant.secret_card else None
    return given_setup(variant, hands, dealer, secret, number, first)


def _hands(fields: Fields, players: tuple[str, ...], variant: Variant) -> dict[str, list[int]]:
    given = fields.take("hands", dict)
    unread, deck = Fields(given), variant.deck
    hands = {name: deck.find_all(unread.take(key, list)) for name, key in _keys(players, given)}
    unread.done()
    return hands


def _keys(names: Iterable[str], given: dict[str, object]) -> list[tuple[str, str]]:
    """Each name, with the key that stands for it.

    A tool may have split or joined the accents of values, and left keys as they were.
    """
    short = (key for key in islice(given, MAX_PLAYERS) if len(key) <= MAX_DECOMPOSED)
    keys = {normalize("NFC", key): key for key in short}
    return [(name, keys.get(normalize("NFC", name), name)) for name in names]


def _play(fields: Fields, game: Round, version: int) -> None:
    moves = fields.take("moves", list)
    winners = fields.maybe("winners", list) if version >= _HAS_WINNERS else None
    fields.done()
    try:
        _moves(moves, game)
        if version >= _HAS_WINNERS:
            _check_winners(winners, game)
    except RecordError as error:
        if not game.variant.house_rules:
            raise
        names = listed(map(show, rule_names(game.variant.house_rules)))
        raise RecordError(
            f"{error}; if a house rule has changed, pass it as it was (the record has {names})"
        ) from None


def _check_winners(saved: list[object] | None, game: Round) -> None:
    found = winners_of(game)
    if saved != found:
        was, now = (
            "not over" if each is None else f"won by {show(each)}" for each in (saved, found)
        )
        raise RecordError(f"it was saved as {was}, but its moves leave it {now}")


def _moves(moves: list[object], game: Round) -> None:
    for number, value in enumerate(moves, 1):
        try:
            _move(value, game)
        except OldMaidError as error:
            raise RecordError(f"move {number}: {error}") from None


def _move(value: object, game: Round) -> None:
    fields = Fields(value)
    kind = fields.take("type", str)
    if kind == "pass":
        to = fields.take("to", dict)
        names = {key: name for name, key in _keys(game.players, to)}
        game.pass_hands({names.get(key) or key: taker for key, taker in to.items()})
    else:
        _players_move(kind, fields.take("by", str), fields, game)
    fields.done()


def _players_move(kind: str, by: str, fields: Fields, game: Round) -> None:
    if kind == "draw":
        replay_draw(game, by, fields.take("position", int), fields.take("card", str))
    elif kind == "offer":
        offer = Offer(order=fields.maybe("order", list), raised=fields.maybe("raised", str))
        raised_at = None if offer.raised is None else fields.take("raised_at", int)
        replay_offer(game, by, offer, raised_at)
    elif kind == "choose":
        game.choose(fields.take("offerer", str), by=by)
    elif kind == "lay":
        pairs = fields.take("pairs", list)
        for pair in pairs:
            typed(pair, list, "a pair")
        game.lay_pairs(pairs, by=by)
    elif kind == "false_pair":
        cards = fields.take("cards", list)
        if len(cards) != 2:
            raise RecordError(f"a false pair has two cards, not {len(cards)}")
        game.lay_false_pair(*cards, by=by)
    else:
        raise RecordError(
            "'type' must be 'choose', 'offer', 'draw', 'lay', 'false_pair' or 'pass', "
            f"not {show(kind)}"
        )
