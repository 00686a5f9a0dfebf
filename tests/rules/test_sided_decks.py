"""Decks in which a question pairs only with an answer."""

import json
import pickle
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import ListDeckWithSides, cards, draws, everything, finished, is_pair, table, take
from oldmaid import (
    Card,
    PairsLaid,
    RecordError,
    SetupError,
    SidedDeck,
    StandardDeck,
    TwinDeck,
    Variant,
    deal,
    odds,
    play,
    records,
    wire,
)
from oldmaid.languages import Narrator

SUMS = [("3 × 4", "12"), ("2 × 6", "12"), ("3 × 3", "9")]
TIMES = Variant("Times", TwinDeck(SUMS))


def pairs_laid(game):
    laid = [pair for event in game.history if isinstance(event, PairsLaid) for pair in event.pairs]
    laid += [(draw.card, draw.partner) for draw in draws(game) if draw.paired]
    return [frozenset(map(str, pair)) for pair in laid]


def test_a_question_pairs_only_with_an_answer():
    game = table(["12", "12", "Old Maid"], ["3 × 4", "2 × 6"], variant=TIMES)
    assert game.view().pair_counts == {"Ana": 0, "Ben": 0}
    assert take(game, "12").partner == Card("2 × 6")
    assert take(game, "3 × 4").partner == Card("12")
    assert isinstance(TwinDeck(SUMS), SidedDeck)
    assert not isinstance(StandardDeck(), SidedDeck)


def test_a_whole_times_table_lays_only_the_listed_pairs():
    sums = [(f"{a} × {b}", str(a * b)) for a in range(1, 11) for b in range(1, 11)]
    variant = Variant("Times", TwinDeck(sums))
    for seed in range(20):
        game = finished(deal(2 + seed % 5, variant, seed=seed))
        assert sorted(map(sorted, pairs_laid(game))) == sorted(map(sorted, sums))
        assert game.outcome().odd_cards[game.outcome().holder] == (Card("Old Maid"),)


def test_pairs_that_make_ten_may_come_in_either_order_and_more_than_once():
    tens = [(str(n), str(10 - n)) for n in range(1, 10)] * 2
    deck = TwinDeck(tens)
    assert TwinDeck(deck.faces) == deck
    laid = pairs_laid(finished(deal(3, Variant("Ten", deck), seed=1)))
    assert (len(laid), set(laid)) == (18, set(map(frozenset, tens)))


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("defxyz")), max_size=6))
def test_a_twin_deck_pairs_exactly_what_is_listed_or_is_refused(pairs):
    try:
        variant = Variant("Any", TwinDeck(pairs))
    except SetupError as error:
        variant = str(error)
    if isinstance(variant, str):
        assert "could get stuck" in variant or "to pair with itself" in variant
        return
    for one, other in combinations(variant.deck.cards, 2):
        listed = (one.rank, other.rank) in pairs or (other.rank, one.rank) in pairs
        assert is_pair(variant, one, other) == listed


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        (
            [("big", "groß"), ("large", "groß"), ("big", "stark")],
            "stuck: big and large both pair with groß, but only big pairs with stark; take out",
        ),
        ([("a", "b"), ("b", "c"), ("c", "a")], "could get stuck"),
        ([("5", "5"), ("2 + 3", "5")], r"5 is listed twice: to pair with itself, .* with 2 \+ 3"),
        ([("3 × 4", "Old Maid")], "Old Maid is listed twice"),
    ],
)
def test_a_twin_deck_that_could_get_stuck_is_refused_with_its_faces(faces, cause):
    with pytest.raises(SetupError, match=cause):
        TwinDeck(faces)


def sided(first, second="", neither="", odd="QS"):
    sides = dict.fromkeys(cards(first), False) | dict.fromkeys(cards(second), True)
    kinds = cards(f"{first} {second} {neither}"), cards(odd)
    return ListDeckWithSides(*filter(None, kinds), sides=sides)


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (sided("2C 3C 4C", "2D"), "would get stuck: of 2♣, 2♦, 3♣ and 4♣, 3 cards are on one side"),
        (sided("2C 3C"), "would get stuck"),
        (sided("2C 3C", neither="2D 3D"), "could get stuck: .* give a side to all or to none"),
    ],
)
def test_a_custom_deck_that_could_get_stuck_is_refused_with_its_faces(deck, cause):
    with pytest.raises(SetupError, match=cause):
        Variant("Stuck", deck)


@pytest.mark.parametrize(
    ("side", "cause"),
    [
        (lambda card: "left", "side of 2♣, unless None, must be a bool"),
        (lambda card: int(card.rank == "2"), "must be a bool, not 1"),
        ({}.pop, "nothing for 2♣"),
        ("blue", r"side\(\) gave nothing .* not callable"),
    ],
)
def test_a_side_that_is_nonsense_is_refused(side, cause):
    deck = sided("2C 3C")
    deck.side = side
    with pytest.raises(SetupError, match=cause):
        Variant("Nonsense", deck)


def test_only_a_card_of_the_larger_side_can_be_left_over():
    variant = Variant("Odd question", sided("2C 3C", "2D", odd=""))
    assert list(map(variant.may_be_odd, ("2C", "3C", "2D"))) == [True, True, False]
    assert "no partner: 2♣, 3♣." in Narrator().rules(variant)
    game = table("2C 3C", "2D", variant=variant)
    game.lay_false_pair("2C", "3C", by="Ana")
    assert game.outcome().false_pairs == {"Ana": (cards("2C 3C"),)}


def test_cards_in_nobodys_hand_must_pair_across_sides():
    with pytest.raises(SetupError, match="they leave cards like 12 over"):
        table(["3 × 4", "Old Maid"], ["2 × 6"], variant=TIMES)
    secret = Variant("Secret", TwinDeck(SUMS, odd=None), secret_card=True)
    assert table(["3 × 4"], [], variant=secret).outcome().secret_card == Card("12")


def test_which_side_is_which_makes_no_difference_but_sides_do():
    assert Variant("Times", TwinDeck(pair[::-1] for pair in SUMS)) == TIMES
    assert pickle.loads(pickle.dumps(TIMES)) == Variant("Times", TIMES.deck) == TIMES
    assert Variant("V", sided("2C 3C", "2D 3D")) != Variant("V", sided("2C 2D", "3C 3D"))
    assert Variant("V", sided("2C", "2D")) == Variant("V", sided("", neither="2C 2D"))


def test_records_and_views_keep_the_sides():
    game = finished(deal(2, TIMES, seed=1))
    record = json.loads(records.dumps(game))
    assert record["variant"]["sides"] == {"12": False, "2 × 6": True, "3 × 4": True}
    assert everything(records.loads(json.dumps(record))) == everything(game)
    assert wire.read_view(game.view().to_dict()).variant == TIMES
    for sides, cause in (({"13": True}, "not in the deck"), ({"12": 1}, "must be true or false")):
        with pytest.raises(RecordError, match=cause):
            records.loads(json.dumps(record | {"variant": record["variant"] | {"sides": sides}}))


def test_the_rules_and_the_table_in_words():
    text = Narrator().rules(TIMES)
    assert 'But "2 × 6" and "3 × 4" are not a pair' in text
    assert "look the same" not in text
    by_colour = Variant("Red with black", sided("2C 2S", "2D 2H"))
    assert "same number" not in Narrator().rules(by_colour)
    view = table(["3 × 4", "12", "Old Maid"], [], variant=TIMES, face_up=True).view()
    assert 'Pairs on the table: 12 and "3 × 4"' in str(view)


def test_simulate_plays_them_and_the_other_odds_refuse_by_name(monkeypatch):
    monkeypatch.setattr("oldmaid.odds._simulation.jobs._SMALL_JOB", 0)
    lost = [play(deal(2, TIMES, seed=odds.game_seed(1, n))).holder for n in range(50)]
    assert (
        odds.simulate(2, TIMES, games=50, seed=1).loses["Player 1"] == lost.count("Player 1") / 50
    )
    game = deal(2, TIMES, seed=1)
    for call in (
        lambda: odds.exact(2, TIMES),
        lambda: odds.exact(game),
        lambda: odds.who_holds(game.view()),
        lambda: odds.simulate(game.view(), games=1),
    ):
        with pytest.raises(SetupError, match=r"a sided deck \(one with shared answers\)"):
            call()
