"""Every loop stops after the same number of draws without a pair, and at no other length."""

import asyncio

import pytest

from helpers import NAMES, Stubborn, draws, table
from oldmaid import (
    LimitError,
    Match,
    Table,
    TwinDeck,
    Variant,
    advance,
    deal,
    play,
    play_async,
)
from oldmaid._hosting import draw_limit
from oldmaid.bots import Blind

LONG = Variant("Long", TwinDeck([f"w{number}" for number in range(99)]))
LOOPS = [play, advance, lambda *args, **options: asyncio.run(play_async(*args, **options))]


class Own:
    """A game that is no Round."""

    def __init__(self, game):
        self.game = game

    def __getattr__(self, name):
        return getattr(self.game, name)


@pytest.fixture
def short_limit(monkeypatch):
    monkeypatch.setattr(draw_limit, "MAX_DRAWS", 20)


def test_the_largest_game_finishes():
    deck = TwinDeck([f"w{number}" for number in range(255)])
    game = deal(20, Variant("Big", deck, max_players=20), seed=0)
    assert play(game).holder
    assert len(draws(game)) > draw_limit.MAX_DRAWS


@pytest.mark.usefixtures("short_limit")
@pytest.mark.parametrize("manual_pairs", [False, True])
@pytest.mark.parametrize("wrap", [Own, lambda game: game])
@pytest.mark.parametrize("loop", LOOPS)
def test_each_pair_starts_the_count_again_unless_max_draws_is_given(loop, wrap, manual_pairs):
    game = deal(2, LONG.replace(manual_pairs=manual_pairs), seed=1)
    players = dict.fromkeys(game.players, Blind(1))
    with pytest.raises(LimitError, match="max_draws=20 "):
        loop(wrap(game), players, max_draws=20)
    assert len(draws(game)) == 20
    loop(wrap(game), players)
    assert (game.is_over(), len(draws(game)) > 40) == (True, True)


@pytest.mark.usefixtures("short_limit")
@pytest.mark.parametrize("manual_pairs", [False, True])
@pytest.mark.parametrize("loop", LOOPS)
def test_a_round_with_no_pairs_is_stopped(loop, manual_pairs):
    game = table("2C QS", "2D", manual_pairs=manual_pairs)
    with pytest.raises(LimitError, match="20 draws without a pair"):
        loop(game, dict.fromkeys(NAMES, Stubborn()))
    assert len(draws(game)) == 20


@pytest.mark.usefixtures("short_limit")
def test_a_table_counts_from_the_last_pair():
    class Tiring(Stubborn):
        def draw(self, view):
            return super().draw(view) if len(view.history) > 20 else None

    hosted = Table(Match(NAMES[:3], seed=1), dict.fromkeys(NAMES[:3], Tiring()))
    with pytest.raises(LimitError, match="20 draws without a pair"):
        hosted.advance()
    paired = [draw.paired for draw in draws(hosted.match.current)]
    assert paired[-21:] == [True] + [False] * 20
    assert Table(Match(NAMES[:2], LONG, seed=1), dict.fromkeys(NAMES[:2], Blind(1))).advance() == ()
