"""`advance` and `wire.moves`: all that a host needs between two messages."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import NAMES, Stubborn, everything, finished, load_example, table
from oldmaid import LimitError, Player, SetupError, advance, deal, play, wire
from oldmaid.bots import Bluffer
from strategies import deals, randoms, rounds, small_seeds


class Listener(Player):
    heard = 0

    def round_over(self, view):
        self.heard += view.is_over()


def test_it_stops_at_each_move_of_an_absent_seat():
    game, bots = table("2C 3C QS", "2D 4C", "3D 4D"), {"Ana": Listener(), "Zed": None}
    assert advance(game, bots) == ("Ben",)
    assert game.turn().action == "draw"
    before = everything(game)
    assert advance(game, bots) == advance(game, {}) == advance(game, bots, max_draws=0) == ("Ben",)
    assert everything(game) == before


def test_bots_lay_without_waiting_for_the_people_before_them():
    game = deal(NAMES[:4], table("QS", "", manual_pairs=True).variant, seed=1)
    assert advance(game, {"Ben": Listener(), "Dee": Listener()}) == ("Ana", "Cem")
    assert game.turn().laying == ("Ana", "Cem")


def test_it_tells_the_players_when_a_persons_move_has_ended_the_round():
    game, bot = table("2C QS", "2D"), Listener()
    while waiting := advance(game, {"Ana": bot}):
        assert bot.heard == 0
        wire.apply(game, wire.moves(game.view("Ben"))[0], by=waiting[0])
    assert (game.is_over(), bot.heard) == (True, 1)


def test_its_errors_are_those_of_play():
    game = table("2C QS", "2D")
    with pytest.raises(LimitError, match="max_draws=5"):
        advance(game, {"Ana": Stubborn(), "Ben": Stubborn()}, max_draws=5)
    with pytest.raises(SetupError, match="must map each name to a Player"):
        advance(game, None)
    with pytest.raises(SetupError, match="is a class"):
        advance(game, {"Ana": Listener})


@given(deals(), randoms)
@pytest.mark.no_cover
def test_people_who_answer_as_bots_would_give_the_game_that_play_does(game, rng):
    def bots():
        return {name: Bluffer(seat) for seat, name in enumerate(game.players)}

    twin, everyone = game.copy(), bots()
    play(twin, bots())
    seated = {name: bot for name, bot in everyone.items() if rng.random() < 0.5}
    while waiting := advance(game, seated):
        assert waiting == game.turn().due
        assert seated.keys().isdisjoint(waiting)
        wire.apply(game, wire.ask(everyone[waiting[0]], game.view(waiting[0])), by=waiting[0])
    if game.variant.manual_pairs:  # They lay in another order, which a rule could make much of.
        assert game.variant.house_rules or game.outcome() == twin.outcome()
    else:
        assert everything(game) == everything(twin)


def test_the_messages_for_each_kind_of_move():
    game = table("2C 2D QS", "3C", "3D", manual_pairs=True, choose_offerer=True)
    seen = []
    for _ in range(4):
        [name] = game.turn().due
        seen.append(wire.moves(game.view(name)))
        wire.apply(game, seen[-1][0], by=name)
    assert seen == [
        [{"type": "lay", "at": 1, "pairs": [["2C", "2D"]]}],
        [{"type": "choose", "at": 2, "offerer": name} for name in ("Ana", "Cem")],
        [{"type": "offer", "at": 3, "raised": card, "order": None} for card in (None, "QS")],
        [{"type": "draw", "at": 4, "position": 0}],
    ]
    assert wire.moves(finished(game).view("Ana")) == []
    with pytest.raises(SetupError, match="the view must be a View"):
        wire.moves(game)


def assert_every_message_is_accepted(make):
    game = make()
    for name in (None, *game.players):
        messages = wire.moves(wire.read_view(game.view(name).to_dict()))
        assert bool(messages) == (not game.is_over() and name in game.turn().due)
        assert len(set(map(json.dumps, messages))) == len(messages)
        for message in messages:
            fresh = make()
            wire.apply(fresh, json.dumps(message), by=name)
            assert fresh.view(name) != game.view(name)


@given(rounds())
def test_every_message_is_accepted_by_a_round(game):
    assert_every_message_is_accepted(game.copy)


@pytest.fixture(scope="module")
def own_game():
    return load_example("own_game")


@given(small_seeds, st.lists(st.integers(0, 99), max_size=30))
def test_every_message_is_accepted_by_a_game_of_ones_own(own_game, seed, presses):
    def make():
        game = own_game.DrawPile("Ana", "Ben", seed)
        for press in presses:
            if waiting := advance(game, {}):
                buttons = wire.moves(game.view(waiting[0]))
                wire.apply(game, buttons[press % len(buttons)], by=waiting[0])
        return game

    assert_every_message_is_accepted(make)
