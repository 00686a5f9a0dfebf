"""Play goes on until one player holds both odd cards."""

from collections import Counter

import pytest

from helpers import cards, finished, table, take
from oldmaid import CLASSIC, Card, CardError, SetupError, StandardDeck, TwinDeck, Variant, deal
from oldmaid.languages import Narrator

WITCH = Variant("Witch", StandardDeck(lone="QS"), odd_count=2)
BOTH = Variant("Both", StandardDeck(jokers=1), secret_card=True, odd_count=2)


def test_the_lone_card_pairs_with_nothing():
    game = table("QS 2C", "QH 2D", variant=WITCH)
    assert not take(game, "QS").paired
    assert all(map(WITCH.may_be_odd, ["QS", "QC"]))
    assert Variant("One", StandardDeck(without="QC", lone="q♠")).may_be_odd("QH") is False


def test_two_players_with_one_each_need_one_more_draw():
    game = table("QS 2C", "2D", "QH", variant=WITCH)
    take(game, "2C")
    assert not game.is_over()
    game.draw()
    outcome = game.outcome()
    assert (outcome.holder, outcome.odd_cards) == ("Cem", {"Cem": cards("QH QS")})
    assert (outcome.losers, outcome.places) == (("Cem",), {"Ana": 2, "Ben": 1, "Cem": 3})
    assert str(outcome) == "Cem is the Old Maid, holding Q♥ and Q♠"


def test_it_is_over_at_the_deal_if_one_hand_has_both():
    assert table("QS QH", "2C 2D", variant=WITCH).outcome().holder == "Ana"
    game = table("QS QH", "", variant=WITCH, manual_pairs=True)
    game.lay_pairs(by="Ana")
    assert game.outcome().holder == "Ana"


@pytest.mark.parametrize(
    ("hands", "false_pair", "left"),
    [
        (("QS QH", "2C", "2D"), "QS QH", 0),
        (("QS 2C", "2D", "QH"), "QS 2C", 2),
        (("2C 3C QS", "2D", "3D QH"), "2C 3C", 4),
    ],
)
def test_a_round_with_a_false_pair_ends_and_it_is_found(hands, false_pair, left):
    game = table(*hands, variant=WITCH)
    game.lay_false_pair(*false_pair.split(), by="Ana")
    outcome = finished(game).outcome()
    assert (outcome.offenders, outcome.losers, outcome.holder) == (("Ana",), ("Ana",), None)
    assert sum(map(len, outcome.odd_cards.values())) == left


def test_the_secret_card_is_never_of_the_odd_kind_and_the_deal_is_fair():
    small = BOTH.replace(deck=TwinDeck(["owl", "cat"]))
    games = [deal(4, small, seed=seed) for seed in range(1200)]
    seats = Counter(name for game in games for name in game.players if is_old_maid(game, name))
    secrets = Counter(finished(game).outcome().secret_card.rank for game in games)
    assert all(250 < seats[name] < 350 for name in games[0].players)
    assert (secrets.keys(), 540 < secrets["owl"] < 660) == ({"owl", "cat"}, True)
    for outcome in (game.outcome() for game in games):
        assert set(outcome.odd_cards[outcome.holder]) == {Card("Old Maid"), outcome.secret_card}


def is_old_maid(game, name):
    return Card("Old Maid") in game.hand(name)


def test_chosen_hands_must_hold_the_joker():
    assert BOTH.may_be_odd("2C")
    assert table("Joker", "2C", variant=BOTH).turn().size == 1
    with pytest.raises(SetupError, match="a card like Joker must be in a hand"):
        table("2C", "2D", variant=BOTH)


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({"odd_count": 3}, "odd_count must be a whole number from 1 to 2"),
        ({"odd_count": 2}, "leaves Q♦ over; with odd_count=2 it must leave two over"),
        ({"odd_count": 2, "deck": StandardDeck(), "secret_card": True}, "besides the secret one"),
        ({"deck": StandardDeck(lone="QS")}, "exactly one, or set odd_count=2"),
        ({"secret_card": True}, "change the deck, or set odd_count=2"),
        ({"odd_count": 2, "deck": TwinDeck([]), "secret_card": True}, "needs a kind whose cards"),
    ],
)
def test_the_deck_must_agree(changes, text):
    with pytest.raises(SetupError, match=text):
        CLASSIC.replace(**changes)


def test_a_lone_card_must_be_in_the_deck_once():
    for options in ({"without": "QS"}, {"packs": 2}):
        with pytest.raises(SetupError, match="must hold the lone card, Q♠, exactly once"):
            StandardDeck(lone="QS", **options)
    with pytest.raises(CardError):
        StandardDeck(lone="owl")


def test_the_rules_in_words():
    rules = Narrator().rules(WITCH)
    for text in ("same number or letter", "no partner: Q♠.", "Q♣, Q♦, Q♥.", "both of the last two"):
        assert text in rules
    assert "no partner: Joker.\nAnother card is hidden" in Narrator().rules(BOTH)
    two = WITCH.replace(deck=StandardDeck(without="QC QD QH", jokers=1), holder_wins=True)
    assert "Two cards have no partner: Q♠ and Joker." in Narrator().rules(two)
    assert "the last one" not in rules


def test_false_pairs_that_undo_each_other_are_not_found():
    game = table("2C 3C 4C QS", "2D 3D 4D QH", variant=WITCH)
    game.lay_false_pair("2C", "3C", by="Ana")
    game.lay_false_pair("2D", "3D", by="Ben")
    outcome = finished(game).outcome()
    assert (outcome.offenders, len(outcome.losers)) == ((), 1)
