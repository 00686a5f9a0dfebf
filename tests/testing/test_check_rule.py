"""check_rule passes sound rules, and says what is wrong with the others."""

import asyncio
import itertools

import pytest

from oldmaid import (
    CLASSIC,
    REVERSE,
    VARIANTS,
    Draw,
    EndingRule,
    HouseRule,
    SetupError,
    TwinDeck,
    Variant,
    deal,
    house_rules,
    play,
)
from oldmaid.testing import check_rule
from oldmaid.testing._harness import draw_limit


def rule(base=HouseRule, **methods):
    return type("Mine", (base,), {"name": "Mine"} | methods)()


def all_win_if(condition):
    return rule(winners=lambda self, view: iter(view.players) if condition(view) else None)


def ace_draws_again(self, view):
    last = view.history[-1]
    is_ace = isinstance(last, Draw) and last.card and last.card.rank == "A"
    return last.drawer if is_ace and view.card_counts[last.drawer] else None


@pytest.mark.parametrize("name", house_rules.__all__)
def test_the_built_in_rules_pass(name):
    own = getattr(house_rules, name)()
    check_rule(own)
    tiny = Variant("Tiny", TwinDeck(["cat", "dog"], odd="toad"))
    busy = CLASSIC.replace(manual_pairs=True, choose_offerer=True, house_rules=[own])
    for variant in (*VARIANTS, tiny, busy):
        check_rule(own, variant, games=5)


@pytest.mark.parametrize(
    "sound",
    [
        rule(explain=lambda self, language: "The loser sings."),
        all_win_if(lambda view: len(view.players) == 8),
        all_win_if(lambda view: len(view.players) == 8 and view.outcome().holder == "Player 3"),
        all_win_if(lambda view: view.variant.holder_wins),
        all_win_if(lambda view: view.variant.odd_count == 2),
        rule(winners=lambda self, view: set(view.outcome().losers)),
        all_win_if(lambda view: view.pair_counts["Player 1"] > 3),
        all_win_if(lambda view: {"Player 1": True}.get(view.outcome().holder)),
        rule(offerer=lambda self, view: view.turn().offerer),  # It takes away a free choice.
    ],
)
def test_rules_that_seldom_apply_pass(sound):
    check_rule(sound, games=5)


def test_a_rule_that_needs_to_see_cards():
    check_rule(rule(drawer=ace_draws_again), CLASSIC.replace(face_up=True))
    with pytest.raises(AssertionError, match=r"(?s)never changed anything.*face_up=True"):
        check_rule(rule(drawer=ace_draws_again), games=2)


AGES = {"Ana": 9, "Ben": 7, "Cem": 5}


def youngest_starts(self, view):
    if not any(isinstance(event, Draw) for event in view.history):
        return min((name for name in view.players if view.card_counts[name]), key=AGES.__getitem__)
    return None


@pytest.mark.parametrize(
    ("sound", "message", "players"),
    [
        (rule(drawer=youngest_starts), "KeyError: 'Player 1'", list(AGES)),
        (rule(winners=lambda self, view: ["Cem"]), "'Cem'", list(AGES)),
        (all_win_if(lambda view: view.outcome().holder == "Cem"), "never changed", list(AGES)),
        (rule(winners=lambda self, view: [view.players[2]]), "IndexError", 3),
    ],
)
def test_a_rule_for_one_table(sound, message, players):
    check_rule(sound, games=10, players=players)
    with pytest.raises(AssertionError, match=f"(?s){message}.*players="):
        check_rule(sound, games=2)


def short_round(**methods):
    return rule(EndingRule, ends=lambda self, view: view.turn().id > 3, **methods)


def those_who_are_out(self, view):
    return [name for name, count in view.card_counts.items() if not count]


def fewest_cards(self, view):
    return [min(view.players, key=view.card_counts.get)]


@pytest.mark.parametrize(
    ("broken", "variant", "verb"),
    [
        (short_round(), CLASSIC, "wins"),
        (short_round(), REVERSE, "loses"),
        (short_round(winners=those_who_are_out), CLASSIC, "wins"),
        (short_round(winners=lambda self, view: None), REVERSE, "loses"),
        (rule(winners=lambda self, view: []), CLASSIC, "wins"),
    ],
)
def test_most_rounds_need_a_winner_and_a_loser(broken, variant, verb):
    with pytest.raises(AssertionError, match=rf"(?s)nobody {verb} in \d+ of \d+ .*winners\(\)"):
        check_rule(broken, variant, games=10)


@pytest.mark.parametrize(
    ("sound", "variant"),
    [
        (short_round(winners=fewest_cards), CLASSIC),
        (rule(ends=lambda self, view: 0 in view.card_counts.values()), CLASSIC),
        (rule(EndingRule, ends=lambda self, view: len(view.players) > 6), CLASSIC),
        (all_win_if(lambda view: True), CLASSIC),
        (rule(winners=lambda self, view: view.players if len(view.players) == 2 else []), CLASSIC),
        (house_rules.PairDrawsAgain(), CLASSIC.replace(house_rules=[short_round()])),
    ],
)
def test_results_that_are_meant_or_rare_or_another_rules_pass(sound, variant):
    check_rule(sound, variant, games=14)


async def wait(self, view):
    await asyncio.sleep(0)


def remember_a_winner(self, view):
    self.first = getattr(self, "first", view.players[-1])
    return [self.first]


TICKS = itertools.count()


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (house_rules.FirstOutWins, "pass an instance"),
        (rule(), "overrides nothing"),
        (rule(winner=lambda self, view: []), "rename it winners"),
        (rule(end=lambda self, view: True), "rename it ends"),
        (rule(ends=lambda self, view: True), "nobody wins"),
        (rule(drawer=wait), "remove async"),
        (rule(explain=lambda self, language: {"en": "Hi"}[language]), r"KeyError.*explain\('de'"),
        (rule(explain=lambda self, language: None), "must be a str"),
        (rule(winners=lambda self, view: view.players[0]), "must be a list of names"),
        (rule(winners=lambda self, view: [view.players[2]]), "IndexError.*seed 0, Classic, 2 pl"),
        (rule(drawer=lambda self, view: min(view.players, key=view.card_counts.get)), "no cards"),
        (rule(EndingRule, ends=lambda self, view: 1), "must be a bool"),
        (all_win_if(lambda view: next(TICKS) % 2), "to the same view"),
        (rule(winners=lambda self, view: [set(view.players).pop()]), "order of a set"),
        (rule(winners=remember_a_winner), "to the same view"),
        (rule(winners=lambda self, view: view.outcome().winners), "never changed anything"),
    ],
)
def test_faults_are_named(broken, message):
    with pytest.raises(AssertionError, match=f"(?s){message}"):
        check_rule(broken, games=7)


def test_a_rule_must_expect_a_false_pair_between_draws():
    def drawer(self, view):
        if not any(isinstance(event, Draw) for event in view.history):
            return None
        last = view.history[-1]
        return last.drawer if last.paired and view.card_counts[last.drawer] else None

    check_rule(rule(drawer=drawer), CLASSIC.replace(face_up=True), games=10)
    with pytest.raises(AssertionError, match=r"(?s)no attribute 'paired'.*with a false pair"):
        check_rule(rule(drawer=drawer), games=10)


def test_a_long_round_is_not_taken_for_an_endless_one():
    deck = TwinDeck([f"card {number}" for number in range(25)], odd="toad")
    variant = Variant("Long", deck, secret_card=True, odd_count=2, max_players=20)
    for seed in range(200):  # The longest of these has 1,204 draws.
        game = deal(20, variant, seed=seed)
        assert play(game, max_draws=draw_limit(variant, 20) // 3).holder


def test_a_round_that_never_ends():
    def shortest(view, names):
        return min((name for name in names if view.card_counts[name]), key=view.card_counts.get)

    def offerer(self, view):
        others = [name for name in view.players if name != view.turn().drawer]
        return max(others, key=view.card_counts.get)

    endless = rule(drawer=lambda self, view: shortest(view, view.players), offerer=offerer)
    with pytest.raises(AssertionError, match=r"(?s)seems endless.*gets a turn"):
        check_rule(endless)


@pytest.mark.parametrize("arguments", [{"games": 0}, {"variant": "Classic"}, {"players": "Ana"}])
def test_bad_arguments(arguments):
    with pytest.raises(SetupError, match="must be a"):
        check_rule(house_rules.FirstOutWins(), **arguments)
