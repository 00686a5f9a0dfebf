"""Nobody can cheat at a simulation, so without a seed it takes a fast one, and not a secret one."""

import hashlib

import pytest

from oldmaid import CLASSIC, bots, deal, odds

STARTS = {
    "deal": (3,),
    "laying by hand": (3, CLASSIC.replace(manual_pairs=True)),
    "round with a secret seed": (deal(3, seed=2**200),),
    "counted view": (deal(3, seed=2**200).view(),),
    "sampled view": (deal(6, seed=2**200).view(),),
}


@pytest.fixture(autouse=True)
def no_secret_randomness(monkeypatch):
    monkeypatch.setattr(hashlib, "blake2b", lambda *_, **__: pytest.fail("used a secret seed"))


@pytest.mark.parametrize("players", [None, {"Player 1": bots.Bluffer}], ids=["blind", "bots"])
@pytest.mark.parametrize("start", STARTS)
def test_a_simulation(start, players):
    result = odds.simulate(*STARTS[start], games=4, bots=players)
    assert sum(result.loses.values()) == 1


def test_results():
    pytest.importorskip("numpy")
    assert len(odds.results(3, games=4)["draws"]) == 4


@pytest.mark.parametrize("start", ["counted view", "sampled view"])
def test_odds_from_one_seat(start):
    [view] = STARTS[start]
    first, second = (next(odds.worlds(view)).seed for _ in range(2))
    assert first != second
    assert max(first, second) < 2**64
    assert sum(odds.who_holds(view, samples=4).values()) > 0.99
