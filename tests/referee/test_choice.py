"""The drawer chooses whom to draw from."""

import asyncio
import json
from collections import Counter

import pytest

from helpers import NAMES, everything, finished, refused, table, take, who
from oldmaid import (
    CLASSIC,
    ChoosingPlayer,
    Chosen,
    GameOverError,
    IllegalMoveError,
    Offer,
    Player,
    RecordError,
    StaleMoveError,
    TurnOrder,
    WrongPlayerError,
    deal,
    play,
    play_async,
    records,
    step,
    wire,
)
from oldmaid.languages import LANGUAGES, Narrator
from sample_rules import rule

CHOICE = CLASSIC.replace(choose_offerer=True)
HANDS = ("2C 3C QS", "2D 4C 5C", "3D 4D", "5D 6C 7C 8C", "6D 7D 8D")


def five(**options):
    return table(*HANDS, variant=CHOICE, **options)


def test_the_choice_is_among_the_others_with_cards_and_is_public():
    game = table("2C 3C QS", "2D", "", "3D", variant=CHOICE)
    turn = game.turn()
    assert (turn.action, turn.due, turn.choices) == ("choose", ("Ben",), ("Ana", "Dee"))
    game.choose("Dee", by="Ben", at=1)
    turn = game.turn()
    assert (turn.id, turn.action, turn.choices, turn.size) == (2, "offer", (), 1)
    assert game.view("Cem").history[-1] == game.history[-1] == Chosen(drawer="Ben", offerer="Dee")
    game.undo()
    assert game.turn().choices == ("Ana", "Dee")


@pytest.mark.parametrize("order", TurnOrder)
def test_it_changes_one_draw_and_not_whose_turn_comes_next(order):
    game, usual = five(turn_order=order), table(*HANDS, turn_order=order)
    game.choose("Eli")
    assert take(game, "6D").offerer == "Eli"
    usual.draw()
    assert game.turn().drawer == usual.turn().drawer == "Cem"


def test_nobody_is_asked_when_there_is_one_to_choose():
    game = table("2C QS", "2D", "", variant=CHOICE)
    assert (game.turn().action, game.turn().choices) == ("offer", ())


def test_it_comes_after_the_laying():
    game = table("2C 3C QS", "2D", "3D", variant=CHOICE, manual_pairs=True)
    assert game.turn().choices == ()
    with refused(game, IllegalMoveError, "pairs must be laid down first"):
        game.choose("Cem")
    game.lay_pairs(by="Ana")
    assert game.turn().action == "choose"


@pytest.mark.parametrize(
    ("move", "error", "text"),
    [
        (lambda game: game.offer(), IllegalMoveError, "Ben must first choose"),
        (lambda game: game.draw(0), IllegalMoveError, "Ben must first choose"),
        (lambda game: game.view("Ben").check_draw(0), IllegalMoveError, "Ben must first choose"),
        (lambda game: game.view("Ana").check_offer(None), IllegalMoveError, "must first choose"),
        (lambda game: game.choose("Ben"), IllegalMoveError, "one of Ana, Cem, Dee, Eli, not 'Ben'"),
        (lambda game: game.choose(["Ana"]), IllegalMoveError, "one of Ana"),
        (lambda game: game.choose(by="Ana"), WrongPlayerError, "Ben's turn to choose, not Ana's"),
        (lambda game: game.draw(by="Ana"), WrongPlayerError, "Ben's turn to choose"),
        (lambda game: game.choose(at=2), StaleMoveError, "moved on"),
        (lambda game: game.draw(at=2), StaleMoveError, "moved on"),
    ],
)
def test_refusals_while_it_is_due(move, error, text):
    with refused(game := five(), error, text):
        move(game)


def test_it_is_refused_when_none_is_due():
    chosen = five()
    chosen.choose()
    for game in (chosen, table(*HANDS)):
        with refused(game, IllegalMoveError, "already decided"):
            game.choose("Cem")
    with pytest.raises(GameOverError):
        finished(chosen).choose()


def test_a_blind_draw_chooses_blind_first():
    game, by_hand = five(), five()
    assert game.view("Ben").check_draw(None) is None
    by_hand.choose()
    assert game.draw(by="Ben", at=1) == by_hand.draw()
    assert everything(game) == everything(by_hand)


@pytest.mark.parametrize("first_seed", [0, 2**200])
def test_a_blind_choice_is_fair(first_seed):
    counts = Counter(five(seed=first_seed + seed).draw().offerer for seed in range(1200))
    assert counts.keys() == {"Ana", "Cem", "Dee", "Eli"}
    assert all(250 < count < 350 for count in counts.values())


def test_a_rule_that_names_the_offerer_leaves_no_choice_even_if_it_is_the_usual_one():
    same = rule("Same", offerer=lambda view: view.turn().offerer)
    assert five(house_rules=[same]).turn().choices == ()
    later = rule("Later", drawer=lambda view: "Dee")
    assert five(house_rules=[same, later]).turn().choices == ("Ana", "Ben", "Cem", "Eli")


def test_a_choice_and_an_offer_stand_after_another_players_false_pair():
    game = five()
    game.choose("Eli")
    game.offer(Offer(raised="6D"))
    game.lay_false_pair("2C", "3C", by="Ana")
    assert (who(game), game.turn().action) == (("Eli", "Ben"), "draw")
    game.lay_false_pair("6D", "7D", by="Eli")
    assert (who(game), game.turn().action) == (("Eli", "Ben"), "offer")


def test_the_drawer_chooses_again_if_the_chosen_player_goes_out():
    game = five()
    game.choose("Cem")
    game.offer()
    game.lay_false_pair("3D", "4D", by="Cem")
    assert (game.turn().choices, game.turn().offered) == (("Ana", "Dee", "Eli"), False)


def test_an_offer_is_cancelled_if_a_rule_no_longer_names_its_offerer():
    at_first = rule(offerer=lambda view: None if view.pair_counts["Cem"] else "Ana")
    game = five(house_rules=[at_first])
    game.offer()
    game.lay_false_pair("3D", "4D", by="Cem")
    assert (game.turn().action, game.turn().offered) == ("choose", False)


class Last(ChoosingPlayer):
    def choose(self, view):
        return view.turn().choices[-1]


class LastLater(Player):
    async def choose(self, view):
        return view.turn().choices[-1]


class Blind(Player):
    pass


def test_both_loops_ask_the_drawer():
    game, twin = five(), five()
    assert step(game, dict.fromkeys(NAMES, Last())).offerer == "Eli"
    play(game, dict.fromkeys(NAMES, Last()))
    asyncio.run(play_async(twin, dict.fromkeys(NAMES, LastLater())))
    assert everything(game) == everything(twin)


def test_a_player_with_no_method_chooses_blind():
    assert step(five(), dict.fromkeys(NAMES, Blind())) == five().draw()
    assert ChoosingPlayer.choose(Blind(), five().view("Ben")) is None


def test_a_bad_answer_names_the_player():
    class Lost(Player):
        def choose(self, view):
            return "Zed"

    with refused(game := five(), IllegalMoveError, r"Ben's Lost.choose\(\) was refused"):
        step(game, dict.fromkeys(NAMES, Lost()))


def test_across_the_wire():
    game = five()
    view = wire.read_view(json.dumps(game.view("Ben").to_dict()))
    assert wire.ask(Blind(), view) == {"type": "choose", "at": 1, "offerer": None}
    with pytest.raises(WrongPlayerError):
        wire.ask(Last(), game.view("Ana"))
    with refused(game, IllegalMoveError, "must first choose"):
        wire.apply(game, {"type": "draw", "at": 1}, by="Ben")
    wire.apply(game, wire.ask(Last(), view), by="Ben")
    assert who(game) == ("Eli", "Ben")


def test_a_game_with_no_choose_method_refuses_the_message():
    class Plain:
        def __init__(self, game):
            self.players, self.is_over = game.players, game.is_over
            self.turn, self.draw = game.turn, game.draw

    message = {"type": "choose", "at": 1}
    with pytest.raises(IllegalMoveError, match="already decided"):
        wire.apply(Plain(table(*HANDS)), message, by="Ben")
    with pytest.raises(GameOverError):
        wire.apply(Plain(finished(five())), message, by="Ben")


def test_a_record_must_have_each_choice():
    game = deal(NAMES[:4], CHOICE, seed=1)
    game.draw()
    record = json.loads(records.dumps(game))
    assert record["moves"][0]["type"] == "choose"
    del record["moves"][0]
    with pytest.raises(RecordError, match="move 1: Ben must first choose"):
        records.loads(json.dumps(record))


def test_in_words():
    game, readers = five(), ("Ben", "Cem", None)
    assert [Narrator(you=you)(game.turn()) for you in readers[:2]] == [
        "Your turn to choose whom to draw from",
        "Ben to choose whom to draw from",
    ]
    game.choose("Cem")
    assert [Narrator(you=you)(game.history[-1]) for you in readers] == [
        "You choose to draw from Cem",
        "Ben chooses to draw from you",
        str(game.history[-1]),
    ]
    assert "choose any other player" in Narrator().rules(CHOICE)
    assert len({Narrator(code)(game.history[-1]) for code in LANGUAGES}) == len(LANGUAGES)


def test_the_rules_say_that_offering_to_the_next_can_cost_a_turn():
    game = table(
        "2C QS", "4C", "2D 5C", "4D 5D", variant=CHOICE, turn_order=TurnOrder.OFFER_TO_NEXT
    )
    game.choose("Dee")
    assert (take(game, "4D").out, game.turn().drawer) == (("Ben",), "Dee")
    assert "misses their turn" in Narrator().rules(game.variant)
    assert "misses their turn" not in Narrator().rules(CHOICE)
