"""Rules 1 to 14 of docs/rules.md."""

from collections import Counter

import pytest

from helpers import NAMES, ListDeck, Stubborn, cards, draws, finished, refused, table, take, who
from oldmaid import (
    CLASSIC,
    JIJINUKI,
    PASS_RIGHT,
    REVERSE,
    Card,
    Dealt,
    Direction,
    GameOverError,
    IllegalMoveError,
    LimitError,
    Offer,
    PairsLaid,
    SetupError,
    StandardDeck,
    TurnOrder,
    TwinDeck,
    Variant,
    deal,
    play,
)

PREVIOUS, OFFER, NEXT = TurnOrder


@pytest.mark.parametrize("count", range(2, 9))
def test_1_two_to_eight_players(count):
    game = deal(count)
    assert game.players == tuple(f"Player {number}" for number in range(1, count + 1))
    assert len(play(game).losers) == 1


def test_1_fewer_cards_than_players_is_refused():
    three = Variant("Three", TwinDeck(["cat"]))
    assert deal(3, three).view().card_counts == {"Player 1": 1, "Player 2": 1, "Player 3": 1}
    with pytest.raises(SetupError, match="3 cards cannot be dealt to 4 players"):
        deal(4, three)
    with pytest.raises(SetupError, match="3 cards cannot be dealt to 4 players"):
        deal(4, Variant("Secret", TwinDeck(["cat", "dog"], odd=None), secret_card=True))


@pytest.mark.parametrize("queen", cards("QC QD QH QS"))
def test_2_any_of_the_three_queens_can_be_left(queen):
    variant = Variant("One out", StandardDeck(without=[queen]))
    outcomes = [play(deal(3, variant, seed=seed)) for seed in range(40)]
    left = {card for outcome in outcomes for card in outcome.odd_cards[outcome.holder]}
    assert left == set(cards("QC QD QH QS")) - {queen}


def test_3_a_twin_deck_leaves_its_single_card():
    outcome = play(deal(3, Variant("Pets", TwinDeck(["cat", "dog", "owl"], odd="crow")), seed=1))
    assert outcome.odd_cards == {outcome.holder: (Card("crow"),)}


@pytest.mark.parametrize(
    ("variant", "dealer", "expected"),
    [
        (CLASSIC, None, [("Ben", 13), ("Cem", 13), ("Dee", 13), ("Ana", 12)]),
        (CLASSIC, "Cem", [("Dee", 13), ("Ana", 13), ("Ben", 13), ("Cem", 12)]),
        (PASS_RIGHT, None, [("Dee", 13), ("Cem", 13), ("Ben", 13), ("Ana", 12)]),
        (CLASSIC, "Ben", [("Cem", 11), ("Dee", 10), ("Eli", 10), ("Ana", 10), ("Ben", 10)]),
    ],
)
def test_4_the_whole_deck_is_dealt_from_the_dealers_neighbour(variant, dealer, expected):
    game = deal(NAMES[: len(expected)], variant, dealer=dealer)
    dealt = [event for event in game.history if isinstance(event, Dealt)]
    assert [(event.player, event.count) for event in dealt] == expected
    assert Counter(card for event in dealt for card in event.cards) == Counter(variant.deck.cards)
    assert game.dealer == game.view().dealer == (dealer or "Ana")


def test_5_pairs_go_down_and_the_last_of_three_stays():
    game = table("7S 7C 7D 2C 2D 2H 2S 5C 5D QS", "7H")
    assert game.hand("Ana") == cards("7D QS")
    assert game.view("Ben").pair_counts == {"Ana": 4, "Ben": 0}
    assert game.view("Ben").history[-1] == PairsLaid(player="Ana", count=4, pairs=None)
    assert game.history[-1].pairs == tuple(map(cards, ["7S 7C", "2C 2D", "2H 2S", "5C 5D"]))
    assert table("7D 7C 7S QS", "7H").hand("Ana") == cards("7S QS")


def test_6_the_dealer_offers_to_the_left_and_the_drawer_offers_on():
    game = table("2C 3C QS", "2D 4C", "3D 4D")
    assert who(game) == ("Ana", "Ben")
    draw = take(game, "2C")
    assert (draw.card, draw.partner, draw.paired, draw.out) == (*cards("2C 2D"), True, ())
    assert game.view().pair_counts == {"Ana": 0, "Ben": 1, "Cem": 0}
    assert who(game) == ("Ben", "Cem")


def test_6_a_card_that_does_not_pair_joins_the_hand():
    game = table("2C 3C QS", "2D 4C", "3D 4D")
    draw = take(game, "3C")
    assert (draw.paired, draw.partner) == (False, None)
    assert (game.hand("Ana"), game.hand("Ben")) == (cards("2C QS"), cards("2D 3C 4C"))


# The offerer's hand and the drawer's, for each way in which the draw of 2C can empty them.
GOING_OUT = {
    "nobody": ("2C 3C", "2D 3D"),
    "offerer": ("2C", "2D 3D 3C 4C"),
    "drawer": ("2C 4C", "2D"),
    "both": ("2C", "2D"),
}


@pytest.mark.parametrize("direction", Direction)
@pytest.mark.parametrize(
    ("order", "first", "out", "then"),
    [  # Seats count from the dealer in the direction of play; each turn is (offerer, drawer).
        (PREVIOUS, (0, 1), "nobody", (1, 2)),
        (PREVIOUS, (0, 1), "offerer", (1, 2)),
        (PREVIOUS, (0, 1), "drawer", (0, 2)),
        (PREVIOUS, (0, 1), "both", (4, 2)),
        (OFFER, (0, 1), "nobody", (1, 2)),
        (OFFER, (0, 1), "offerer", (1, 2)),
        (OFFER, (0, 1), "drawer", (2, 3)),
        (OFFER, (0, 1), "both", (2, 3)),
        (NEXT, (2, 1), "nobody", (3, 2)),
        (NEXT, (2, 1), "offerer", (4, 3)),
        (NEXT, (2, 1), "drawer", (3, 2)),
        (NEXT, (2, 1), "both", (4, 3)),
    ],
)
def test_7_every_way_that_the_turn_passes(direction, order, first, out, then):
    names = ("Ana", "Ben", "Cem", "Dee", "Eli")
    by_seat = names if direction is Direction.LEFT else names[:1] + names[:0:-1]
    hands = dict(zip(first, GOING_OUT[out], strict=True))
    rest = ["8C QS", "8D 9C", "9D 4D" if "4C" in " ".join(hands.values()) else "9D"]
    hands |= dict(zip([seat for seat in range(5) if seat not in first], rest, strict=True))
    game = table(*(hands[by_seat.index(n)] for n in names), direction=direction, turn_order=order)
    assert who(game) == tuple(by_seat[seat] for seat in first)
    emptied = {"nobody": (), "offerer": first[:1], "drawer": first[1:], "both": first}[out]
    assert take(game, "2C").out == tuple(by_seat[seat] for seat in emptied)
    assert who(game) == tuple(by_seat[seat] for seat in then)


@pytest.mark.parametrize(
    ("order", "hands", "first"),
    [
        (PREVIOUS, ("", "2C", "QS", "2D", ""), ("Dee", "Ben")),
        (PREVIOUS, ("2C", "", "QS", "2D"), ("Ana", "Cem")),
        (OFFER, ("", "2C", "QS", "2D"), ("Ben", "Cem")),
        (OFFER, ("2C", "", "QS", "2D"), ("Ana", "Cem")),
        (NEXT, ("2C", "", "QS", "2D"), ("Dee", "Cem")),
        (NEXT, ("2C", "QS 2D", "", ""), ("Ana", "Ben")),
    ],
)
def test_7_the_first_turn_skips_hands_emptied_by_the_deal(order, hands, first):
    assert who(table(*hands, turn_order=order)) == first


def test_8_the_offerer_is_out_before_the_drawer():
    game = table("2C", "2D", "QS")
    game.draw()
    assert game.outcome().places == {"Ana": 1, "Ben": 2, "Cem": 3}


def test_8_players_emptied_by_the_deal_share_first_place():
    game = table("2C QS", "3C 3D", "2D", "")
    assert game.history[-1].out == ("Ben",)
    take(game, "2C")
    assert game.outcome().places == {"Ben": 1, "Dee": 1, "Cem": 3, "Ana": 4}


def test_9_the_holder_loses_and_everyone_else_wins():
    game = table("2C QS", "2D", "")
    assert not game.is_over()
    take(game, "2C")
    outcome = game.outcome()
    assert (outcome.holder, outcome.losers, outcome.winners) == ("Ana", ("Ana",), ("Ben", "Cem"))
    assert (outcome.odd_cards, outcome.offenders) == ({"Ana": cards("QS")}, ())
    assert (outcome.secret_card, outcome.forfeit) == (None, None)


def test_9_a_round_can_end_at_the_deal():
    game = table("2C 2D", "QS")
    assert game.is_over()
    assert game.outcome().losers == ("Ben",)


@pytest.mark.parametrize("variant", [CLASSIC, REVERSE])
def test_10_whoever_laid_a_false_pair_loses_wherever_the_queen_is(variant):
    game = table("2C 3C 4C", "2D 4D", "3D QS", variant=variant)
    game.lay_false_pair("2C", "3C", by="Ana")
    assert not game.is_over()
    assert game.view("Ben").history[-1] == PairsLaid(player="Ana", count=1)
    assert game.view("Ben").pair_counts == {"Ana": 1, "Ben": 0, "Cem": 0}
    take(game, "4C")
    outcome = game.outcome()
    assert (outcome.losers, outcome.offenders) == (("Ana",), ("Ana",))
    assert (outcome.winners, outcome.holder) == (("Ben", "Cem"), None)
    assert outcome.odd_cards == {"Ben": cards("2D"), "Cem": cards("3D QS")}
    assert outcome.places == {"Ana": 1, "Ben": 2, "Cem": 2}


def test_10_a_lone_seven_is_found_and_the_false_pair_may_end_the_round():
    game = table("7C QS", "7D")
    game.lay_false_pair("QS", "7C", by="Ana")
    assert (game.outcome().offenders, game.outcome().holder) == (("Ana",), None)
    assert game.outcome().places == {"Ana": 1, "Ben": 2}


def test_10_false_pairs_that_cancel_out_are_never_found():
    game = table("2C 3C 4C", "2D 3D", "4D QS")
    game.lay_false_pair("2C", "3C", by="Ana")
    game.lay_false_pair("2D", "3D", by="Ben")
    take(game, "4C")
    assert (game.outcome().offenders, game.outcome().losers) == ((), ("Cem",))


def test_10_everybody_can_lose():
    game = table("2C 3C 4C", "2D 3D 4D QS")
    game.lay_false_pair("2C", "3C", by="Ana")
    game.lay_false_pair("4D", "QS", by="Ben")
    assert (game.outcome().losers, game.outcome().winners) == (("Ana", "Ben"), ())


def test_10_with_a_secret_card_the_odd_kind_is_that_cards():
    honest = table("2C 5S", "2D", variant=JIJINUKI)
    cheating = honest.copy()
    take(honest, "2C")
    assert (honest.outcome().holder, honest.outcome().secret_card.rank) == ("Ana", "5")
    cheating.lay_false_pair("2C", "5S", by="Ana")
    assert cheating.outcome().offenders == ("Ana",)


def test_10_false_pairs_can_cancel_out_beside_a_secret_card():
    game = table("2C 3C 4C", "2D 3D 4D 5S", variant=JIJINUKI)
    game.lay_false_pair("2C", "3C", by="Ana")
    game.lay_false_pair("2D", "3D", by="Ben")
    game.draw()
    assert (game.outcome().offenders, game.outcome().holder) == ((), "Ben")


def test_10_the_round_goes_on_while_any_two_cards_match():
    game = table("2C 3C", "2D 3D", "2H", "2S QS")
    game.lay_false_pair("2C", "3C", by="Ana")
    assert not game.is_over()
    assert sum(draw.paired for draw in draws(finished(game))) == 1


@pytest.mark.parametrize(
    ("order", "cheat", "then", "stands"),
    [
        (PREVIOUS, "Ana", ("Eli", "Ben"), False),
        (PREVIOUS, "Ben", ("Ana", "Cem"), False),
        (PREVIOUS, "Cem", ("Ana", "Ben"), True),
        (OFFER, "Ana", ("Ben", "Cem"), False),
        (OFFER, "Ben", ("Ana", "Cem"), False),
        (OFFER, "Eli", ("Ana", "Ben"), True),
        (NEXT, "Ben", ("Dee", "Cem"), False),
        (NEXT, "Cem", ("Dee", "Ben"), False),
        (NEXT, "Ana", ("Cem", "Ben"), True),
    ],
)
def test_10_a_false_pair_that_empties_a_hand(order, cheat, then, stands):
    game = table("2C 3C", "3D 4C", "4D 5C", "5D 6C QS", "6D 2D", turn_order=order)
    game.offer()
    game.lay_false_pair(*game.hand(cheat), by=cheat)
    assert game.history[-1].out == (cheat,)
    assert (who(game), game.turn().offered) == (then, stands)


@pytest.mark.parametrize(("cheat", "stands"), [("Ana", False), ("Ben", True), ("Cem", True)])
def test_10_a_false_pair_withdraws_only_the_offerers_own_offer(cheat, stands):
    game = table("2C 3C 4C 5C", "2D 3D 6C 7C", "4D 5D 6D 7D QS")
    game.offer(Offer(order="5C 4C 3C 2C", raised="4C"))
    game.lay_false_pair(*game.hand(cheat)[:2], by=cheat)
    assert who(game) == ("Ana", "Ben")
    assert (game.turn().offered, game.turn().raised_at) == (stands, 1 if stands else None)
    assert game.draw(0).card in cards("5C" if stands else "4C 5C")


@pytest.mark.parametrize(
    ("pair", "cause"),
    [(("2C", "2C"), "2♣ is listed twice"), (("2C", "2D"), "2♦ is not in Ana's hand")],
)
def test_10_a_false_pair_takes_two_of_ones_own_cards(pair, cause):
    game = table("2C QS", "2D")
    with refused(game, IllegalMoveError, cause):
        game.lay_false_pair(*pair, by="Ana")
    play(game)
    with refused(game, GameOverError):
        game.lay_false_pair(*pair, by="Ana")


@pytest.mark.parametrize("position", range(3))
def test_11_the_offerer_arranges_the_fan_and_raises_a_card(position):
    game = table("2C 3C QS", "2D 3D")
    game.offer(Offer(order="3C QS 2C", raised="QS"))
    assert [game.view(name).turn().raised_at for name in ("Ana", "Ben", None)] == [1, 1, 1]
    with refused(game, IllegalMoveError, "Ana has already offered"):
        game.offer()
    draw = game.draw(position)
    assert (draw.card, draw.position, draw.raised_at) == (cards("3C QS 2C")[position], position, 1)
    assert (game.turn().offered, game.turn().raised_at) == (False, None)


@pytest.mark.parametrize("offer", [None, Offer(), Offer(raised="3C"), Offer(raised="QS")])
def test_12_a_shuffled_fan_has_each_card_at_one_position(offer):
    fans = set()
    for seed in range(30):
        game = table("2C 3C 4C QS", "2D 3D 4D", seed=seed)
        if offer:
            game.offer(offer)
        fan = tuple(game.copy().draw(position).card for position in range(4))
        assert tuple(sorted(fan)) == game.hand("Ana")
        blind = game.draw()
        assert blind.card == fan[blind.position]
        fans.add(fan)
    assert len(fans) >= 4


def test_13_only_the_two_players_learn_the_card_and_only_the_drawer_its_partner():
    game = table("2C 3C", "2D QS", "3D")
    take(game, "2C")
    seen = {name: game.view(name).history[-1] for name in ("Ana", "Ben", "Cem", None)}
    two, partner = cards("2C 2D")
    assert {name: (draw.card, draw.partner) for name, draw in seen.items()} == {
        "Ana": (two, None),
        "Ben": (two, partner),
        "Cem": (None, None),
        None: (None, None),
    }
    assert all(draw.paired for draw in seen.values())


def test_14_fixed_habits_stop_at_max_draws():
    game = table("2C QS", "2D")
    with pytest.raises(LimitError, match="max_draws=50 "):
        play(game, dict.fromkeys(game.players, Stubborn()), max_draws=50)
    assert len(draws(game)) == 50
    assert play(game).holder


def test_cards_of_one_kind_need_not_look_alike():
    lock, key, ghost = Card("lock"), Card("key"), Card("ghost")
    game = table("lock ghost", "key", variant=Variant("Keys", ListDeck([lock, key], [ghost])))
    assert take(game, "lock").partner == key


def test_10_all_of_a_players_false_pairs_are_shown():
    game = table("2C 3C 4C 5C QS", "2D 3D 4D 5D")
    game.lay_false_pair("2C", "3C", by="Ana")
    game.lay_false_pair("4C", "5C", by="Ana")
    assert play(game).false_pairs == {"Ana": (cards("2C 3C"), cards("4C 5C"))}


def test_7_a_hand_that_the_deal_empties_is_out_in_the_history():
    game = table("2C 2D 3C 3D", "4C 4D 5C QS", "5D")
    outs = {event.player: event.out for event in game.history[3:]}
    assert outs == {"Ana": ("Ana",), "Ben": ()}
