"""A game written from scratch: what takes it, and what says that it needs a Round."""

import json

import pytest

from helpers import cards_in, load_example
from oldmaid import (
    Game,
    IllegalMoveError,
    Match,
    Offer,
    OldMaidError,
    StaleMoveError,
    WrongPlayerError,
    bots,
    deal,
    odds,
    play,
    records,
    svg,
    testing,
    wire,
)

DrawPile = load_example("own_game").DrawPile


@pytest.mark.no_cover
def test_it_passes_the_checks():
    testing.check_game(lambda seed: DrawPile("Ana", "Ben", seed))


def test_only_the_winner_is_ever_said_to_be_out():
    for seed in range(100):
        game = DrawPile("Ana", "Ben", seed)
        winners = play(game).winners
        out = [name for event in game.view().history for name in getattr(event, "out", ())]
        assert out == list(winners)


@pytest.mark.parametrize("bot", bots.__all__)
def test_every_bot_plays_it_to_a_queen(bot):
    game = DrawPile("Ana", "Ben", seed=len(bot))
    assert isinstance(game, Game)
    outcome = play(game, {"Ana": getattr(bots, bot)(1), "Ben": bots.Bluffer(2)})
    assert [card.rank for card in outcome.odd_cards[outcome.holder]] == ["Q"]
    assert sum(game.view().pair_counts.values()) == 25


def test_it_plays_across_a_wire_and_is_drawn():
    game, bot = DrawPile("Ana", "Ben", seed=1), bots.Bluffer(1)
    while not game.is_over():
        name = game.turn().drawer if game.turn().offered else game.turn().offerer
        view = wire.read_view(json.dumps(game.view(name).to_dict()))
        assert view == game.view(name)
        assert cards_in(game.view()) == set()
        assert svg.render(view).startswith("<svg")
        wire.apply(game, wire.ask(bot, view), by=name)
    message = {"type": "false_pair", "at": 1, "cards": ["QS", "2C"]}
    with pytest.raises(IllegalMoveError, match="false pairs are not allowed"):
        wire.apply(game, message, by="Ana", false_pairs=True)


@pytest.mark.parametrize(
    ("move", "error"),
    [
        (lambda game: game.offer(by="Ben"), WrongPlayerError),
        (lambda game: game.offer(at=99), StaleMoveError),
        (lambda game: game.offer(Offer(order=[])), IllegalMoveError),
        (lambda game: game.draw(by="Ana"), WrongPlayerError),
        (lambda game: game.draw(50), IllegalMoveError),
    ],
)
def test_a_view_gives_it_the_referees_own_errors(move, error):
    codes = []
    for game in (DrawPile("Ana", "Ben", seed=1), deal(["Ana", "Ben"], seed=1)):
        before = game.view("Ana")
        with pytest.raises(error) as caught:
            move(game)
        codes.append(caught.value.code)
        assert game.view("Ana") == before
    assert codes[0] == codes[1]


@pytest.mark.parametrize(
    "call",
    [odds.exact, lambda game: odds.simulate(game, games=1), records.dumps, records.replay, Match],
)
def test_the_rest_say_that_they_need_a_round(call):
    with pytest.raises(OldMaidError, match="needs a Round, and DrawPile is another kind of Game"):
        call(DrawPile("Ana", "Ben"))
