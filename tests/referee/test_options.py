"""Face-up pairs, who draws first, who deals, and pairs of two pictures."""

import pytest
from hypothesis import given

from helpers import NAMES, cards, draws, everything, finished, refused, table, take, who
from oldmaid import (
    CLASSIC,
    PAPAZ_KACTI,
    PASS_RIGHT,
    POUILLEUX,
    Card,
    IllegalMoveError,
    Match,
    Round,
    SetupError,
    TurnOrder,
    TwinDeck,
    Variant,
    deal,
    odds,
    play,
    records,
)
from strategies import rounds

FACE_UP = CLASSIC.replace(face_up=True)


def test_a_face_up_pair_is_shown_to_all_and_any_other_draw_is_not():
    game = table("2C 3C QS 9D 9C 5H 5S", "2D 4C", "3D 4D", face_up=True)
    assert str(game.history[3]) == "Ana lays down 2 pairs: 5♥ and 5♠, 9♣ and 9♦"
    assert str(take(game, "2C")) == "Ben draws the raised 2♣ from Ana and pairs it with 2♦"
    take(game, "4C")
    take(game, "3D")
    assert game.view("Ben").history[-1].partner == cards("3C")[0]
    assert "Pairs on the table: 5♥+5♠ 9♣+9♦ 2♣+2♦ 4♣+4♦ 3♦+3♣" in str(game.view())
    game = table("2C QS", "2D", "", face_up=True)
    assert take(game, "QS").seen_by("Cem").card is None
    assert "Pairs on the table" not in str(game.view())


def test_face_up_changes_what_is_seen_and_not_what_happens():
    shown, hidden = (finished(deal(4, variant, seed=1)) for variant in (FACE_UP, CLASSIC))
    assert [draw.card for draw in draws(shown)] == [draw.card for draw in draws(hidden)]
    assert odds.exact(3, FACE_UP) == odds.exact(3)
    assert odds.simulate(4, FACE_UP, games=5000, seed=1) == odds.simulate(4, games=5000, seed=1)


def test_a_false_pair_cannot_be_laid_face_up():
    game = table("2C QS", "2D", face_up=True)
    with refused(game, IllegalMoveError, "face_up"):
        game.lay_false_pair("2C", "QS", by="Ana")


@pytest.mark.parametrize("variant", [CLASSIC, PASS_RIGHT], ids=str)
@pytest.mark.parametrize("order", TurnOrder)
@pytest.mark.parametrize("first", NAMES[:4])
def test_first_names_the_drawer_and_leaves_the_deal_alone(variant, order, first):
    variant = variant.replace(turn_order=order)
    game = deal(NAMES[:4], variant, seed=1, first=first)
    assert game.turn().drawer == first
    assert game.history == deal(NAMES[:4], variant, seed=1).history


@pytest.mark.parametrize(
    ("order", "offerer"),
    [
        (TurnOrder.DRAW_FROM_PREVIOUS, "Ben"),
        (TurnOrder.OFFER_TO_NEXT, "Ben"),
        (TurnOrder.DRAW_FROM_NEXT, "Ana"),
    ],
)
def test_if_the_first_drawer_has_no_cards_the_next_holder_draws(order, offerer):
    game = table("2C", "3C QS", "", "2D 3D", first="Cem", turn_order=order)
    assert who(game) == (offerer, "Dee")


@given(rounds())
def test_from_hands_with_first_sets_up_any_state(game):
    if game.is_over() or game.variant.manual_pairs or game.variant.house_rules:
        return
    if finished(game.copy()).outcome().offenders:
        return
    hands = {name: game.hand(name) for name in game.players}
    again = Round.from_hands(hands, game.variant, first=game.turn().drawer)
    while not game.is_over():
        draw = game.draw()
        if again.turn().choices:
            again.choose(draw.offerer)
        assert who(again) == (draw.offerer, draw.drawer)
        take(again, draw.card)
    assert again.outcome().holder == game.outcome().holder


@pytest.mark.parametrize("order", TurnOrder)
@pytest.mark.parametrize("first", NAMES[:3])
def test_both_kinds_of_odds_follow_first(order, first):
    variant = Variant("Few", TwinDeck(["a", "b", "c"]), turn_order=order)
    games = [deal(NAMES[:3], variant, seed=odds.game_seed(1, n), first=first) for n in range(300)]
    lengths = [len(draws(finished(game))) for game in games]
    sample = odds.simulate(NAMES[:3], variant, games=300, seed=1, first=first)
    assert sample.mean_draws == sum(lengths) / 300
    exact = odds.exact(NAMES[:3], variant, first=first)
    large = odds.simulate(NAMES[:3], variant, games=30_000, seed=1, first=first)
    assert large.loses == pytest.approx(exact.loses, abs=2 * large.margin)
    assert large.mean_draws == pytest.approx(exact.mean_draws, rel=0.02)


@pytest.mark.parametrize(
    ("variant", "first", "percents"),
    [
        (POUILLEUX, None, [33, 31, 12, 25]),
        (POUILLEUX, "Ana", [25, 25, 25, 25]),
        (PAPAZ_KACTI, None, [26, 17, 18, 39]),
        (PAPAZ_KACTI, "Cem", [25, 26, 25, 23]),
    ],
)
def test_who_starts_matters(variant, first, percents):
    """The figures are from 6,000 games each of a separate program."""
    result = odds.simulate(NAMES[:4], variant, games=6000, seed=1, first=first)
    assert [100 * chance for chance in result.loses.values()] == pytest.approx(percents, abs=2.5)


def test_odds_refuse_a_first_that_cannot_apply():
    with pytest.raises(SetupError, match="leave first= out"):
        odds.exact(table("2C", "2D QS"), first="Ana")
    for call in (odds.exact, lambda *args, **more: odds.simulate(*args, games=1, **more)):
        with pytest.raises(SetupError, match="'Zed' is not in this game"):
            call(2, first="Zed")


def test_the_deal_moves_on_from_a_chosen_dealer():
    match = Match(NAMES[:4], rounds=4, seed=1)
    for dealer in (None, "Dee", None, None):
        play(match.next_round(dealer=dealer, first="Cem"))
    assert [game.dealer for game in match.played] == ["Ana", "Dee", "Ana", "Ben"]
    assert {draws(game)[0].drawer for game in match.played} == {"Cem"}


def test_choices_are_ignored_while_a_round_is_unfinished():
    match = Match(NAMES[:3], seed=1)
    game = match.next_round()
    before = everything(game)
    assert match.next_round("Cem", "Zed") is game
    assert everything(game) == before


@pytest.mark.parametrize("choice", ["dealer", "first"])
def test_only_a_remaining_player_can_be_chosen(choice):
    match = Match(NAMES[:3], PAPAZ_KACTI, seed=1)
    [loser] = play(match.next_round()).losers
    for name, cause in ((loser, "is no longer in the match"), ("Zed", "is not in this game")):
        with pytest.raises(SetupError, match=cause):
            match.next_round(**{choice: name})
    match.current.undo()


def test_a_record_keeps_chosen_dealers_and_first_drawers():
    match = Match(NAMES[:3], rounds=5, seed=1)
    for choice in ({"dealer": "Cem"}, {"dealer": "Cem", "first": "Ben"}, {"first": "Ana"}):
        play(match.next_round(**choice))
    loaded = records.loads(records.dumps(match))
    assert [game.history for game in loaded.played] == [game.history for game in match.played]
    assert loaded.next_round().dealer == match.next_round().dealer == "Ben"


def test_a_pair_may_have_two_pictures():
    deck = TwinDeck([("Hahn", "Henne"), "Igel", ["Kuh", "Stier"], ("Maus", "Maus")], odd="Kater")
    assert deck.faces == (("Hahn", "Henne"), "Igel", ("Kuh", "Stier"), "Maus")
    game = table("hahn, Kater", "Henne", variant=Variant("Hof", deck))
    assert take(game, "Hahn").partner == Card("Henne")
    assert len(deck.cards) == 9


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        ([("a", "b", "c")], "one face or two"),
        ([()], "one face or two"),
        ([("a", "b"), "b"], "b is listed twice"),
        ([("a", "Old Maid")], "Old Maid is listed twice"),
        ([("a", 2)], "must be a string"),
    ],
)
def test_bad_pairs_of_pictures(faces, cause):
    with pytest.raises(SetupError, match=cause):
        TwinDeck(faces)
