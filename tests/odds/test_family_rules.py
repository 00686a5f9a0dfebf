"""Odds with a choice of offerer, two odd cards, and a rule that ends the round."""

import itertools
from collections import Counter

import attrs
import pytest

from brute_force import assert_fair, assert_who_holds_agrees, every_round, whole_past
from helpers import NAMES, ListDeck, after, cards, draws, everything, finished, table
from known_odds import FAMILY_ODDS
from oldmaid import (
    CLASSIC,
    JIJINUKI,
    Chosen,
    Dealt,
    Direction,
    EndingRule,
    HouseRule,
    SetupError,
    StandardDeck,
    TurnOrder,
    TwinDeck,
    Variant,
    bots,
    deal,
    odds,
    step,
    wire,
)
from oldmaid.house_rules import FirstOutEnds, FirstOutWins, LongestHandStarts, PairDrawsAgain
from oldmaid.odds._seat import answers

CHOICE = CLASSIC.replace(choose_offerer=True)
EARLY = CLASSIC.replace(house_rules=[FirstOutEnds()])
LOW_CARDS = [f"{rank}{suit}" for rank in "2345" for suit in "CDHS"]
WITCH = Variant("Witch", StandardDeck(without=LOW_CARDS, lone="QS"), odd_count=2)
FAMILY = dict(zip(FAMILY_ODDS, (CHOICE, WITCH, EARLY), strict=True))


class EndsAfter(EndingRule):
    name = "A few draws"

    def __init__(self, count):
        self.count = count

    def ends(self, view):
        return len(draws(view)) >= self.count


@pytest.fixture(params=["counted", "sampled"])
def method(request, monkeypatch):
    def choose(evidence, count, sample):
        return (count if request.param == "counted" else sample)(evidence)

    monkeypatch.setattr(answers, "count_or_sample", choose)
    return request.param


@pytest.mark.parametrize("games", [1500, pytest.param(6000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", FAMILY)
def test_the_known_odds(rules, games):
    result = odds.simulate(4, FAMILY[rules], games=games, seed=1)
    percents, mean_draws = FAMILY_ODDS[rules]
    expected = [percent / 100 for percent in percents]
    assert list(result.loses.values()) == pytest.approx(expected, abs=1.5 * result.margin + 0.002)
    assert result.mean_draws == pytest.approx(mean_draws, rel=1.2 / games**0.5)


OPTIONS = [
    {},
    {"holder_wins": True, "direction": Direction.RIGHT},
    {"manual_pairs": True, "turn_order": TurnOrder.OFFER_TO_NEXT},
    {"face_up": True, "turn_order": TurnOrder.DRAW_FROM_NEXT},
    {"house_rules": [LongestHandStarts(), PairDrawsAgain(), FirstOutWins()]},
]
DECKS = [
    {"deck": StandardDeck(without=[*LOW_CARDS, "QC"])},
    {"deck": StandardDeck(without=LOW_CARDS, lone="QS"), "odd_count": 2},
    {"deck": StandardDeck(without=LOW_CARDS, jokers=1), "secret_card": True, "odd_count": 2},
    {"deck": TwinDeck([("2+2", "4"), ("1+3", "4"), ("2+3", "5"), ("3+3", "6")])},
]


def row_by_hand(game):
    outcome = game.outcome()
    last = set(outcome.odd_cards.get(outcome.holder, ()))
    deals = [event for event in game.history if isinstance(event, Dealt)]
    dealt_to = next((each.player for each in deals if last and last <= set(each.cards)), None)
    firsts = [name for name, place in outcome.places.items() if place == 1]
    return len(draws(game)), outcome.holder, dealt_to, firsts[0] if len(firsts) == 1 else None


@pytest.mark.parametrize("options", OPTIONS, ids=range(len(OPTIONS)))
@pytest.mark.parametrize("deck", DECKS, ids=["one", "lone", "joker and secret", "sided"])
def test_a_simulation_plays_the_games_of_its_seeds(deck, options):
    pytest.importorskip("numpy")
    for choose, ending in itertools.product([False, True], [[], [FirstOutEnds()]]):
        rules = [*options.get("house_rules", ()), *ending]
        variant = Variant("Mix", choose_offerer=choose, **deck | options | {"house_rules": rules})
        games = [finished(deal(4, variant, seed=odds.game_seed(1, n))) for n in range(8)]
        losses = Counter(name for game in games for name in game.outcome().losers)
        result = odds.simulate(4, variant, games=8, seed=1)
        assert result.loses == {name: losses[name] / 8 for name in games[0].players}
        columns = odds.results(4, variant, games=8, seed=1).values()
        assert list(zip(*columns, strict=True)) == list(map(row_by_hand, games))


def test_dealt_to_names_only_a_player_who_was_dealt_both_odd_cards():
    pytest.importorskip("numpy")
    together, apart = (
        table(*hands, variant=WITCH) for hands in (("QS QH 7H", "7D"), ("QS 7H", "QH 7D"))
    )
    assert set(odds.results(together, games=20, seed=1)["dealt_to"]) == {"Ana"}
    assert set(odds.results(apart, games=20, seed=1)["dealt_to"]) == {None}


def test_a_round_that_ends_with_nobody_out():
    pytest.importorskip("numpy")
    columns = odds.results(3, CLASSIC.replace(house_rules=[EndsAfter(0)]), games=1, seed=1)
    assert [column[0] for column in columns.values()] == [0, None, None, None]


@pytest.mark.parametrize("rules", FAMILY)
def test_blind_bots_and_a_copy_of_the_round_play_the_same_rules(rules):
    variant = FAMILY[rules]
    result = odds.simulate(3, variant, games=30, seed=1)
    assert odds.simulate(3, variant, games=30, seed=1, bots={"Player 1": bots.Blind}) == result
    game = after(3, 3, variant, seed=1)
    ends = [finished(game.copy(seed=odds.game_seed(1, n))) for n in range(30)]
    losses = Counter(name for each in ends for name in each.outcome().losers)
    result = odds.simulate(game, games=30, seed=1)
    assert result.loses == {name: losses[name] / 30 for name in game.players}


@pytest.mark.parametrize("variant", [CHOICE, EARLY], ids=["choice", "ending"])
def test_a_simulation_plays_on_from_a_view(variant):
    view = after(6, 4, variant, seed=1).view("Player 1")
    ends = map(finished, itertools.islice(odds.worlds(view, seed=1), 20))
    losses = Counter(name for each in ends for name in each.outcome().losers)
    result = odds.simulate(view, games=20, seed=1)
    assert result.loses == {name: losses[name] / 20 for name in view.players}


SUITED = ListDeck(cards("2C 2D 2H 2S"), cards("3C 3D"), cards("QD QH QS"))
EVEN = ListDeck(cards("2C 2D 2H 2S"), cards("3C 3D"), cards("4C 4D"))
REPEATED = ListDeck(cards("2C 2C 2D 2D"), cards("3C 3D"), cards("QH QS QS"))
ALL_BUT_NINE = [
    card for card in StandardDeck().cards if card not in cards("2C 2D 2H 2S 3C 3D QD QH QS")
]
TINY = [
    Variant("Choice", SUITED, choose_offerer=True),
    Variant("Secret choice", EVEN, choose_offerer=True, secret_card=True),
    Variant("Again", SUITED, choose_offerer=True, face_up=True, house_rules=[PairDrawsAgain()]),
    Variant("First out", SUITED, house_rules=[FirstOutEnds()]),
    Variant("Short", REPEATED, choose_offerer=True, house_rules=[EndsAfter(2)]),
    Variant("Short secret", EVEN, secret_card=True, house_rules=[EndsAfter(1)]),
    Variant("Lone", StandardDeck(without=ALL_BUT_NINE, lone="QS")),
]


def tiny_views(variant, count):
    games = (after(seed % 4 + 1, NAMES[:3], variant, seed=seed) for seed in itertools.count())
    for number, game in enumerate(itertools.islice(filter(draws, games), count)):
        if number % 2 and not game.is_over() and game.turn().choices:
            game.choose()
        yield game.view(NAMES[number % 3])


@pytest.mark.parametrize("variant", TINY, ids=str)
def test_who_holds_against_brute_force(variant):
    for view in tiny_views(variant, 6):
        assert_who_holds_agrees(view, list(every_round(view)))


@pytest.mark.parametrize("method", ["sampled"], indirect=True)
@pytest.mark.parametrize("variant", TINY, ids=str)
def test_an_estimate_agrees_with_counting(variant, method):
    for view in tiny_views(variant, 4):
        estimated = odds.who_holds(view, samples=300, seed=1)
        assert estimated == pytest.approx(dict(odds.who_holds(view)), abs=0.06)


@pytest.mark.parametrize("variant", TINY, ids=str)
@pytest.mark.parametrize(
    "method", ["counted", pytest.param("sampled", marks=pytest.mark.slow)], indirect=True
)
def test_each_world_comes_with_its_true_chance(variant, method):
    for view in tiny_views(variant, 3):
        sample = list(itertools.islice(odds.worlds(view, seed=1), 200))
        assert all(world.view(view.player) == view for world in sample)
        assert_fair(map(whole_past, sample), Counter(map(whole_past, every_round(view))))


@pytest.mark.parametrize("rules", [[], [LongestHandStarts(), FirstOutEnds()]], ids=range(2))
def test_worlds_of_every_moment_of_a_turn_read_from_json(rules, method):
    game = deal(NAMES[:3], JIJINUKI.replace(choose_offerer=True, house_rules=rules), seed=1)

    def check(name):
        view = wire.read_view(game.view(name).to_dict())
        world = next(odds.worlds(view, seed=1))
        assert world.view(name) == view
        assert everything(world) == everything(next(odds.worlds(view, seed=1)))

    for name in ("Ana", None):
        for move in (game.choose, game.offer, game.draw):
            check(name)
            move()
        step(game, dict.fromkeys(NAMES, bots.Bluffer(1)))
    finished(game)
    for name in ("Ana", None):
        check(name)


@pytest.mark.parametrize("count", [2, 4, 6, 8])
@pytest.mark.parametrize("variant", [CLASSIC, JIJINUKI], ids=str)
def test_the_last_view_of_a_round_that_a_rule_ended(variant, count):
    variant = variant.replace(choose_offerer=True, house_rules=[FirstOutEnds()])
    game = finished(deal(count, variant, seed=count))
    view, key = game.view("Player 1"), variant.deck.pair_key
    holds = {name: key("7H") in map(key, game.hand(name)) for name in game.players}
    assert odds.who_holds(view, "7H") == odds.who_holds(view, "7H", samples=1) == holds
    assert next(odds.worlds(view, seed=1)).view("Player 1") == view
    result = odds.simulate(view, games=2, seed=1)
    assert result.loses == {name: name in game.outcome().losers for name in game.players}


class NotCem(EndingRule):
    name = "Cem never starts"

    def ends(self, view):
        return view.turn().drawer == "Cem" and not draws(view)


class NotFromBen(HouseRule):
    name = "Whoever would draw from Ben draws from Ana"

    def offerer(self, view):
        return "Ana" if view.turn().offerer == "Ben" else None


@pytest.mark.parametrize("rule", [NotCem(), NotFromBen()], ids=range(2))
@pytest.mark.parametrize("first", NAMES[:3])
@pytest.mark.parametrize("moves", [0, 1])
def test_worlds_find_the_first_drawer_that_a_rule_acted_on(rule, first, moves):
    view = after(moves, NAMES[:3], CHOICE.replace(house_rules=[rule]), seed=1, first=first).view()
    assert next(odds.worlds(view, seed=1)).view() == view


def test_worlds_refuse_an_end_that_the_rule_does_not_give():
    view = deal(3, CLASSIC.replace(house_rules=[EndsAfter(0)]), seed=1).view()
    with pytest.raises(SetupError, match="has been altered"):
        odds.worlds(attrs.evolve(view, variant=CLASSIC.replace(house_rules=[EndsAfter(1)])))


@pytest.mark.parametrize(
    ("variant", "option"),
    [(CHOICE, "choose_offerer"), (WITCH, "odd_count"), (EARLY, "house_rules")],
)
def test_exact_refuses_each_by_name(variant, option):
    game = deal(3, variant, seed=1)
    for arguments in ((3, variant), (game,), (game.view(),)):
        with pytest.raises(SetupError, match=f"odds.exact cannot handle .*{option}"):
            odds.exact(*arguments)


@pytest.mark.parametrize(
    "call", [odds.who_holds, odds.worlds, lambda view: odds.simulate(view, games=1)]
)
def test_a_view_with_two_odd_cards_is_refused_by_name(call):
    with pytest.raises(SetupError, match=r"odds from one seat cannot handle .*odd_count"):
        call(deal(3, WITCH, seed=1).view())


def test_a_lone_card_is_a_kind_of_its_own():
    lone = Variant("Lone", StandardDeck(without="QC", lone="QS"))
    joker = Variant("Joker", StandardDeck(without="QC QS", jokers=1))
    assert odds.exact(3, lone).loses == pytest.approx(dict(odds.exact(3, joker).loses))
    games = [finished(deal(3, lone, seed=odds.game_seed(1, n))) for n in range(50)]
    holds = Counter(game.outcome().holder for game in games)
    result = odds.simulate(3, lone, games=50, seed=1)
    assert result.loses == {name: holds[name] / 50 for name in games[0].players}


def altered_choices():
    game = deal(NAMES[:4], CHOICE, seed=1)
    game.choose("Cem")
    chosen = game.view()
    game.draw()
    *opening, choice, draw = game.view().history
    other = attrs.evolve(choice, offerer="Dee")
    yield attrs.evolve(chosen, history=[*opening, other])
    yield attrs.evolve(game.view(), history=[*opening, other, draw])
    yield attrs.evolve(game.view(), history=[*opening, choice, choice, draw])
    game = deal(NAMES[:4], seed=1)
    choice = Chosen(drawer=game.turn().drawer, offerer=game.turn().offerer)
    yield attrs.evolve(game.view(), history=[*opening, choice])


def altered_ends():
    view = finished(deal(NAMES[:4], EARLY, seed=1)).view()
    hands = view.outcome().odd_cards
    one, *_ = hands
    for changes in (
        {"decided_by": None},
        {"holder": one},
        {"odd_cards": {**hands, one: hands[one][1:]}},
        {"secret_card": cards("7H")[0]},
    ):
        yield attrs.evolve(view, outcome=attrs.evolve(view.outcome(), **changes))


@pytest.mark.parametrize("views", [altered_choices, altered_ends])
def test_an_altered_view_is_refused(views):
    for view, call in itertools.product(views(), [odds.who_holds, odds.worlds]):
        with pytest.raises(SetupError, match="has been altered"):
            call(view)
