"""Moves as messages, and the errors that a player can cause."""

import json
import pickle
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from helpers import NAMES, everything, finished, refusals, refused, table, with_points
from lobby import lobby_refusals
from oldmaid import (
    PAPAZ_KACTI,
    GameOverError,
    IllegalMoveError,
    Match,
    Offer,
    OldMaidError,
    Player,
    SetupError,
    StaleMoveError,
    WrongPlayerError,
    bots,
    deal,
    play,
    step,
    wire,
)
from oldmaid._words.refusals import REFUSALS
from strategies import json_values, rounds


@pytest.fixture
def game():
    return table("2C 3C QS", "2D 4C", "3D 4D")


def test_bots_across_a_wire_play_the_game_that_they_play_at_home():
    def seated():
        return {name: getattr(bots, bot)(1) for name, bot in zip(NAMES, bots.__all__, strict=False)}

    players = seated()
    game = deal(players, seed=1)
    while not game.is_over():
        name = game.turn().drawer if game.turn().offered else game.turn().offerer
        message = wire.ask(players[name], wire.read_view(json.dumps(game.view(name).to_dict())))
        wire.apply(game, json.dumps(message), by=name)
    assert everything(game) == everything(finished(deal(players, seed=1), seated()))


def test_ask_gives_codes_however_the_player_spelt_them(game):
    class Wordy(Player):
        def offer(self, view):
            return Offer(order="queen of spades, 3c 2♣", raised=view.hand[0])

    message = wire.ask(Wordy(), game.view("Ana"))
    assert message == {"type": "offer", "at": 1, "raised": "2C", "order": ["QS", "3C", "2C"]}
    wire.apply(game, message, by="Ana")
    assert wire.ask(Wordy(), game.view("Ben")) == {"type": "draw", "at": 2, "position": None}


def test_what_ask_refuses(game):
    class Later(Player):
        async def offer(self, view):
            return None

    for player, view, error in (
        (bots.Blind(), game.view("Ben"), WrongPlayerError),
        (bots.Blind(), game.view(), WrongPlayerError),
        (bots.Blind(), finished(game.copy()).view("Ana"), GameOverError),
        (bots.Blind(), game, SetupError),
        (bots.Blind, game.view("Ana"), SetupError),
        (Later(), game.view("Ana"), SetupError),
    ):
        with pytest.raises(error):
            wire.ask(player, view)


def test_a_false_pair_needs_the_hosts_leave(game):
    message = {"type": "false_pair", "at": 1, "cards": ["3D", "4D"]}
    with refused(game, IllegalMoveError, "not allowed at this table"):
        wire.apply(game, message, by="Cem")
    with refused(game, SetupError, "false_pairs must be a bool"):
        wire.apply(game, message, by="Cem", false_pairs="no")
    wire.apply(game, message, by="Cem", false_pairs=True)
    assert game.hand("Cem") == ()


def test_the_host_must_name_the_sender_and_pass_a_game(game):
    with refused(game, WrongPlayerError):
        wire.apply(game, {"type": "offer", "at": 1}, by=None)
    with pytest.raises(SetupError, match="is not a Game"):
        wire.apply(Match(2), {"type": "offer", "at": 1}, by="Player 1")


def test_the_last_draw_sent_twice_is_stale():
    game = table("2C", "2D QS")
    game.offer()
    wire.apply(game, {"type": "draw", "at": 2}, by="Ben")
    with refused(game, StaleMoveError):
        wire.apply(game, {"type": "draw", "at": 2}, by="Ben")


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": "offer"}, "'at' is missing"),
        ({"type": "offer", "at": None}, "'at' must be a whole number, not None"),
        ({"type": "offer", "at": True}, "'at' must be a whole number, not True"),
        ({"type": "offer", "at": 1, "by": "Ben"}, "'by' does not belong here"),
        ({"type": "offer", "at": 1, "order": "2C 3C QS"}, "'order' must be a list"),
        ({"type": "offer", "at": 1, "order": ["2C"] * 513}, "at most 512 items"),
        ({"type": "offer", "at": 1, "raised": "Q" * 201}, "the limit is 200"),
        ({"type": "false_pair", "at": 1, "cards": ["2C"]}, "two cards, not 1"),
        ({"type": "undo", "at": 1}, "'type' must be"),
        ('{"type": "offer", "at": 1, "at": 1}', "the key 'at' is repeated"),
        ("[]", "a message must be an object"),
        (b"\xff", "not valid UTF-8"),
        ("[" * 10**5, "nested too deeply"),
        (" " * (2**20 + 1), "limit of 1 MiB"),
    ],
    ids=range(14),
)
def test_what_is_not_a_move(game, message, cause):
    with refused(game, IllegalMoveError, f"^that is not a move: .*{cause}") as caught:
        wire.apply(game, message, by="Ana")
    assert caught.value.code == "bad_message"


KEYS = st.sampled_from(["at", "type", "position", "raised", "order", "cards", "pairs"])


@settings(max_examples=5 * settings().max_examples)
@given(
    st.sampled_from(["offer", "draw", "lay", "false_pair"]),
    st.dictionaries(KEYS, json_values, max_size=2),
    st.sampled_from(NAMES[:4]),
    st.booleans(),
    st.none() | st.binary(max_size=3),
)
def test_only_our_errors_get_out_and_a_refused_message_changes_nothing(
    kind, junk, by, offered, noise
):
    game = table("2C 3C QS", "2D 4C", "3D 4D", manual_pairs=kind == "lay")
    if offered and kind != "lay":
        game.offer()
    message = {"type": kind, "at": game.turn().id} | junk
    if noise is not None:
        message = json.dumps(message).encode().replace(b":", noise + b":", 1)
    before = everything(game)
    try:
        wire.apply(game, message, by=by, false_pairs=True)
    except OldMaidError as error:
        sent = json.dumps(error.to_dict(), ensure_ascii=False).encode()
        outcome = json.loads(sent)["code"] in REFUSALS and everything(game) == before
    else:
        outcome = len(game.history) == len(before[1]) + 1
    assert outcome


MOVES = Draft202012Validator({"$ref": "#/$defs/move", "$defs": wire.schema()["$defs"]})
NEAR_MISSES = st.sampled_from([1.0, 1.5, 1e30, "Q" * 201, ["2C", "Q" * 201], [["2C", "3C"]]])


@settings(max_examples=5 * settings().max_examples)
@given(
    st.sampled_from(["offer", "draw", "lay", "false_pair"]),
    st.dictionaries(KEYS | st.just("postion"), json_values | NEAR_MISSES, max_size=2),
)
def test_the_schema_and_apply_agree_on_what_is_a_move(kind, keys):
    message, code = {"type": kind, "at": 1} | keys, None
    try:
        wire.apply(table("2C 3C QS", "2D 3D"), message, by="Ana", false_pairs=True)
    except OldMaidError as error:
        code = error.code
    if MOVES.is_valid(message):
        assert code != "bad_message"
    else:
        assert code in ("bad_message", "bad_turn_id", "not_your_draw")


def test_a_whole_number_with_a_point_is_a_whole_number(game):
    wire.apply(game, '{"type": "offer", "at": 1.0}', by="Ana")
    wire.apply(game, {"type": "draw", "at": 2.0, "position": 1.0}, by="Ben")
    assert repr(game.history[-1].position) == "1"
    learner = bots.Learner(1).to_dict() | {"choices": 3, "awaited": [{"player": "A", "index": 4}]}
    again = bots.from_dict(json.loads(with_points(json.dumps(learner))))
    assert json.dumps(again.to_dict()) == json.dumps(learner)


@given(rounds(), st.integers(-1, 9))
def test_a_views_check_agrees_with_the_referee(game, position):
    def result(call):
        try:
            call()
        except OldMaidError as error:
            return error.to_dict()

    card = game.variant.deck.cards[position]
    for name in game.players:
        view, offer = game.view(name), Offer(raised=card)
        assert result(partial(view.check_draw, position)) == result(
            partial(game.copy().draw, position, by=name)
        )
        assert result(partial(view.check_offer, offer)) == result(
            partial(game.copy().offer, offer, by=name)
        )


def test_every_error_pickles_with_its_code_and_fits_the_schema():
    validator = Draft202012Validator(wire.schema()["$defs"]["error"])
    errors = refusals() | lobby_refusals()
    assert errors.keys() == REFUSALS.keys()
    for error in (*errors.values(), SetupError("mine")):
        validator.validate(json.loads(json.dumps(error.to_dict())))
        assert pickle.loads(pickle.dumps(error)).to_dict() == error.to_dict()


def test_a_bots_refused_answer_keeps_its_code(game):
    game.offer()
    wild = type("Wild", (Player,), {"draw": lambda self, view: 7})()
    with pytest.raises(IllegalMoveError, match=r"Wild\.draw") as caught:
        step(game, dict.fromkeys(NAMES, wild))
    assert (caught.value.code, caught.value.details) == ("position_out_of_range", {"size": 3})


def test_the_scoreboard():
    match = Match(NAMES[:4], PAPAZ_KACTI, seed=7)
    play(match.next_round())
    match.withdraw("Ana")
    assert match.to_dict() == {
        "variant": "Papaz kaçtı",
        "players": list(NAMES[:4]),
        "rounds": None,
        "round": 1,
        "played": 1,
        "scores": {"Ana": 0, "Ben": 1, "Cem": 0, "Dee": 0},
        "late_points": {},
        "remaining": ["Cem", "Dee"],
        "eliminated": ["Ben"],
        "withdrawn": ["Ana"],
        "winners": None,
    }
