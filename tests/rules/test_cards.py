import itertools

import pytest

from helpers import ListDeck, cards, table
from oldmaid import CLASSIC, Card, CardError, SetupError, StandardDeck, Suit, TwinDeck, Variant


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("QS", "QS"),
        ("q♠", "QS"),
        (" q ♤ ", "QS"),
        ("\uff31\uff33", "QS"),
        ("10h", "10H"),
        ("Th", "10H"),
        ("10♥\ufe0f", "10H"),
        ("t❤\ufe0f", "10H"),
        ("a♦\ufe0e", "AD"),
        ("joker", "Joker"),
    ],
)
def test_cards_as_people_type_them(text, code):
    assert Card.parse(text).code == code


@pytest.mark.parametrize("text", ["", "Q", "14S", "111H", "QX", "QS 7H", "cat", None, 7])
def test_misspelt_cards(text):
    with pytest.raises(CardError, match="is not a standard card; write a rank"):
        Card.parse(text)


def test_printing():
    queen, cat = Card("Q", Suit.SPADES), Card("cat")
    assert (str(queen), queen.code, repr(queen)) == ("Q♠", "QS", "Card('Q', Suit.SPADES)")
    assert (str(cat), cat.code, repr(cat)) == ("cat", "cat", "Card('cat')")


def test_cards_sort_by_rank_and_then_suit():
    ordered = [*cards("AS 2C 2D 2H 2S 10C"), Card("K"), *cards("KC"), Card("ant"), Card("bee")]
    assert sorted(ordered[3:] + ordered[2::-1]) == ordered
    assert ordered[1] >= ordered[1] > ordered[0]
    with pytest.raises(TypeError):
        sorted([ordered[0], "AS"])


@pytest.mark.parametrize(
    ("args", "cause"),
    [((7,), "must be a string"), ((" ",), "blank"), (("Q", "S"), "must be a Suit")],
)
def test_bad_cards(args, cause):
    with pytest.raises(SetupError, match=cause):
        Card(*args)


@pytest.mark.parametrize(
    "hand",
    [
        "QS, 7♥ 10d",
        "  q♠\ufe0f,,7 ♥\ufe0f ;\tTd\n",
        ["qs", "7H", Card("10", Suit.DIAMONDS)],
    ],
)
def test_hands_as_people_type_them(hand):
    assert table(hand, "7C 10C").hand("Ana") == cards("7H 10D QS")


@pytest.mark.parametrize(
    ("hand", "faces"),
    [
        ("old  maid sea lion", ["Old Maid", "sea lion"]),
        ("sea, lion, Old Maid", ["Old Maid", "lion", "sea"]),
        ("a, b", ["a, b"]),
        ("Cat cat", ["Cat", "cat"]),
    ],
)
def test_faces_with_spaces_commas_and_near_twins(hand, faces):
    variant = Variant("Zoo", TwinDeck(["sea", "lion", "sea lion", "a, b", "cat", "Cat"]))
    partners = [face for face in faces if face != "Old Maid"]
    others = partners if "Old Maid" in faces else [*partners, "Old Maid"]
    assert table(hand, others, variant=variant).hand("Ana") == tuple(map(Card, faces))
    with pytest.raises(CardError, match="'CAT' is not a card in this deck"):
        variant.card("CAT")
    assert variant.card(" SEA  lion") == Card("sea lion")


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ("QC", "'QC' is not a card in this deck; check its spelling"),
        ("QS 7X", "'7X' is not a card"),
        ([Card("QS")], r"Card\('QS'\) is not a card"),
        ([7], "7 is not a card"),
        (None, "must be a list"),
        ({"QS"}, "a set has no fixed order"),
        (itertools.repeat("QS"), "at most 512"),
        pytest.param("QS " * 10**6, "at most", id="long"),
    ],
)
def test_unreadable_hands(hand, cause):
    with pytest.raises(CardError, match=cause):
        table(hand, "")


def test_standard_decks():
    assert len(set(StandardDeck().cards)) == 52
    assert StandardDeck(without="kd, KC") == StandardDeck(without=cards("KC KD"))
    assert StandardDeck(without=Card.parse("QC")) == StandardDeck(without="QC")
    assert StandardDeck(jokers=2).cards[-3:] == (*cards("KS"), Card("Joker"), Card("Joker"))
    assert len(StandardDeck(jokers=460).cards) == 512
    key = StandardDeck(match_colour=True, jokers=2).pair_key
    club, diamond, heart, spade = map(key, cards("7C 7D 7H 7S"))
    assert club == spade != diamond == heart != key(Card("Joker"))


class Unhashable(ListDeck):
    def pair_key(self, card):
        return [card]


class Endless(ListDeck):
    def __init__(self):
        self.cards = itertools.repeat(Card("cat"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: StandardDeck(without="QC qc"), "Q♣ is listed twice"),
        (lambda: StandardDeck(jokers=-1), "jokers must be a whole number from 0 to 460"),
        (lambda: StandardDeck(jokers=10**5000), "from 0 to 460, not .{9,90}$"),
        (lambda: StandardDeck(match_colour="yes"), "match_colour must be a bool"),
        (lambda: TwinDeck("cat dog"), "must be a list, not 'cat dog'"),
        (lambda: TwinDeck(["cat", "cat"]), "cat is listed twice"),
        (lambda: TwinDeck(["cat"], odd="cat"), "cat is listed twice"),
        (lambda: TwinDeck(["cat"], odd=""), "blank"),
        (lambda: TwinDeck(["cat"], odd="\ufe0f"), "blank"),
        (lambda: TwinDeck(map(str, range(257))), "at most 512 cards"),
        (lambda: TwinDeck(map(str, range(256))), "513 cards, and the limit is 512"),
        (Endless, "at most 512 items"),
        (StandardDeck, "leaves no odd card"),
        (lambda: StandardDeck(without="QC 2H"), "leaves 2 odd cards, 2♣ and Q♦"),
        (ListDeck, "has no cards"),
        (lambda: ListDeck(["QS"]), "must be a Card, not 'QS'"),
        (lambda: ListDeck([Card("QS")] * 2, cards("QS")), "share a code"),
        (lambda: Unhashable(cards("QS")), "no hashable pair key for Q♠"),
        (lambda: cards("QS"), "is not a deck"),
        (lambda: StandardDeck, "is not a deck"),
    ],
)
def test_bad_decks(make, cause):
    with pytest.raises(SetupError, match=cause):
        Variant("Bad", make())


def test_the_snapshot_is_a_deck_too():
    deck = CLASSIC.deck
    assert deck.cards == StandardDeck(without="QC").cards
    assert deck.pair_key(Card.parse("QS")) == deck.pair_key(Card.parse("QH"))
    with pytest.raises(CardError):
        deck.pair_key(Card.parse("QC"))
