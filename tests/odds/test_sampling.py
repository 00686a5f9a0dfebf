"""Odds from one seat by random walks: against counting, known answers and the true hands."""

import itertools
import math
import random
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

from helpers import NAMES, ListDeck, after, cards, everything, finished
from known_odds import FROM_ONE_OF_FIVE_SEATS, SLOW_TO_SAMPLE
from oldmaid import (
    BABANUKI,
    CLASSIC,
    JIJINUKI,
    POUILLEUX,
    VARIANTS,
    Card,
    HouseRule,
    LimitError,
    Match,
    Offer,
    SetupError,
    StandardDeck,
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
from oldmaid.house_rules import FirstOutWins, LongestHandStarts, PairDrawsAgain
from oldmaid.odds._seat import answers, estimate, walk
from oldmaid.odds._simulation import Losses, jobs


@pytest.fixture
def never_count(monkeypatch):
    """Sample, even where counting would be quick."""
    monkeypatch.setattr(answers, "count_or_sample", lambda evidence, _, sample: sample(evidence))


def first_worlds(view, count, seed=1):
    return list(itertools.islice(odds.worlds(view, seed=seed), count))


def worst_error(estimated, exact):
    return max(abs(one - other) for one, other in zip(estimated.values(), exact, strict=True))


@pytest.mark.parametrize(("name", "seed", "draws", "viewer", "holds"), FROM_ONE_OF_FIVE_SEATS)
def test_the_known_answers_for_five(name, seed, draws, viewer, holds):
    view = after(draws, 5, Variant.named(name), seed=seed).view(f"Player {viewer}")
    assert worst_error(odds.who_holds(view, samples=1000, seed=1), holds) < 0.04


def test_an_estimate_goes_on_until_it_is_as_precise_as_samples_asks():
    name, players, dealt_by, draws, viewer, holds = SLOW_TO_SAMPLE[0]
    view = after(draws, players, Variant.named(name), seed=dealt_by).view(f"Player {viewer}")
    for seed in range(2):
        assert worst_error(odds.who_holds(view, samples=50, seed=seed), holds) < 3 * 0.4 / 50**0.5


@pytest.mark.usefixtures("never_count")
def test_walks_that_never_agree_are_refused_long_before_the_limit(monkeypatch):
    seats, sweeps = itertools.cycle([1, 3]), itertools.count()
    stuck_at = defaultdict(lambda: 1 << next(seats))

    def sweep(self, watched):
        next(sweeps)
        self.work += 500
        yield stuck_at[self]

    monkeypatch.setattr(walk.Walk, "sweep", sweep)
    with pytest.raises(LimitError, match="as precise as samples asks"):
        odds.who_holds(after(3, 6, BABANUKI, seed=1).view(), samples=1000, seed=1)
    assert 500 * next(sweeps) < 1000 * estimate._WORK_PER_SAMPLE / 20


def test_an_estimate_that_would_take_too_much_work_is_counted_if_it_can_be(monkeypatch):
    with_budget = answers._with_budget  # No count is to seem quick.
    monkeypatch.setattr(answers, "_with_budget", lambda each, part: with_budget(each, int(part)))
    monkeypatch.setattr(estimate, "_PRECISION", 1e-6)
    view = after(3, 5, Variant("Few", TwinDeck(list("abcdefghijk"))), seed=0).view()
    assert odds.who_holds(view, samples=10, seed=1) == odds.who_holds(view)


# Between them: kinds of two to six cards, twins, repeated faces, a secret card and face-up pairs.
SUITED = ListDeck(*map(cards, ["2C 2D 2H 2S", "3C 3D 3H 3S", "4C 4D", "QD QH QS"]))
REPEATED = ListDeck(*map(cards, ["2C 2C 2D 2D 2H 2H", "3C 3C 3D 3H", "QH QS QS"]))
SMALL = [
    Variant("Suited", SUITED),
    Variant("Suited, face up", SUITED, face_up=True),
    Variant("Repeated", REPEATED),
    Variant("Repeated, face up", REPEATED, face_up=True),
    Variant("Twins", TwinDeck([*"abcd", ("e", "f"), ("g", "h")])),
    Variant(
        "Secret", ListDeck(*map(cards, ["2C 2D 2H 2S", "3C 3D 3H 3S", "4C 4D"])), secret_card=True
    ),
]


def small_views(variant, games):
    for seed in range(games):
        game = after(seed % 9, NAMES[: 3 + seed % 2], variant, seed=seed)
        yield game.view([*NAMES[:3], None][seed // 2 % 4])


@pytest.mark.usefixtures("never_count")
@pytest.mark.parametrize("variant", SMALL, ids=str)
def test_an_estimate_for_any_kind_agrees_with_counting(variant):
    choices = itertools.cycle([None, "2C" if variant.name != "Twins" else "e", None])
    for view, card in zip(small_views(variant, 12), choices, strict=False):
        estimated = odds.who_holds(view, card, samples=400, seed=1)
        assert worst_error(estimated, odds.who_holds(view, card).values()) < 0.06


@pytest.mark.usefixtures("never_count")
@pytest.mark.parametrize("variant", SMALL, ids=str)
@pytest.mark.no_cover
def test_what_an_estimate_calls_certain_is_certain(variant, monkeypatch):
    # Certainties do not come from the samples, so even shares of 0 or 1 must not make one.
    monkeypatch.setattr(estimate, "_BURN_IN", 0)
    monkeypatch.setattr(estimate, "_shares", lambda _, __, seats, *___: [n % 2 for n in seats])
    kinds = {variant.deck.pair_key(card): card for card in variant.deck.cards}
    for view, card in itertools.product(small_views(variant, 40), [None, *kinds.values()]):
        estimated = odds.who_holds(view, card, samples=1, seed=1)
        for name, chance in odds.who_holds(view, card).items():
            is_own = name == view.player and (card or not variant.secret_card)
            if estimated[name] in (0, 1) or is_own or not view.card_counts[name]:
                assert estimated[name] == chance


def test_one_sample_claims_no_certainty_that_it_lacks():
    view = deal(6, BABANUKI, seed=1).view()
    chances = odds.who_holds(view, samples=1, seed=1).values()
    assert all(0 < chance < 1 for chance in chances)
    assert sum(chances) == pytest.approx(1)


def test_a_card_just_passed_on_is_certain():
    games = (after(1, 6, BABANUKI, seed=seed) for seed in itertools.count())
    game = next(each for each in games if each.history[-1].card == Card("Joker"))
    chances = odds.who_holds(game.view("Player 1"), samples=10)
    assert list(chances.values()) == [0, 1, 0, 0, 0, 0]


def test_samples_give_the_exact_answer_where_that_is_quick():
    view = after(5, NAMES[:3], seed=1).view("Ana")
    assert odds.who_holds(view, samples=1) == odds.who_holds(view)


@pytest.mark.no_cover
def test_an_estimate_depends_on_the_seed_and_not_on_what_was_asked_before():
    view = after(3, 4, JIJINUKI, seed=0).view("Player 1")
    before = odds.who_holds(view, samples=8, seed=1)
    assert odds.who_holds(view) != before
    assert odds.who_holds(view, samples=8, seed=1) == before
    assert odds.who_holds(view, samples=8, seed=2) != before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"samples": 0}, "samples must be a whole number from 1 to 1000000"),
        ({"samples": True}, "samples must be"),
        ({"samples": 10**9}, "samples must be"),
        ({"samples": 5, "seed": -1}, "the seed must be"),
        ({"seed": 1}, "pass samples= too"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(SetupError, match=cause):
        odds.who_holds(deal(2).view(), **options)


@pytest.mark.parametrize("count", range(2, 9))
def test_every_built_in_variant_is_answered_at_every_table(count):
    for number, variant in enumerate(VARIANTS, count):
        variant = variant.replace(face_up=number % 3 == 0)
        game = after([0, 4 * count, 999, 8 * count][number % 4], count, variant, seed=number)
        view = game.view("Player 2" if number % 5 else None)
        assert next(odds.worlds(view, seed=1)).view(view.player) == view


@pytest.mark.usefixtures("never_count")
@pytest.mark.parametrize(
    ("count", "variant", "seed", "draws", "viewer"),
    [
        (4, POUILLEUX, 15121, 50, 3),
        (8, POUILLEUX, 328886, 999, 1),
        (5, POUILLEUX.replace(face_up=True), 25594, 999, 1),
        (4, JIJINUKI.replace(face_up=True), 139863, 999, 1),
    ],
    ids=["too many deals", "a rare pair", "a dead end", "many dead ends"],
)
def test_hard_views(count, variant, seed, draws, viewer):
    view = after(draws, count, variant, seed=seed).view(f"Player {viewer}")
    assert next(odds.worlds(view, seed=1)).view(view.player) == view


def test_worlds_of_a_later_round_with_raised_cards():
    match = Match(NAMES[:6], JIJINUKI, seed=1)
    play(match.next_round())
    game = match.next_round(first="Ana")
    for _ in range(20):
        step(game, dict.fromkeys(NAMES, bots.Bluffer(1)))
    game.offer(Offer(raised=game.hand(game.turn().offerer)[0]))
    for name in (game.turn().offerer, game.turn().drawer, None):
        view = wire.read_view(game.view(name).to_dict())
        first, second = first_worlds(view, 3), first_worlds(view, 3)
        assert all(world.view(name) == view for world in first)
        assert list(map(everything, first)) == list(map(everything, second))
        assert len({world.history for world in first}) == len({world.seed for world in first}) == 3
        assert everything(records.loads(records.dumps(first[0]))) == everything(first[0])


@pytest.mark.parametrize(
    "deck",
    [TwinDeck(map(str, range(40))), ListDeck([Card("Joker")] * 101, [Card("Owl")] * 100)],
    ids=["many kinds", "large kinds"],
)
def test_larger_decks(deck):
    view = after(5, 8, Variant("Large", deck), seed=1).view("Player 1")
    assert next(odds.worlds(view)).view("Player 1") == view


class DrawFromAfar(HouseRule):
    name = "Draw from afar"

    def offerer(self, view):
        others = [name for name in view.players if view.card_counts[name]]
        others.remove(view.turn().drawer)
        return others[len(view.history) * 7 % len(others)]


RULES = [
    [],
    [FirstOutWins(), LongestHandStarts(), PairDrawsAgain()],
    [DrawFromAfar(), LongestHandStarts()],  # Whom the first drawer draws from depends on `first`.
]


@pytest.mark.parametrize("rules", RULES, ids=range(3))
@pytest.mark.parametrize(("count", "packs"), [(7, 1), (9, 1), (14, 2), (20, 1)])
def test_house_rules_and_large_tables(rules, count, packs):
    deck = StandardDeck(packs=packs, without="QC")
    variant = Variant("Large", deck, house_rules=rules, max_players=20)
    view = after(3 * count, count, variant, seed=count).view("Player 1")
    assert next(odds.worlds(view, seed=1)).view("Player 1") == view


@pytest.mark.usefixtures("never_count")
@pytest.mark.parametrize("rules", RULES[1:], ids=range(2))
def test_an_estimate_with_house_rules_agrees_with_counting(rules):
    view = after(12, 4, CLASSIC.replace(house_rules=rules), seed=1).view()
    estimated = odds.who_holds(view, samples=500, seed=1)
    assert worst_error(estimated, odds.who_holds(view).values()) < 0.06


def test_a_simulation_plays_on_from_the_worlds_however_it_is_split(monkeypatch):
    view = after(40, 6, seed=1).view("Player 1")
    result = odds.simulate(view, games=45, seed=3)
    losers = Counter(finished(world).outcome().holder for world in first_worlds(view, 45, seed=3))
    assert result.loses == {name: losers[name] / 45 for name in view.players}
    monkeypatch.setattr(jobs, "_BOTS_CHUNK", 7 * 51)
    with ThreadPoolExecutor(2) as pool:
        assert odds.simulate(view, games=45, seed=3, executor=pool) == result


@pytest.mark.parametrize(
    ("losses", "worth"),
    [([10] * 9, 180), ([0, 20] * 5, 10), ([10], 1), ([0] * 9, 180), ([5, 15] * 50, 386)],
    ids=["alike", "all or nothing", "one walk", "never", "varied"],
)
def test_games_count_for_less_where_walks_differ(losses, worth):
    seat, independent = Losses(correlated=True), Losses(correlated=False)
    for lost in losses:
        seat.add(lost, 20)
    independent.add(seat.chance() * worth, worth)
    assert seat.margin() == pytest.approx(independent.margin(), rel=0.002)


def test_if_a_later_search_fails_an_earlier_history_serves(monkeypatch):
    def only_the_first(places, seed, number):
        if number:
            raise LimitError("none found")
        return walk.new_walk(places, seed, number)

    monkeypatch.setattr(answers, "new_walk", only_the_first)
    monkeypatch.setattr(estimate, "new_walk", only_the_first)
    view = after(10, 6, BABANUKI, seed=1).view()
    assert sum(odds.who_holds(view, samples=8).values()) == pytest.approx(1)
    assert first_worlds(view, 21)[-1].view() == view


def assert_refused(view, error, cause):
    for call in (
        lambda: odds.who_holds(view, samples=1000),
        lambda: odds.worlds(view),
        lambda: odds.simulate(view, games=1),
    ):
        with pytest.raises(error, match=cause):
            call()


@pytest.fixture
def low_limits(monkeypatch):
    monkeypatch.setattr(walk, "_MAX_SEARCH_WORK", 100_000)
    monkeypatch.setattr(walk, "_WORK_PER_STEP", 0)
    monkeypatch.setattr(walk, "_TRIES_PER_STEP", (5,))
    with_budget = answers._with_budget
    monkeypatch.setattr(answers, "_with_budget", lambda evidence, _: with_budget(evidence, 0))


def with_event(view, index, **changes):
    history = list(view.history)
    history[index] = attrs.evolve(history[index], **changes)
    return attrs.evolve(view, history=history)


@pytest.mark.usefixtures("low_limits")
def test_a_card_that_cannot_be_there_is_refused():
    game = after(1, 6, POUILLEUX, seed=1)
    view = game.view(game.history[-1].drawer)
    laid = next(event.pairs for event in view.history if getattr(event, "pairs", None))
    assert_refused(with_event(view, -1, card=laid[0][0]), SetupError, "has been altered")


@pytest.mark.usefixtures("low_limits")
def test_a_view_that_nothing_fits_is_given_up_on():
    """Ana draws the very card that she has just passed on, though it has not come round."""
    games = (after(6, NAMES[:6], seed=seed) for seed in itertools.count())
    view = next(
        each.view("Ana")
        for each in games
        if [draw.paired for draw in each.history[-6:]] == [False, True, True, False, True, False]
    )
    forged = with_event(view, -1, card=view.history[-6].card)
    assert_refused(forged, LimitError, "no Round could have given")


def test_a_round_too_long_to_sample_is_counted_if_it_can_be(monkeypatch):
    monkeypatch.setattr(walk, "_MAX_SAMPLING_WORK", 1000)
    view = after(3, 4, JIJINUKI, seed=0).view("Player 1")
    assert odds.who_holds(view, samples=10) == odds.who_holds(view)


@pytest.mark.usefixtures("never_count")
def test_fewer_samples_may_be_answered_where_more_are_refused(monkeypatch):
    monkeypatch.setattr(walk, "_MAX_SAMPLING_WORK", 200_000)
    view = after(3, 6, seed=0).view()
    with pytest.raises(LimitError, match="with fewer samples"):
        odds.who_holds(view, samples=1000, seed=1)
    assert sum(odds.who_holds(view, samples=10, seed=1).values()) > 1


@pytest.mark.usefixtures("low_limits")
def test_a_round_too_long_to_sample_or_count_is_refused(monkeypatch):
    monkeypatch.setattr(walk, "_MAX_SAMPLING_WORK", 1000)
    assert_refused(after(3, 6, seed=0).view(), LimitError, "the round too long")


@pytest.mark.slow
@pytest.mark.parametrize("count", [6, 8])
def test_calibration_against_the_true_hands(count):
    """Of the players who are given about a chance p, about that share do hold the odd kind.

    Each game stops at a draw that is chosen in advance. A share of its length would favour
    short games.
    """
    bins, rng = {}, random.Random(count)
    for seed in range(64):
        variant = rng.choice([CLASSIC, JIJINUKI, POUILLEUX]).replace(face_up=seed % 4 == 0)
        game = after(rng.randrange(1, 10 * count), count, variant, seed=seed)
        key = variant.deck.pair_key
        kinds = Counter(key(card) for name in game.players for card in game.hand(name))
        for name, chance in odds.who_holds(game.view("Player 1"), samples=60, seed=1).items():
            holds = any(kinds[key(card)] % 2 for card in game.hand(name))
            assert holds == chance or 0 < chance < 1
            if 0 < chance < 1:
                bins.setdefault(int(math.sqrt(chance) * 4), []).append((chance, holds))
    assert len(bins) == 4
    for rows in bins.values():
        error = sum(holds - chance for chance, holds in rows)
        assert abs(error) < 1 + 4 * math.sqrt(sum(chance * (1 - chance) for chance, _ in rows))
