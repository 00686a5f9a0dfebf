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
    assert "Dee  lost 0  +2 for joining late" in str(match)
    assert "0-mal verloren  +2 für spätes Einsteigen" in Narrator("de")(match)


def test_those_who_left_do_not_set_the_score():
    match = after(2)
    match.withdraw("Ana")
    match.join("Dee")
    assert (match.scores["Dee"], match.to_dict()["late_points"]) == (0, {})


def test_whoever_comes_back_has_their_old_seat_and_the_higher_score():
    match = after(1)
    match.withdraw("Ben")
    play(match.next_round())
    match.join("Ben")
    match.join("Dee")
    assert match.scores == {"Ana": 2, "Ben": 2, "Cem": 0, "Dee": 2}
    assert finished(match.next_round()).players == NAMES[:4]
    match.withdraw("Ana")
    play(match.next_round())
    match.join("Ana")
    assert (match.scores["Ana"], match.to_dict()["late_points"]) == (3, {"Ben": 2, "Dee": 2})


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
    ],
)
def test_a_bad_record_of_a_join(old, new, cause):
    match = after(1)
    match.join("Dee")
    with pytest.raises(RecordError, match=cause):
        records.loads(records.dumps(match).replace(old, new), house_rules=ANA_LOSES.house_rules)
