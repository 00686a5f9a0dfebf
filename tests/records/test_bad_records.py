"""Whatever is wrong with a record, the error is a RecordError with the place and the cause."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import GONE, ROOT, paths, with_edit, with_points
from oldmaid import Match, RecordError, Round, deal, records
from strategies import json_values

TEXTS = {
    path.stem.split("-")[1]: path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "tests" / "compat").glob("records_v[1-4]/*.json"))
}


def edited(name, path, value):
    return json.dumps(with_edit(json.loads(TEXTS[name]), path, value))


def first_two_swapped(hands):
    return hands | {"Ana": hands["Ben"], "Ben": hands["Ana"]}


# fmt: off
EDITS = [
    ("mid", "format", "chess", "this is not an oldmaid record"),
    ("mid", "version", 7, "header: format version 7 is newer than 6; upgrade oldmaid"),
    ("mid", "version", 2, "variant: 'face_up' is missing"),
    ("mid", "variant.face_up", True, "variant: 'face_up' does not belong here"),
    ("face", "variant.manual_pairs", True, "variant: 'manual_pairs' does not belong here"),
    ("rules", "variant.house_rules", [7], "variant: a house rule's name must be a string"),
    ("rules", "variant.max_players", 21, "variant: max_players must be a whole number from 2 to"),
    ("rules", "variant.house_rules", GONE, "variant: 'house_rules' is missing"),
    ("laying", "variant.sides", GONE, "variant: 'sides' is missing"),
    ("laying", "moves.0.pairs", GONE, "round: move 1: 'pairs' is missing"),
    ("laying", "moves.0.pairs", ["12 9"], "round: move 1: a pair must be a list"),
    ("laying", "variant.manual_pairs", False, "round: move 1: at this table, pairs are laid"),
    ("mid", "first", "Cem", "round: 'first' does not belong here"),
    ("face", "first", "Zed", "round: 'Zed' is not in this game"),
    ("face", "first", "Ana", "round: move 1: it is Ana's turn to draw, not Cem's"),
    ("secret", "rounds.0.dealer", "Ben", "round 1: it is Ana's deal, not Ben's"),
    ("secret", "seed", "9" * 78, "header: the seed must be a whole number from 0 to 2**256 - 1"),
    ("mid", "version", 0, "header: 'version' must be a whole number of at least 1"),
    ("mid", "version", True, "header: 'version' must be a whole number, not True"),
    ("mid", "kind", "game", "header: 'kind' must be one of 'round', 'match', 'table'"),
    ("mid", "seed", 7, "header: 'seed' must be a string of up to 78 digits"),
    ("mid", "seed", "7e3", "header: 'seed' must be a string of up to 78 digits"),
    ("mid", "players", GONE, "header: 'players' is missing"),
    ("mid", "players", ["Ana"], "header: the number of players must be from 2 to 20"),
    ("mid", "variant.direction", "up", "variant: direction must be a Direction or one of"),
    ("mid", "variant.holder_wins", 0, "variant: 'holder_wins' must be true or false, not 0"),
    ("mid", "variant.forfeit", 1, "variant: 'forfeit' must be a string, not 1"),
    ("mid", "variant.jokers", 1, "variant: 'jokers' does not belong here"),
    ("mid", "variant.deck.0", "AC", "variant: each kind in 'deck' must be a list, not 'AC'"),
    ("mid", "variant.deck.0", ["AC"] * 466, "variant: a deck must have at most 512 cards"),
    ("mid", "variant.deck.0", ["AC"] * 465, "variant: the deck leaves 2 odd cards"),
    ("mid", "variant.deck.0.0", "2C", "variant: 2♣ is in two kinds"),
    ("mid", "variant.deck.0.0", 2, "variant: a card must be a string, not 2"),
    ("mid", "variant.deck.0.0", {"rank": "A", "suit": ""}, "variant: a suit must be a Suit"),
    ("mid", "variant.deck.0.0", {"rank": "A", "pips": 1}, "variant: 'pips' does not belong"),
    ("mid", "number", 0, "round: 'number' must be a whole number from 1 to 10000"),
    ("mid", "dealer", "Zed", "round: 'Zed' is not in this game"),
    ("mid", "secret_card", "QD", "round: 'secret_card' does not belong here"),
    ("mid", "hands.Ben", GONE, "round: hands: 'Ben' is missing"),
    ("mid", "hands.Zed", [], "round: hands: 'Zed' does not belong here"),
    ("mid", "hands.Ben.0", "2X", "round: hands: '2X' is not a card in this deck"),
    ("mid", "hands.Ben.0", "2C", "round: 2♣ is listed twice"),
    ("mid", "moves.0", [], "round: move 1: it must be an object, not []"),
    ("mid", "moves.0.type", "snap", "round: move 1: 'type' must be 'choose', 'offer', 'draw',"),
    ("mid", "moves.0.by", "Ben", "round: move 1: it is Ana's turn to offer, not Ben's"),
    ("mid", "moves.0.raised_at", 0, "round: move 1: the order has the raised card at 3"),
    ("mid", "moves.0.raised", GONE, "round: move 1: 'raised_at' does not belong here"),
    ("mid", "moves.1.card", "3C", "round: move 2: the offer did not have 3♣ at position 3"),
    ("mid", "moves.1.by", "Cem", "round: move 2: it is Ben's turn to draw, not Cem's"),
    ("mid", "moves.2.card", "QS", "round: move 3: Q♠ is not in Ben's hand"),
    ("mid", "moves.2.position", 1, "round: move 3: the position must be a whole number from 0"),
    ("mid", "moves.2.position", 0.5, "round: move 3: 'position' must be a whole number, not 0.5"),
    ("mid", "moves.3.raised_at", 2, "round: move 4: 'raised_at' must be a whole number from 0"),
    ("mid", "moves.3.raised_at", -1, "round: move 4: 'raised_at' must be a whole number from 0"),
    ("custom", "secret_card", "owl", "round: owl cannot be the secret card with these hands"),
    ("custom", "moves.1.cards", ["AH"], "round: move 2: a false pair has two cards, not 1"),
    ("custom", "moves", lambda moves: moves * 2, "round: move 3: the round is over"),
    ("points", "agreed_rounds", GONE, "match: 'agreed_rounds' is missing"),
    ("points", "agreed_rounds", 1, "round 2: the match was already over"),
    ("points", "scores", {}, "match: 'scores' does not belong here"),
    ("points", "withdrawn", ["Dee", "Dee"], "match: withdrawn: Dee is no longer in"),
    ("points", "rounds", [{}] * 10_001, "match: it has 10001 rounds, and the limit is 10000"),
    ("points", "rounds", [{}] * 10_000, "round 1: hands: 'hands' is missing"),
    ("points", "rounds.0.moves.11", GONE, "round 2: the round before it is not finished"),
    ("points", "rounds.1.dealer", "Cem", "round 2: it is Ben's deal, not Cem's"),
    ("points", "rounds.1.hands", first_two_swapped, "round 2: the whole deck must be dealt, in"),
    ("points", "rounds.1.moves.1.card", "owl", "round 2: move 2: the offer did not have owl at"),
    ("points", "rounds.1.moves.1.position", 0, "round 2: move 2: the offer did not have Old Maid"),
    ("elimination", "agreed_rounds", 2, "match: Papaz kaçtı is played by elimination"),
]
# fmt: on


@pytest.mark.parametrize(("name", "path", "value", "message"), EDITS, ids=[e[3] for e in EDITS])
def test_the_error_gives_the_place_and_the_cause(name, path, value, message):
    keys = [int(key) if key.isdigit() else key for key in path.split(".")]
    with pytest.raises(RecordError) as caught:
        records.loads(edited(name, keys, value))
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "^the record is empty$"),
        (b"\xef\xbb\xbf \n", "the record is empty"),
        (TEXTS["mid"][:30], "line 3, column 3: the record is cut short or is not JSON"),
        (TEXTS["custom"].encode("cp1254", "replace"), r"byte \d+ is not valid UTF-8"),
        ("[]", "not an oldmaid record"),
        ('{"b": 1, "a": 1, "a": 2}', "the key 'a' is repeated"),
        ("[" * 10**6, "^the record is nested too deeply to read$"),
        ('{"a":' * 10**6, "nested too deeply"),
        ("[" * 200 + '"\ud800"' + "]" * 200, "not an oldmaid record"),
        ("9" * 10**5, "a number that is too long"),
    ],
    ids=range(10),
)
def test_unreadable_text(text, cause):
    with pytest.raises(RecordError, match=cause):
        records.loads(text)


def test_a_draw_must_fit_an_arranged_fan_that_has_no_bait():
    record = json.loads(TEXTS["mid"])
    del record["moves"][0]["raised"], record["moves"][0]["raised_at"]
    record["moves"][1]["card"] = "3C"
    with pytest.raises(RecordError, match="move 2: the offer did not have 3♣ at position 3"):
        records.loads(json.dumps(record))


@pytest.mark.parametrize("name", TEXTS)
def test_a_whole_number_with_a_point_is_a_whole_number(name):
    assert records.dumps(records.loads(with_points(TEXTS[name]))) == records.dumps(
        records.loads(TEXTS[name])
    )


def test_a_record_of_the_other_kind():
    with pytest.raises(RecordError, match="the record of a round; load it as a Round"):
        records.loads(TEXTS["mid"], Match)
    with pytest.raises(RecordError, match="the record of a match; load it as a Match"):
        records.loads(TEXTS["points"], Round)


def test_the_limit_is_64_mib(tmp_path):
    path = tmp_path / "big.json"
    path.write_bytes(TEXTS["mid"].encode().ljust(64 * 2**20))
    assert records.load(path).turn().offered
    with path.open("ab") as file:
        file.write(b" ")
    for load in (lambda: records.load(path), lambda: records.loads("é" * (32 * 2**20 + 1))):
        with pytest.raises(RecordError, match="larger than the limit of 64 MiB"):
            load()


@pytest.mark.parametrize("name", TEXTS)
def test_every_truncation_is_refused(name):
    data = TEXTS[name].encode().rstrip()
    for length in range(len(data)):
        with pytest.raises(RecordError):
            records.loads(data[:length])


PLACES = [(name, path) for name, text in TEXTS.items() for path in paths(json.loads(text))]


def loads_whole_or_is_refused(text):
    game = None
    with contextlib.suppress(RecordError):
        game = records.loads(text)
    return game is None or records.dumps(records.loads(records.dumps(game))) == records.dumps(game)


@settings(max_examples=10 * settings().max_examples)
@given(st.sampled_from(PLACES), st.just(GONE) | json_values)
def test_no_other_error_gets_out_for_any_value(place, value):
    assert loads_whole_or_is_refused(edited(*place, value))


@settings(max_examples=3 * settings().max_examples)
@given(st.sampled_from(list(TEXTS.values())), st.integers(0, 3000), st.integers(0, 9), st.binary())
def test_no_other_error_gets_out_for_any_bytes(text, start, length, noise):
    data = text.encode()
    assert loads_whole_or_is_refused(data[:start] + noise + data[start + length :])


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["Ana", "Ana: the first", "\u3a3a"])
def test_a_colon_in_a_name_is_no_repeated_key_and_hides_none(name, encoding):
    def load(text):
        return records.loads(text.encode(encoding) if encoding else text)

    text = records.dumps(deal([name, "Ben"], seed=1))
    assert load(text).players == (name, "Ben")
    with pytest.raises(RecordError, match="the key 'number' is repeated"):
        load(text.replace('"number": 1', '"number": 1, "number": 1'))
