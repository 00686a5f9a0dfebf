"""Odds from one seat: against brute force, known answers and the true hands."""

import gc
import itertools
import math
import random
import tracemalloc
from collections import Counter

import pytest
from hypothesis import given, settings

from brute_force import assert_fair, assert_who_holds_agrees, every_round, hands_of, whole_past
from helpers import (
    NAMES,
    ListDeck,
    after,
    cards,
    everything,
)
from known_odds import FROM_A_SEAT
from oldmaid import (
    CLASSIC,
    JIJINUKI,
    POUILLEUX,
    REVERSE,
    VARIANTS,
    Direction,
    Draw,
    Match,
    Offer,
    Round,
    SetupError,
    TurnOrder,
    TwinDeck,
    Variant,
    bots,
    deal,
    odds,
    play,
    records,
    step,
    wire,
)
from oldmaid._referee.internals import replay_draw
from strategies import RULES, random_move, randoms, rounds


@pytest.mark.parametrize(("name", "seed", "draws", "viewer", "holds"), FROM_A_SEAT)
@pytest.mark.no_cover
def test_the_known_answers(name, seed, draws, viewer, holds):
    view = after(draws, len(holds), Variant.named(name), seed=seed).view(
        viewer and f"Player {viewer}"
    )
    assert list(odds.who_holds(view).values()) == pytest.approx(holds, abs=1e-9)


@pytest.mark.parametrize(("taken", "holds"), [("2D", [0, 0, 1]), ("3C", [0, 0.5, 0.5])])
def test_the_worked_example_of_five_cards(taken, holds):
    """The figures in the docstring of `oldmaid.odds._seat`."""
    variant = Variant("Five", ListDeck(cards("2C 2D"), cards("3C 3D"), cards("QS")))
    game = Round.from_hands({"Ana": "2C", "Ben": "2D 3C", "Cem": "3D QS"}, variant, first="Cem")
    deals = {hands_of(each) for each in every_round(game.view("Ana"))}
    assert len(deals) == 4
    assert list(odds.who_holds(game.view("Ana")).values()) == [0, 0.5, 0.5]
    replay_draw(game, "Cem", 0, taken)
    assert list(odds.who_holds(game.view("Ana")).values()) == holds


SUITED = ListDeck(cards("2C 2D 2H 2S"), cards("3C 3D"), cards("QD QH QS"))
TINY = {
    "distinct": (SUITED, {}),
    "twins": (TwinDeck(["a", "b", "c", ("d", "e")]), {"turn_order": TurnOrder.DRAW_FROM_NEXT}),
    "repeated": (ListDeck(cards("2C 2C 2D 2D"), cards("3C 3D"), cards("QH QS QS")), {}),
    "secret": (
        ListDeck(cards("2C 2D 2H 2S"), cards("3C 3D"), cards("4C 4D")),
        {"secret_card": True},
    ),
    "secret twins": (TwinDeck(list("abcd"), odd=None), {"secret_card": True}),
    "face up": (SUITED, {"face_up": True, "direction": Direction.RIGHT}),
    "repeated, face up": (
        ListDeck(cards("2C 2C 2D 2H"), cards("QH QH QS QS QD")),
        {"face_up": True},
    ),
}


def tiny_views(name, count, games):
    deck, options = TINY[name]
    for seed in range(games):
        game = after(seed % 7 + 1, NAMES[:count], Variant(name, deck, **options), seed=seed)
        if any(isinstance(event, Draw) for event in game.history):
            yield game.view(NAMES[seed % count])


def assert_agrees(view):
    games = list(every_round(view))
    assert_who_holds_agrees(view, games)
    ends = {hands_of(game): game for game in games}
    weights = Counter(map(hands_of, games))
    each = [(odds.exact(ends[hands]), count / len(games)) for hands, count in weights.items()]
    result = odds.exact(view)
    assert result.mean_draws == pytest.approx(sum(o.mean_draws * share for o, share in each))
    for name in view.players:
        assert result.loses[name] == pytest.approx(sum(o.loses[name] * share for o, share in each))


@pytest.mark.parametrize("name", TINY)
@pytest.mark.parametrize(("count", "games"), [(3, 14), (4, 4)])
@pytest.mark.no_cover
def test_brute_force(name, count, games):
    for view in tiny_views(name, count, games):
        assert_agrees(view)


@pytest.mark.parametrize(
    ("kinds", "face_up", "seed", "draws"),
    [
        pytest.param("2C 2D 2H 2S, 3C 3D 3H 3S, QD QH QS", False, 136, 5, id="a card comes back"),
        pytest.param("2C 2C 2D 2D, 3C 3C 3D 3H, QH QS QS", False, 248, 5, id="or is it its double"),
        pytest.param(
            "2C 2D 2H 2S, 3C 3D 3H 3S, QD QH QS", True, 1, 1, id="a third of a shown pair"
        ),
    ],
)
@pytest.mark.no_cover
def test_brute_force_where_the_finer_clues_change_the_answer(kinds, face_up, seed, draws):
    variant = Variant("Eleven", ListDeck(*map(cards, kinds.split(","))), face_up=face_up)
    assert_agrees(after(draws, NAMES[:4], variant, seed=seed).view("Ben"))


@pytest.mark.parametrize(
    ("count", "deck", "options"),
    [
        (3, ListDeck(cards("2C 2D 2H 2S"), cards("QD QH QS")), {"face_up": True}),
        (5, ListDeck(cards("2C 2D"), cards("3C 3D"), cards("QD QH QS")), {}),
        (3, TwinDeck(["a", "b", "c"], odd=None), {"secret_card": True}),
    ],
)
def test_brute_force_for_a_spectator(count, deck, options):
    games = (after(2, count, Variant("Tiny", deck, **options), seed=seed) for seed in range(50))
    assert_agrees(next(game for game in games if isinstance(game.history[-1], Draw)).view())


@pytest.mark.parametrize("name", TINY)
@pytest.mark.parametrize("by_walks", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.no_cover
def test_each_world_comes_with_its_true_chance(name, by_walks, monkeypatch):
    if by_walks:
        monkeypatch.setattr(
            "oldmaid.odds._seat.answers.count_or_sample", lambda evidence, _, walk: walk(evidence)
        )

    def deal_order(game):
        return game.history[0].cards

    for view in list(tiny_views(name, 3, 14))[::4]:
        games, worlds = (
            list(every_round(view)),
            list(itertools.islice(odds.worlds(view, seed=1), 600)),
        )
        for facts in (whole_past, deal_order):
            assert_fair(map(facts, worlds), Counter(map(facts, games)))


@settings(max_examples=40)
@given(rounds(), randoms)
def test_a_world_is_a_real_round_with_the_viewers_whole_history(game, rng):
    view = game.view(rng.choice([None, *game.players]))
    try:
        answer = odds.worlds(view, seed=1)
    except SetupError as error:
        answer = str(error)
    if isinstance(answer, str):
        causes = ("false pair", "manual_pairs", "sided deck", "odd_count", "pass_hands")
        assert any(cause in answer for cause in causes)
        return
    for world in itertools.islice(answer, 3):
        assert world.view(view.player) == view
        assert everything(records.loads(records.dumps(world), house_rules=RULES)) == everything(
            world
        )
        while not world.is_over():
            random_move(world, rng)


def test_worlds_of_a_later_round_with_bots_and_an_offer_that_stands():
    match = Match(NAMES[:3], seed=1)
    play(match.next_round())
    game = match.next_round(first="Ana")
    for _ in range(6):
        step(game, dict.fromkeys(NAMES, bots.Bluffer(1)))
    game.offer(Offer(raised=game.hand(game.turn().offerer)[0]))
    for name in game.players:
        view = wire.read_view(game.view(name).to_dict())
        first, second = (list(itertools.islice(odds.worlds(view, seed=2), 5)) for _ in range(2))
        assert all(world.view(name) == view for world in first)
        assert list(map(everything, first)) == list(map(everything, second))
        assert len({world.history for world in first}) == len({world.seed for world in first}) == 5


@pytest.mark.parametrize(
    "variant", [CLASSIC, JIJINUKI, POUILLEUX, CLASSIC.replace(face_up=True)], ids=range(4)
)
@pytest.mark.no_cover
def test_calibration_against_the_true_hands(variant):
    """Of the players who are given about a chance p, about that share do hold the odd kind."""
    bins, rng = {}, random.Random(1)
    for seed in range(500):
        game = after(rng.randrange(1, 16), NAMES[:3], variant, seed=seed)
        key = variant.deck.pair_key
        kinds = Counter(key(card) for hand in hands_of(game) for card in hand)
        for name, chance in odds.who_holds(game.view("Ana")).items():
            holds = any(kinds[key(card)] % 2 for card in game.hand(name))
            assert holds == chance or 0 < chance < 1
            if name == "Ben" and 0 < chance < 1:
                bins.setdefault(int(chance * 5), []).append((chance, holds))
    assert len(bins) >= 2
    for rows in bins.values():
        error = sum(holds - chance for chance, holds in rows)
        assert abs(error) < 4 * math.sqrt(sum(chance * (1 - chance) for chance, _ in rows))


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
@pytest.mark.parametrize("viewer", ["Ben", None])
def test_every_built_in_variant_fits_for_four(variant, viewer):
    chances = odds.who_holds(after(20, NAMES[:4], variant, seed=3).view(viewer))
    assert 1 - 1e-9 <= sum(chances.values()) <= 3


def test_a_small_deck_fits_at_a_large_table():
    view = after(12, 8, Variant("Pets", TwinDeck(list("abcdef"))), seed=1).view("Player 1")
    assert sum(odds.who_holds(view).values()) == pytest.approx(1)


def test_the_memory_that_answers_leave_in_use_is_bounded(monkeypatch):
    monkeypatch.setattr("oldmaid.odds._seat.hidden_deals._CACHE_BYTES", 60_000)
    views = [deal(3, seed=seed).view("Player 1") for seed in range(40)]
    views.append(deal(4, seed=0).view("Player 1"))  # Its count alone is over the limit.
    tracemalloc.start()
    for view in views:
        odds.who_holds(view)
    gc.collect()
    in_use, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert in_use < 70_000


@pytest.mark.parametrize("variant", [CLASSIC, REVERSE], ids=str)
def test_simulating_from_a_view_or_a_round_agrees_with_exact_odds(variant):
    game = after(9, NAMES[:3], variant, seed=1)
    before = everything(game)
    for start in (game, game.view("Ben")):
        result, exact = odds.simulate(start, games=1500, seed=1), odds.exact(start)
        assert result.loses == pytest.approx(exact.loses, abs=2 * result.margin)
        assert result.mean_draws == pytest.approx(exact.mean_draws, rel=0.05)
    assert everything(game) == before


def test_a_start_brings_its_own_variant_and_turn():
    game = deal(2, REVERSE, seed=1)
    for start in (game, game.view()):
        assert odds.simulate(start, REVERSE, games=2, seed=1) == odds.simulate(
            start, games=2, seed=1
        )
        with pytest.raises(SetupError, match="its own variant"):
            odds.simulate(start, CLASSIC, games=1)
        with pytest.raises(SetupError, match="leave first= out"):
            odds.simulate(start, games=1, first="Player 1")
