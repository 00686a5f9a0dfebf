"""A row for each game."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers import NAMES, after, draws, finished, table
from oldmaid import (
    CLASSIC,
    JIJINUKI,
    POUILLEUX,
    Dealt,
    MissingExtraError,
    SetupError,
    TwinDeck,
    Variant,
    deal,
    odds,
)
from oldmaid.bots import Baiter
from oldmaid.odds._simulation import jobs

pytest.importorskip("numba")


def rows(columns):
    return list(zip(*(column.tolist() for column in columns.values()), strict=True))


def row_by_hand(game):
    outcome = game.outcome()
    [last] = outcome.odd_cards[outcome.holder]
    [dealt_to] = [
        each.player for each in game.history if isinstance(each, Dealt) and last in each.cards
    ]
    firsts = [name for name, place in outcome.places.items() if place == 1]
    return len(draws(game)), outcome.holder, dealt_to, firsts[0] if len(firsts) == 1 else None


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize(
    "variant", [CLASSIC, JIJINUKI, POUILLEUX, Variant("Few", TwinDeck(list("abcd")))], ids=str
)
def test_row_i_is_the_game_of_its_seed(variant, compiled, monkeypatch):
    monkeypatch.setattr(jobs, "_SMALL_JOB", 0)
    monkeypatch.setattr(jobs, "_MAX_KINDS", 64 * compiled)
    monkeypatch.setattr(jobs, "_COMPILED_CHUNK", 2000)
    columns = odds.results(NAMES[:4], variant, games=300, seed=1, first="Dee")
    assert list(columns) == ["draws", "holder", "dealt_to", "first_out"]
    games = (deal(NAMES[:4], variant, seed=odds.game_seed(1, n), first="Dee") for n in range(300))
    assert rows(columns) == [row_by_hand(finished(game)) for game in games]
    assert None in columns["first_out"] or variant.name != "Few"


def test_rows_add_up_to_the_simulation_however_they_are_made():
    with ThreadPoolExecutor(2) as pool:
        for options in ({"games": 200_000}, {"games": 100, "bots": {"Ana": Baiter}}):
            columns = odds.results(NAMES[:3], seed=1, executor=pool, **options)
            result = odds.simulate(NAMES[:3], seed=1, **options)
            assert columns["draws"].mean() == result.mean_draws
            assert (columns["holder"] == "Ben").mean() == result.loses["Ben"]
            assert sum(column.nbytes for column in columns.values()) == 28 * options["games"]


def test_rows_from_a_round_with_a_false_pair():
    game = table("2C 3C", "2D 4C", "3D 4D QS")
    game.lay_false_pair("2C", "3C", by="Ana")
    assert {row[1:] for row in rows(odds.results(game, games=9))} == {(None, None, "Ana")}


@pytest.mark.parametrize("draws_before", [0, 3])
def test_dealt_to_follows_a_card_through_passed_hands(draws_before):
    game = after(draws_before, NAMES[:4], seed=2)
    game.pass_hands({"Ana": "Ben", "Ben": "Cem", "Cem": "Ana"})
    game.draw()
    game.pass_hands({"Ben": "Dee", "Dee": "Ben"})
    games = (game.copy(seed=odds.game_seed(1, n)) for n in range(30))
    expected = [row_by_hand(finished(each))[1:] for each in games]
    assert [row[1:] for row in rows(odds.results(game, games=30, seed=1))] == expected


def test_the_limit_and_the_extra(monkeypatch):
    with pytest.raises(SetupError, match="from 1 to 50000000"):
        odds.results(4, games=50_000_001)
    monkeypatch.setitem(sys.modules, "numpy", None)
    with pytest.raises(MissingExtraError, match=r"oldmaid\[odds\]"):
        odds.results(4, games=1)
