"""Luck is fair, and depends on nothing but the seed."""

import hashlib
import itertools
import math
import random
from collections import Counter

import pytest

from helpers import NAMES, draws, finished, run_python, table
from known_odds import CLASSIC_ODDS
from oldmaid import (
    POUILLEUX,
    Match,
    Offer,
    Round,
    TwinDeck,
    Variant,
    bots,
    deal,
    odds,
    play,
    secret_seed,
)
from oldmaid._base import randomness


def assert_uniform(samples, outcomes):
    """A chi-squared test, about four standard deviations wide."""
    counts = Counter(samples)
    assert len(counts) == outcomes
    expected = counts.total() / outcomes
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    assert statistic < outcomes + 4 * math.sqrt(2 * outcomes)


def test_the_generator_is_splitmix64():
    assert [randomness.random_bits(0, step) for step in range(3)] == [
        0xE220A8397B1DCDAF,
        0x6E789E6AA1B965F4,
        0x06C45D188009454F,
    ]


def test_games_do_not_depend_on_the_hash_seed():
    code = """
import oldmaid
from oldmaid.bots import Bluffer, Learner
for variant in (*oldmaid.VARIANTS, oldmaid.Variant("Pets", oldmaid.TwinDeck(list("abcdef")))):
    game = oldmaid.deal(["Ana", "Ben", "Cem"], variant, seed=7)
    oldmaid.play(game, {"Ana": Bluffer(1), "Ben": Learner(2), "Cem": Bluffer(3)})
    print(game.view("Ana").to_dict())
"""
    first, second = (run_python("-c", code, PYTHONHASHSEED=seed) for seed in "12")
    assert first == second != ""


def test_the_global_generator_is_neither_read_nor_moved():
    random.seed(1)
    state = random.getstate()
    first = finished(deal(NAMES[:2]), {"Ana": bots.Bluffer(), "Ben": bots.Wary()})
    assert random.getstate() == state
    assert deal(2).seed != first.seed


def test_a_shuffled_offer_does_not_change_a_blind_game():
    blind = finished(deal(NAMES[:4], seed=3), dict.fromkeys(NAMES, bots.Blind()))
    assert draws(blind) == draws(finished(deal(NAMES[:4], seed=3)))


@pytest.fixture(scope="module", params=[0, 2**200], ids=["small", "secret"])
def base(request):
    """Added to every seed, so that both generators take each test of fairness."""
    return request.param


def test_every_deal_of_a_small_deck_is_as_likely(base):
    variant = Variant("Five", TwinDeck(["a", "b"]))
    games = (deal(5, variant, seed=base + seed) for seed in range(3000))
    assert_uniform((tuple(map(game.hand, game.players)) for game in games), 30)


@pytest.mark.parametrize("size", [8, 9, 14])
def test_a_fan_is_a_permutation_with_every_card_as_likely_at_every_place(size, base):
    bits = [randomness.random_bits(base + size, step) for step in range(1000)]
    fans = [[randomness.shuffled_at(place, size, each) for place in range(size)] for each in bits]
    assert all(sorted(fan) == list(range(size)) for fan in fans)
    assert_uniform(itertools.chain.from_iterable(map(enumerate, fans)), size * size)


def test_a_shuffle_sends_every_card_to_every_place(base):
    piles = (randomness.shuffled(range(51), base + key) for key in range(2000))
    assert_uniform(itertools.chain.from_iterable(map(enumerate, piles)), 51 * 51)


@pytest.fixture(scope="module")
def fans(base):
    game = table("2C 3C 4C QS", "2D 3D 4D")
    return [game.copy(seed=base + seed) for seed in range(3000)]


@pytest.mark.parametrize("position", range(4))
def test_a_named_position_gives_every_card_the_same_chance(fans, position):
    assert_uniform((game.copy().draw(position).card for game in fans), 4)


@pytest.mark.parametrize("offer", [None, Offer(raised="3C")])
def test_a_blind_draws_position_tells_nothing_of_the_card(fans, offer):
    def draw(game):
        game.offer(offer)
        draw = game.draw()
        return draw.position, draw.card

    assert_uniform((draw(game.copy()) for game in fans), 16)


@pytest.mark.parametrize("raised", [None, "QS"])
@pytest.mark.parametrize("size", [4, 8, 10])
def test_after_an_undo_one_card_tells_nothing_of_its_neighbour(raised, size, base):
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10"][: size - 1]
    start = table([*(rank + "C" for rank in ranks), "QS"], [rank + "D" for rank in ranks])

    def neighbours(game):
        game.offer(Offer(raised=raised))
        first, second = [place for place in range(3) if place != game.turn().raised_at][:2]
        seen = game.draw(first).card
        game.undo()
        return seen, game.draw(second).card

    hidden = size - bool(raised)
    assert_uniform(
        (neighbours(start.copy(seed=base + n)) for n in range(2000)), hidden * (hidden - 1)
    )


def test_the_raised_position_tells_nothing_of_the_other_cards(fans):
    def draw(game):
        game.offer(Offer(raised="3C"))
        raised_at = game.turn().raised_at
        return raised_at, game.draw((raised_at + 1) % 4).card

    assert_uniform((draw(game.copy()) for game in fans), 12)


def test_a_bot_shares_no_randomness_with_a_deal_of_its_seed(fans):
    def choices(game):
        raised = bots.Bluffer(game.seed).offer(game.view("Ana")).raised
        return raised.rank == "Q", game.copy().draw().card

    assert_uniform(map(choices, fans), 8)


@pytest.mark.parametrize("count", range(2, 9))
@pytest.mark.no_cover
def test_stepped_games_agree_with_the_known_odds(count, base):
    total, losers, lengths = 1500, Counter(), []
    for seed in range(total):
        game, length = deal(NAMES[:count], seed=base + seed), 0
        while not game.is_over():
            game.draw(0 if seed % 2 else None)
            length += 1
        losers.update(game.outcome().losers)
        lengths.append(length)
    percents, mean = CLASSIC_ODDS[count]
    for name, percent in zip(NAMES, percents, strict=False):
        share = percent / 100
        assert abs(losers[name] / total - share) < 4 * math.sqrt(share * (1 - share) / total)
    spread = math.sqrt(sum((length - mean) ** 2 for length in lengths)) / total
    assert abs(sum(lengths) / total - mean) < 4 * spread


def test_a_secret_key_drives_keyed_blake2b():
    key = 2**64
    digest = hashlib.blake2b(bytes(15) + b"\x05", key=key.to_bytes(32, "big"), digest_size=32)
    assert randomness.random_bits(key, 5) == int(digest.hexdigest(), 16) | 2**255


def test_secret_seeds_are_large_and_new():
    seeds = {secret_seed() for _ in range(50)}
    assert len(seeds) == 50
    assert all(2**64 <= seed < 2**256 for seed in seeds)
    assert max(seeds).bit_length() == 256


def test_no_randomness_of_a_secret_seed_comes_from_splitmix(monkeypatch):
    monkeypatch.setattr(randomness, "GAMMA", None)
    with pytest.raises(TypeError):
        deal(2, seed=2**64 - 1)
    seed = 2**64
    players = {"Ana": bots.Bluffer(seed), "Ben": bots.Wary(seed)}
    match = Match(players, POUILLEUX, seed=seed)
    while not match.is_over():
        play(match.next_round(), players)
    derived = [game.seed for game in match.played] + [odds.game_seed(seed, 0)]
    assert all(each >= 2**255 for each in derived)
    for options in ({"games": 4100}, {"games": 5, "bots": {"Ana": bots.Baiter}}):
        assert odds.simulate(players, seed=seed, **options).mean_draws > 1


@pytest.mark.parametrize(
    "seed_of",
    [
        lambda: deal(2).seed,
        lambda: Round.from_hands({"Ana": "QS 7H", "Ben": "7D"}).seed,
        lambda: Match(2).seed,
        lambda: Match(2).next_round().seed,
        *(lambda name=name: int(getattr(bots, name)().to_dict()["seed"]) for name in bots.__all__),
    ],
)
def test_wherever_there_are_players_the_default_seed_is_secret(seed_of):
    seeds = {seed_of() for _ in range(3)}
    assert len(seeds) == 3
    assert min(seeds) >= 2**128
