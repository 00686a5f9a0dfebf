"""People who come to a match late, or come back to it."""

import pytest

from helpers import NAMES, finished
from oldmaid import (
    CLASSIC,
    PAPAZ_KACTI,
    GameOverError,
    Match,
    RecordError,
    SetupError,
    TwinDeck,
    play,
    records,
)
from oldmaid.languages import Narrator
from sample_rules import rule

ANA_LOSES = CLASSIC.replace(house_rules=[rule(winners=lambda view: set(view.players) - {"Ana"})])


def after(rounds, names=NAMES[:3]):
    match = Match(names, ANA_LOSES, rounds=9, seed=1)
    for _ in range(rounds):
        play(match.next_round())
    return match


def test_a_newcomer_is_dealt_in_from_the_next_round_in_the_last_seat():
    match = after(1)
    game = match.next_round()
    match.join("Dee")
    assert (match.players, match.remaining, game.players) == (NAMES[:4], NAMES[:4], NAMES[:3])
    play(game)
    later = [finished(match.next_round()) for _ in range(3)]
    assert [(each.players, each.dealer) for each in later] == [
        (NAMES[:4], dealer) for dealer in ("Cem", "Dee", "Ana")
    ]
    assert match.rounds == 9


def test_a_newcomer_starts_on_the_highest_score_even_if_that_rises_while_they_wait():
    match = after(2)
    game = match.next_round()
    match.join("Dee")
    assert match.scores["Dee"] == 2
    play(game)
    assert match.scores == {"Ana": 3, "Ben": 0, "Cem": 0, "Dee": 3}
    game.undo()
    assert match.scores["Dee"] == 2
    play(game)
    play(match.next_round())
    assert match.scores == {"Ana": 4, "Ben": 0, "Cem": 0, "Dee": 3}


def test_the_scoreboard_does_not_call_that_rounds_lost():
    match = after(2)
    match.join("Dee")
    assert match.to_dict()["late_points"] == {"Dee": 2}
    assert "Dee  lost 0  +2 for missed rounds" in str(match)
    assert "0-mal verloren  +2 für verpasste Runden" in Narrator("de")(match)


def test_those_who_left_set_a_newcomers_score_too():
    match = after(2)
    match.withdraw("Ana")
    match.join("Dee")
    assert (match.scores["Dee"], match.to_dict()["late_points"]) == (2, {"Dee": 2})


def test_whoever_comes_back_has_their_old_seat_and_a_point_for_each_deal_that_they_missed():
    match = after(3)
    match.withdraw("Ben")
    play(match.next_round())
    game = match.next_round()
    assert match.scores["Ben"] == 0
    match.join("Ben")
    assert match.scores == {"Ana": 4, "Ben": 2, "Cem": 0}
    play(game)
    assert finished(match.next_round()).players == NAMES[:3]
    match.withdraw("Ana")
    play(match.next_round())
    match.join("Ana")
    assert (match.scores["Ana"], match.to_dict()["late_points"]) == (7, {"Ben": 2, "Ana": 1})


def test_a_newcomer_is_level_with_someone_who_comes_back_at_the_same_deal():
    match = after(1, NAMES[:4])
    match.withdraw("Ana")
    match.join("Eli")
    play(match.next_round())
    match.join("Fay")
    match.join("Ana")
    assert (match.scores["Ana"], match.scores["Fay"]) == (2, 2)


def test_that_is_so_even_if_the_newcomer_has_an_earlier_seat():
    match = after(1)
    match.join("Dee")
    match.withdraw("Dee")
    match.join("Eli")
    play(match.next_round())
    match.withdraw("Eli")
    match.withdraw("Ana")
    for _ in range(2):
        play(match.next_round())
    match.join("Dee")
    match.join("Eli")
    assert match.scores["Dee"] == match.scores["Eli"] == 3


def test_late_points_add_up():
    match = after(1)
    for _ in range(2):
        match.withdraw("Ben")
        play(match.next_round())
        match.join("Ben")
        play(match.next_round())
    assert (match.scores["Ben"], match.to_dict()["late_points"]) == (2, {"Ben": 2})


def test_whoever_left_before_the_first_deal_has_missed_them_all():
    match = after(0, NAMES[:4])
    match.withdraw("Ana")
    for _ in range(2):
        play(match.next_round())
    match.join("Ana")
    assert match.scores == {"Ana": 2, "Ben": 0, "Cem": 0, "Dee": 0}


def test_a_newcomer_who_was_never_dealt_in_is_still_a_newcomer():
    match = after(4)
    match.join("Dee")
    match.withdraw("Dee")
    play(match.next_round())
    assert match.scores["Dee"] == 0
    match.join("Dee")
    assert match.scores["Dee"] == 5


@pytest.mark.parametrize(("variant", "rounds"), [(CLASSIC, 3), (PAPAZ_KACTI, None)])
def test_whoever_has_missed_no_deal_comes_back_free_at_any_moment(variant, rounds):
    steady, slipping = (Match(NAMES[:5], variant, rounds=rounds, seed=7) for _ in range(2))

    def slip():
        for name in slipping.remaining if len(slipping.remaining) > 2 else ():
            slipping.withdraw(name)
            slipping.join(name)
        assert slipping.to_dict() == steady.to_dict()
        assert records.loads(records.dumps(slipping)).to_dict() == steady.to_dict()

    while not steady.is_over():
        slip()
        games = steady.next_round(), slipping.next_round()
        slip()
        assert play(games[0]) == play(games[1])
    assert slipping.to_dict() == steady.to_dict()


def test_whoever_missed_the_last_deal_cannot_come_back():
    match = after(8)
    match.withdraw("Ben")
    match.next_round()
    with pytest.raises(SetupError) as caught:
        match.join("Ben")
    assert caught.value.code == "last_round_dealt"


@pytest.mark.parametrize("withdraws", [False, True])
def test_whoever_is_eliminated_cannot_come_back_and_is_told_why(withdraws):
    match = Match(NAMES[:4], ANA_LOSES.replace(elimination=True), seed=1)
    game = match.next_round()
    if withdraws:
        match.withdraw("Ana")
    play(game)
    for _ in range(2):
        with pytest.raises(SetupError) as caught:
            match.join("Ana")
        assert caught.value.code == "elimination_begun"
        match.next_round()


def test_a_record_keeps_the_points_that_were_given_whatever_the_rule():
    match = after(1)
    match.join("Dee")
    for points in (0, 5):
        text = records.dumps(match).replace('"Dee": 1\n', f'"Dee": {points}\n')
        loaded = records.loads(text, house_rules=ANA_LOSES.house_rules)
        assert loaded.scores["Dee"] == points
        play(loaded.next_round())
        again = records.loads(records.dumps(loaded), house_rules=ANA_LOSES.house_rules)
        assert again.scores == {"Ana": 2, "Ben": 0, "Cem": 0, "Dee": points}


def test_a_newcomer_who_is_saved_while_waiting_still_keeps_level():
    match = after(1)
    match.next_round()
    match.join("Dee")
    loaded = records.loads(records.dumps(match), house_rules=ANA_LOSES.house_rules)
    play(loaded.current)
    assert loaded.scores["Dee"] == 2


def test_only_those_still_in_fill_the_table():
    match = after(1, NAMES)
    match.withdraw("Ben")
    match.join("Zed")
    with pytest.raises(SetupError, match="the table is full"):
        match.join("Ben")
    assert match.next_round().players == ("Ana", *NAMES[2:], "Zed")


@pytest.mark.parametrize("name", ["Ana", "Ana\u200b", "Ben "])
def test_a_name_in_use_is_refused_however_it_is_disguised(name):
    match = after(0)
    match.withdraw("Ben")
    before = records.dumps(match)
    with pytest.raises(SetupError) as caught:
        match.join(name)
    assert (caught.value.code, records.dumps(match)) == ("name_taken", before)


def test_a_newcomers_name_is_taken_and_so_are_the_others():
    match = after(0)
    match.join("Dee")
    for name in ("Dee ", "Ana "):
        with pytest.raises(SetupError, match="is repeated"):
            match.join(name)


def test_the_deck_must_have_a_card_for_a_newcomer():
    match = Match(NAMES[:2], CLASSIC.replace(deck=TwinDeck(["owl"])))
    match.join("Cem")
    with pytest.raises(SetupError, match="3 cards cannot be dealt to 4 players"):
        match.join("Dee")


def test_the_limit_is_on_joins_alone():
    match = Match(NAMES[:3])
    for _ in range(1000):
        match.withdraw("Ana")
        match.join("Ana")
    with pytest.raises(SetupError, match="nobody else can join"):
        match.join("Dee")


def test_the_scoreboard_lists_a_newcomer_who_left_before_any_deal():
    match = after(1)
    match.next_round()
    match.join("Dee")
    match.withdraw("Dee")
    board = match.to_dict()
    assert (board["withdrawn"], board["round"], board["played"]) == (["Dee"], 2, 1)
    assert repr(match).endswith(": 1 of 9 rounds played>")


def test_an_elimination_match_may_be_joined_until_the_first_deal():
    match = Match(NAMES[:2], PAPAZ_KACTI, seed=1)
    match.join("Cem")
    assert match.next_round(dealer="Cem").players == NAMES[:3]
    assert records.loads(records.dumps(match)).current.view() == match.current.view()


def test_a_match_that_is_over_cannot_be_joined():
    with pytest.raises(GameOverError):
        after(9).join("Dee")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"join"', '"arrive"', "round 1: seating: 'type' must be 'join' or 'withdraw'"),
        ('"player": "Dee"', '"player": "Ana"', "round 1: seating: the name 'Ana' is repeated"),
        ('"seating"', '"withdrawn"', "'withdrawn' does not belong here"),
        ('"Dee": 1', '"Dee": -1', "round 1: late_points: 'Dee' must be a whole number from 0"),
        ('"Dee": 1', '"Ben": 1', "round 1: late_points: 'Ben' does not belong here"),
    ],
)
def test_a_bad_record_of_a_join(old, new, cause):
    match = after(1)
    match.join("Dee")
    with pytest.raises(RecordError, match=cause):
        records.loads(records.dumps(match).replace(old, new), house_rules=ANA_LOSES.house_rules)
