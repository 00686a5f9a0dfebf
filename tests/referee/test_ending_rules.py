"""Rules that end a round, and records that say who won."""

import json

import pytest

from helpers import NAMES, cards, everything, finished, refused, table, take
from oldmaid import (
    CLASSIC,
    EndingRule,
    HouseRule,
    Match,
    Outcome,
    RecordError,
    SetupError,
    deal,
    house_rules,
    odds,
    play,
    records,
    wire,
)
from oldmaid.house_rules import FirstOutEnds, FirstOutWins
from oldmaid.languages import Narrator
from sample_rules import rule

HANDS = ("2C 3C QS", "2D", "3D 4C", "4D")


def ended(*more, **options):
    game = table(*HANDS, house_rules=[FirstOutEnds(), *more], **options)
    take(game, "2C")
    return game


def test_the_first_empty_hand_ends_the_round():
    game = ended()
    outcome = game.outcome()
    assert (outcome.winners, outcome.holder, outcome.decided_by) == (
        ("Ben",),
        None,
        "First out ends",
    )
    assert outcome.odd_cards == {"Ana": cards("3C QS"), "Cem": cards("3D 4C"), "Dee": cards("4D")}
    assert outcome.places == {"Ana": 2, "Ben": 1, "Cem": 2, "Dee": 2}
    assert str(outcome).startswith("Ben wins; Ana is left with 3♣ and Q♠; ")
    game.undo()
    assert not game.is_over()


def test_with_holder_wins_the_empty_hand_loses():
    assert ended(holder_wins=True).outcome().losers == ("Ben",)


def test_it_is_asked_at_the_deal_and_after_the_laying():
    assert table("2C QS", "2D", "", house_rules=[FirstOutEnds()]).outcome().winners == ("Cem",)
    game = table("2C QS", "2D", "", house_rules=[FirstOutEnds()], manual_pairs=True)
    assert not game.is_over()
    game.lay_pairs(by="Ana")
    assert game.outcome().winners == ("Cem",)


def test_a_round_that_ends_anyway_has_a_holder():
    game = table("2C QS", "2D", house_rules=[FirstOutEnds()])
    take(game, "2C")
    assert (game.outcome().holder, game.outcome().decided_by) == ("Ana", None)


def test_winners_and_false_pairs_then_apply():
    outcome = ended(rule(winners=lambda view: [*view.outcome().winners, "Dee"])).outcome()
    assert (outcome.winners, outcome.holder, outcome.decided_by) == (("Ben", "Dee"), None, "Mine")
    game = table("2C 3C QS 5C", "2D 5D", "3D 4C", "4D", house_rules=[FirstOutEnds()])
    game.lay_false_pair("3D", "4C", by="Cem")
    outcome = game.outcome()
    assert (outcome.losers, outcome.decided_by) == (("Cem",), "First out ends")
    assert str(outcome) == "Cem loses for laying a false pair; Cem laid 3♦ with 4♣"


def test_any_rule_that_has_ends_is_asked():
    class Plain(HouseRule):
        name = "Plain"

        def ends(self, view):
            return True

    assert table(*HANDS, house_rules=[Plain()]).outcome().decided_by == "Plain"


def test_a_rule_that_never_says_so_ends_nothing():
    class Silent(EndingRule):
        name = "Silent"

    game = table(*HANDS, house_rules=[Silent(), rule(ends=lambda view: None)])
    assert not game.is_over()
    assert Silent().ends(game.view()) is False


@pytest.mark.parametrize("member", ["ends", "drawer", "offerer", "winners", "explain"])
def test_a_member_that_is_no_method_is_refused(member):
    mine = type("Mine", (HouseRule,), {"name": "Mine", member: "at nine"})()
    with pytest.raises(SetupError, match=f"'Mine' has a member {member} that is not a method"):
        CLASSIC.replace(house_rules=[mine])


def test_an_answer_that_is_no_bool_refuses_the_move():
    game = table(*HANDS, house_rules=[rule(ends=lambda view: view.turn().id > 1 and "Ben")])
    with refused(game, SetupError, r"'Mine' failed in ends\(\): the answer must be a bool"):
        game.draw()


def test_an_elimination_match_keeps_only_those_who_went_out():
    match = Match(
        NAMES[:4], CLASSIC.replace(elimination=True, house_rules=[FirstOutEnds()]), seed=1
    )
    assert play(match.next_round()).winners == match.remaining
    assert everything(records.loads(records.dumps(match)).current) == everything(match.current)


def test_the_rules_in_words_even_from_a_view_that_was_read():
    variant = wire.read_view(ended().view().to_dict()).variant
    assert "no cards left.\nIf the round ends early, those with no cards win" in (
        Narrator().rules(variant)
    )
    assert "with no cards lose" in Narrator().rules(ended(holder_wins=True).variant)
    assert "ends early" not in Narrator().rules(ended(FirstOutWins()).variant)


def test_an_outcome_with_no_holder_names_the_winners():
    outcome = Outcome(losers=["Ana", "Ben", "Cem"], winners=["Dee"])
    assert [Narrator(you=you)(outcome) for you in (None, "Ana", "Dee")] == [
        "Dee wins; Ana, Ben and Cem lose",
        "You lose; Ben and Cem lose; Dee wins",
        "You win; Ana, Ben and Cem lose",
    ]
    assert str(Outcome(losers=[], winners=[])) == "Nobody loses"


def winner(name):
    return rule(winners=lambda view: [name])


def ends_at(turn):
    return rule(ends=lambda view: view.turn().id >= turn)


def test_a_match_is_refused_if_a_changed_rule_gives_other_winners():
    match = Match(NAMES[:3], CLASSIC.replace(house_rules=[winner("Ana")]), seed=1)
    play(match.next_round())
    match.next_round()
    text = records.dumps(match)
    assert records.loads(text, house_rules=[winner("Ana")]).scores == match.scores
    for changed in (winner("Ben"), rule()):
        with pytest.raises(RecordError, match=r"round 1: it was saved as won by \['Ana'\].*'Mine'"):
            records.loads(text, house_rules=[changed])


@pytest.mark.parametrize(
    ("saved", "loaded", "text"),
    [
        (4, 3, "move 3: the round is over; if a house rule has changed"),
        (4, 5, "but its moves leave it not over"),
        (5, 4, "it was saved as not over"),
    ],
)
def test_a_round_is_refused_if_a_changed_rule_ends_it_elsewhere(saved, loaded, text):
    game = deal(4, CLASSIC.replace(house_rules=[ends_at(saved)]), seed=1)
    for _ in range(3):
        game.draw()
    with pytest.raises(RecordError, match=text):
        records.loads(records.dumps(game), house_rules=[ends_at(loaded)])


def as_version(version, game):
    """The record as an older release wrote it."""
    record = json.loads(records.dumps(game)) | {"version": version}
    del record["variant"]["own_rules"]
    if version < 4:
        del record["variant"]["choose_offerer"], record["variant"]["odd_count"]
        record.pop("winners", None)
    return json.dumps(record)


def test_a_record_that_does_not_say_who_won_is_not_checked():
    text = as_version(3, finished(table(*HANDS, house_rules=[winner("Ana")])))
    assert records.loads(text, house_rules=[winner("Dee")]).outcome().winners == ("Dee",)


@pytest.mark.parametrize("built_in", [getattr(house_rules, name)() for name in house_rules.__all__])
def test_a_users_rule_and_a_built_in_one_of_its_name_never_change_places(built_in):
    mine = rule(built_in.name, drawer=lambda view: "Dee")
    game = table(*HANDS, house_rules=[mine])
    for passed in ([], [built_in]):
        with pytest.raises(RecordError, match="pass that in house_rules=, as it is not a built-in"):
            records.loads(records.dumps(game), house_rules=passed)
    assert records.loads(records.dumps(game), house_rules=[mine]).turn() == game.turn()
    usual = records.dumps(table(*HANDS, house_rules=[built_in]))
    [loaded] = records.loads(usual, house_rules=[mine]).variant.house_rules
    assert type(loaded) is type(built_in)


def test_nor_do_they_in_a_view():
    mine = rule("First out wins", drawer=lambda view: None)
    view = wire.read_view(deal(2, CLASSIC.replace(house_rules=[mine])).view().to_dict())
    assert view.to_dict()["variant"]["own_rules"] == ["First out wins"]
    assert "others:\nFirst out wins\n" in Narrator().rules(view.variant)
    with pytest.raises(SetupError, match="has only its name"):
        next(odds.worlds(view))


def test_a_built_in_rule_that_was_given_another_name_is_the_users_own():
    renamed = FirstOutWins()
    renamed.name = "First out ends"
    text = records.dumps(table(*HANDS, house_rules=[renamed]))
    assert records.loads(text, house_rules=[renamed]).variant.house_rules[0] is renamed


def test_own_rules_must_be_among_the_rules():
    text = records.dumps(deal(2)).replace('"own_rules": []', '"own_rules": ["Mine"]')
    with pytest.raises(RecordError, match="'own_rules' has 'Mine', which is not in"):
        records.loads(text)


@pytest.mark.parametrize("version", [3, 4])
def test_an_older_record_takes_the_rule_that_is_passed_and_else_the_built_in_one(version):
    mine = rule("First out wins", drawer=lambda view: None)
    text = as_version(version, table(*HANDS, house_rules=[mine]))
    assert records.loads(text, house_rules=[mine]).variant.house_rules[0] is mine
    assert type(records.loads(text).variant.house_rules[0]) is FirstOutWins


def test_no_built_in_rule_ended_a_round_in_version_3():
    mine = rule("First out ends", winners=lambda view: None)
    text = as_version(3, table(*HANDS, house_rules=[mine]))
    with pytest.raises(RecordError, match="pass that in house_rules="):
        records.loads(text)
    variant = records.loads(text, house_rules=[mine]).variant
    assert "others:\nFirst out ends\n" in Narrator().rules(variant)
