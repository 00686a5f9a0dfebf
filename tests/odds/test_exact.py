import itertools
import math
from collections import Counter

import pytest
from hypothesis import given, settings

from helpers import NAMES, ListDeck, draws, everything, finished, table
from known_odds import EXACT
from oldmaid import (
    CLASSIC,
    JIJINUKI,
    POUILLEUX,
    REVERSE,
    VARIANTS,
    Card,
    Direction,
    LimitError,
    Offer,
    Round,
    SetupError,
    StandardDeck,
    TurnOrder,
    TwinDeck,
    Variant,
    deal,
    odds,
)
from oldmaid._rules.option_support import Part, unhandled_options
from strategies import random_move, randoms, rounds

CASES = [
    pytest.param(name, order, mean_draws, holds, marks=[pytest.mark.slow] * (len(holds) == 4))
    for (name, order), rows in EXACT.items()
    for mean_draws, holds in rows
]


def close(values):
    return pytest.approx(values, abs=1e-9)


@pytest.mark.parametrize(("name", "order", "mean_draws", "holds"), CASES)
def test_the_known_odds(name, order, mean_draws, holds):
    variant = Variant.named(name).replace(turn_order=TurnOrder(order))
    result = odds.exact(len(holds), variant)
    if variant.direction is Direction.RIGHT:
        holds = holds[:1] + holds[:0:-1]
    assert list(result.loses.values()) == close(holds)
    assert (result.mean_draws, result.margin) == (close(mean_draws), 0)


@pytest.mark.parametrize("count", [*range(1, 13), 254, 255])
def test_the_closed_form_for_two_players(count):
    """Published at math.a.la9.jp/ababa.htm. Ben has no odd card, and draws first."""
    faces = list(map(str, range(count)))
    game = table([*faces, "Old Maid"], faces, variant=Variant("Twins", TwinDeck(faces)))
    ana_wins = (count + count % 2) / (2 * (count + 2))
    assert odds.exact(game).loses == close({"Ana": 1 - ana_wins, "Ben": ana_wins})


def deck_of(*sizes):
    return ListDeck(*([Card(str(kind))] * size for kind, size in enumerate(sizes)))


@pytest.mark.parametrize(
    ("count", "variant"),
    [
        (2, Variant("Mixed", deck_of(4, 2, 3))),
        (3, Variant("Right", deck_of(2, 2, 3), direction=Direction.RIGHT, holder_wins=True)),
        (4, Variant("Next", deck_of(4, 2, 1), turn_order=TurnOrder.DRAW_FROM_NEXT)),
        (3, Variant("Secret", deck_of(4, 2, 2), secret_card=True)),
        (5, Variant("Five", deck_of(2, 4, 1), turn_order=TurnOrder.OFFER_TO_NEXT)),
    ],
    ids=str,
)
def test_odds_from_the_deal_are_the_mean_over_every_deal(count, variant):
    names = NAMES[:count]
    order = names[1:] + names[:1] if variant.direction is Direction.LEFT else names[::-1]
    size = len(variant.deck.cards) - variant.secret_card
    piles = set(itertools.permutations([card.code for card in variant.deck.cards]))
    deals = Counter(
        tuple(tuple(sorted(pile[order.index(name) : size : count])) for name in names)
        for pile in piles
    )
    each = [(odds.exact(table(*hands, variant=variant)), n) for hands, n in deals.items()]
    result = odds.exact(names, variant)
    for name in names:
        assert result.loses[name] == close(sum(o.loses[name] * n for o, n in each) / len(piles))
    assert result.mean_draws == close(sum(o.mean_draws * n for o, n in each) / len(piles))


def is_solvable(game):
    variant = game.variant
    is_refused = variant.manual_pairs or unhandled_options(variant, Part.EXACT)
    return len(game.players) <= 8 and not is_refused


@settings(max_examples=40)
@given(rounds().filter(is_solvable), randoms)
def test_a_state_is_worth_the_mean_of_its_draws(game, rng):
    while not game.is_over() and sum(game.view().card_counts.values()) > 9:
        random_move(game, rng)
    before, result = everything(game), odds.exact(game)
    assert everything(game) == before
    if game.is_over():
        assert result.loses == {name: name in game.outcome().losers for name in game.players}
        assert result.mean_draws == 0
        return
    after = []
    for position in range(game.turn().size):
        game.draw(position)
        after.append(odds.exact(game))
        game.undo()
    for name in game.players:
        assert result.loses[name] == close(sum(o.loses[name] for o in after) / len(after))
    assert result.mean_draws == close(1 + sum(o.mean_draws for o in after) / len(after))


def test_a_false_pair_that_will_be_found_settles_the_odds():
    game = table("2C 3C 4C", "2D 4D", "3D QS", variant=REVERSE)
    game.lay_false_pair("2C", "3C", by="Ana")
    game.offer(Offer(raised="4C"))
    assert odds.exact(game) == odds.Odds(
        loses={"Ana": 1, "Ben": 0, "Cem": 0}, mean_draws=1, margin=0
    )


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_every_variant_agrees_with_play(variant):
    result = odds.exact(NAMES[:3], variant)
    games = [finished(deal(NAMES[:3], variant, seed=seed)) for seed in range(600)]
    for name, chance in result.loses.items():
        share = sum(name in game.outcome().losers for game in games) / len(games)
        assert abs(share - chance) < 4 * math.sqrt(chance * (1 - chance) / len(games))
    assert sum(map(len, map(draws, games))) / 600 == pytest.approx(result.mean_draws, rel=0.05)


def test_a_secret_card_is_as_good_as_a_missing_queen():
    secret = odds.exact(3, JIJINUKI.replace(turn_order=CLASSIC.turn_order))
    assert secret.loses == close(odds.exact(3).loses)


@pytest.mark.parametrize(
    "args",
    [
        (5,),
        (8, POUILLEUX),
        (3, Variant("Long", TwinDeck(map(str, range(255))))),
        (4, Variant("Jokers", StandardDeck(jokers=459))),
        (deal(8, seed=1),),
    ],
    ids=range(5),
)
def test_too_large_a_game_points_to_simulate(args):
    with pytest.raises(LimitError, match=r"too large .* odds\.simulate"):
        odds.exact(*args)


@pytest.mark.parametrize("players", [1, "Ana", None, deal(2).view], ids=range(4))
def test_bad_players(players):
    with pytest.raises(SetupError):
        odds.exact(players)


def test_a_round_brings_its_own_variant():
    game = Round.from_hands({"Ana": "QS", "Ben": ""}, REVERSE)
    assert odds.exact(game, REVERSE).loses == {"Ana": 0, "Ben": 1}
    with pytest.raises(SetupError, match="its own variant"):
        odds.exact(game, CLASSIC)


def test_odds_print_as_a_table():
    assert str(odds.exact(["Ana", "Benedict"])).splitlines() == [
        "player      loses",
        "Ana        48.92%",
        "Benedict   51.08%",
        "6.85 draws on average; exact",
    ]


def test_odds_from_a_round_take_passed_hands_as_they_lie():
    game, dealt_so = table("2C 3C QS", "2D", "3D"), table("3D", "2C 3C QS", "2D")
    before = odds.exact(game)
    game.pass_hands({"Ana": "Ben", "Ben": "Cem", "Cem": "Ana"})
    result = odds.exact(game)
    assert result == odds.exact(dealt_so) != before
    sample = odds.simulate(game, games=1000, seed=1)
    assert sample.loses == pytest.approx(dict(result.loses), abs=1.5 * sample.margin)
