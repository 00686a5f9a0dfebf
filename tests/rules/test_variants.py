import attrs
import pytest

import oldmaid
from helpers import NAMES, ListDeck, cards, finished, table, take
from oldmaid import (
    BABANUKI,
    BLACK_PETER,
    CLASSIC,
    JIJINUKI,
    PAPAZ_KACTI,
    PASS_RIGHT,
    POUILLEUX,
    REVERSE,
    VARIANTS,
    Direction,
    SetupError,
    StandardDeck,
    TurnOrder,
    Variant,
    deal,
    play,
)

PETER = {"holder_title": "Black Peter", "forfeit": "a dab of soot on the nose"}


@pytest.mark.parametrize(
    ("variant", "name", "size", "odd", "options"),
    [
        (CLASSIC, "Classic", 51, "QD QH QS", {}),
        (BLACK_PETER, "Black Peter", 51, "JD JH JS", PETER),
        (REVERSE, "Reverse", 51, "QD QH QS", {"holder_wins": True}),
        (PAPAZ_KACTI, "Papaz kaçtı", 49, "KS", {"direction": Direction.RIGHT, "elimination": True}),
        (PASS_RIGHT, "Pass right", 51, "QD QH QS", {"direction": Direction.RIGHT}),
        (BABANUKI, "Babanuki", 53, "Joker", {"turn_order": TurnOrder.OFFER_TO_NEXT}),
        (POUILLEUX, "Pouilleux", 51, "JS", {"turn_order": TurnOrder.DRAW_FROM_NEXT}),
    ],
)
def test_built_in_variants(variant, name, size, odd, options):
    assert variant == Variant(name, variant.deck, **options)
    assert len(variant.deck.cards) == size
    assert tuple(filter(variant.may_be_odd, variant.deck.cards)) == cards(odd)
    assert play(deal(4, variant, seed=1)).forfeit == options.get("forfeit")


def test_jijinuki_sets_a_card_aside_and_shows_it_at_the_end():
    assert JIJINUKI.turn_order is TurnOrder.OFFER_TO_NEXT
    assert all(map(JIJINUKI.may_be_odd, StandardDeck().cards))
    games = [finished(deal(3, JIJINUKI, seed=seed)) for seed in range(80)]
    for game in games:
        outcome = game.outcome()
        dealt = [card for event in game.history[:3] for card in event.cards]
        assert tuple(sorted([*dealt, outcome.secret_card])) == StandardDeck().cards
        assert outcome.odd_cards[outcome.holder][0].rank == outcome.secret_card.rank
    assert len({game.outcome().secret_card.rank for game in games}) == 13


def test_pouilleux_pairs_need_the_colour_and_hands_stay_sorted():
    game = table("7S 7D JS", "7C 7H", variant=POUILLEUX)
    assert game.hand("Ana") == game.view("Ana").hand == cards("7D 7S JS")
    assert take(game, "7D").partner == cards("7H")[0]


def test_in_reverse_the_holder_alone_wins():
    outcome = table("", "QS", "", variant=REVERSE).outcome()
    assert (outcome.holder, outcome.winners, outcome.losers) == ("Ben", ("Ben",), ("Ana", "Cem"))


@pytest.mark.parametrize("count", range(2, 9))
def test_pass_right_mirrors_classic_game_for_game(count):
    names = NAMES[:count]
    for seed in range(20):
        left = finished(deal(names, CLASSIC, seed=seed))
        right = finished(deal(names[::-1], PASS_RIGHT, seed=seed, dealer="Ana"))
        assert left.history == right.history


def test_equal_rules_compare_equal_and_play_the_same_games():
    by_rank = {}
    for card in reversed(CLASSIC.deck.cards):
        by_rank.setdefault(card.rank, []).append(card)
    deck = ListDeck(*by_rank.values())
    mine = Variant("Classic", deck)
    deck.cards.clear()
    assert mine == CLASSIC
    assert len({mine, *VARIANTS}) == 8
    assert finished(deal(3, mine, seed=1)).history == finished(deal(3, seed=1)).history
    assert Variant("Classic", StandardDeck(without="QC", match_colour=True)) != CLASSIC


def test_options_are_keywords_only():
    with pytest.raises(TypeError, match="takes 3 positional arguments"):
        Variant("Right", CLASSIC.deck, Direction.RIGHT)


def test_replace():
    mine = BLACK_PETER.replace(direction=Direction.RIGHT, holder_wins=True)
    assert mine == Variant(
        "Black Peter", BLACK_PETER.deck, direction=Direction.RIGHT, holder_wins=True, **PETER
    )
    assert CLASSIC.replace(**attrs.asdict(mine, recurse=False)) == mine
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        mine.holder_wins = False


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"colour": 1}, "no option 'colour'; it has name, deck, direction"),
        ({"name": ""}, "a variant's name is blank"),
        ({"direction": "up"}, r"must be a Direction or one of \['left', 'right'\], not 'up'"),
        ({"turn_order": 0}, "turn_order must be a TurnOrder"),
        ({"holder_wins": 1}, "holder_wins must be a bool"),
        ({"elimination": "no"}, "elimination must be a bool"),
        ({"secret_card": None}, "secret_card must be a bool"),
        ({"secret_card": True}, "every card must pair, but the deck leaves Q♦"),
        ({"holder_title": None}, "holder_title must be a string"),
        ({"forfeit": "x" * 501}, "forfeit has 501 characters, and the limit is 500"),
    ],
)
def test_bad_options(changes, cause):
    with pytest.raises(SetupError, match=cause):
        CLASSIC.replace(**changes)


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        *((name, getattr(oldmaid, name)) for name in ("CLASSIC", "BLACK_PETER", "PAPAZ_KACTI")),
        *((variant.name, variant) for variant in VARIANTS),
        ("papaz kacti", PAPAZ_KACTI),
        ("PAPAZ KAÇTİ", PAPAZ_KACTI),
        (" pass-right ", PASS_RIGHT),
        ("Schwarzer Peter", BLACK_PETER),
        ("Old Maid", CLASSIC),
        ("cerny petr", BLACK_PETER),
        *((name, BABANUKI) for name in ("도둑잡기", "도둑 잡기", "抽鬼牌", "ババぬき")),
    ],
)
def test_named(name, variant):
    assert Variant.named(name) is variant


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(SetupError, match=r"'snap'; choose from Classic, Black Peter, .*Pouilleux"):
        Variant.named("snap")
    with pytest.raises(SetupError, match="a variant's name must be a string"):
        Variant.named(None)
