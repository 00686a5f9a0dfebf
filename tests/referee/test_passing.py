"""Whole hands that change places."""

import json
import unicodedata

import pytest

from helpers import NAMES, cards, everything, finished, refused, table, take, who
from oldmaid import (
    CLASSIC,
    GameOverError,
    IllegalMoveError,
    Match,
    Offer,
    Passed,
    RecordError,
    Round,
    SetupError,
    StaleMoveError,
    Table,
    WrongPlayerError,
    bots,
    deal,
    records,
    svg,
    wire,
)
from oldmaid.bots._tracking import follow, suspects_in
from oldmaid.languages import LANGUAGES, Narrator
from sample_rules import rule

HANDS = "5H 5S 2C 3C QS", "2D 4C", "3D 4D 6C 6D", ""
SWAP = {"Ana": "Ben", "Ben": "Ana"}
ROTATE = {"Ana": "Ben", "Ben": "Cem", "Cem": "Ana"}


def rotation(names, places=1):
    return {name: names[(seat + places) % len(names)] for seat, name in enumerate(names)}


def test_hands_move_and_the_turn_and_the_laid_pairs_stay():
    game = table(*HANDS)
    before, turn = everything(game), game.turn()
    game.pass_hands(dict(reversed(ROTATE.items())), at=turn.id)
    hands = {"Ana": cards("3D 4D"), "Ben": cards("2C 3C QS"), "Cem": cards("2D 4C")}
    assert {name: game.hand(name) for name in hands} == hands
    assert game.history[-1] == Passed(to=ROTATE, hands=hands)
    assert list(game.history[-1].to) == ["Ana", "Ben", "Cem"]
    assert game.view().pair_counts == {"Ana": 1, "Ben": 0, "Cem": 1, "Dee": 0}
    assert (who(game), game.turn().id, game.turn().size) == (("Ana", "Ben"), turn.id + 1, 2)
    game.undo()
    assert everything(game) == before


def test_each_sees_only_their_own_new_hand():
    game = table(*HANDS)
    game.pass_hands(SWAP)
    seen = {name: game.view(name).history[-1].hands for name in ("Ana", "Cem", None)}
    assert seen == {"Ana": {"Ana": cards("2D 4C")}, "Cem": {}, None: {}}
    assert repr(game.history[-1]) == f"Passed(to={SWAP})"


def test_a_choice_stands_and_an_offer_is_cancelled():
    game = table(*HANDS, choose_offerer=True)
    game.choose("Cem")
    game.offer(Offer(raised="3D"))
    game.pass_hands(ROTATE)
    turn = game.turn()
    assert (turn.offerer, turn.choices, turn.offered, turn.raised_at) == ("Cem", (), False, None)
    assert take(game, "2D").paired


def test_no_house_rule_is_asked_and_whom_one_named_stands():
    asked = []
    game = table(*HANDS, house_rules=[rule(drawer=lambda view: asked.append(view) or "Cem")])
    game.pass_hands(SWAP)
    assert (len(asked), game.turn().drawer) == (1, "Cem")


@pytest.mark.parametrize(
    ("to", "error", "code"),
    [
        ({}, IllegalMoveError, "bad_pass"),
        (list(SWAP.items()), IllegalMoveError, "bad_pass"),
        ({"Ana": "Ben"}, IllegalMoveError, "bad_pass"),
        ({"Ana": "Ben", "Ben": "Ben"}, IllegalMoveError, "bad_pass"),
        ({"Ana": "Dee", "Dee": "Ana"}, IllegalMoveError, "no_hand_to_pass"),
        ({"Dee": "Ana"}, IllegalMoveError, "no_hand_to_pass"),
        ({"Ana": "Zed", "Zed": "Ana"}, WrongPlayerError, "unknown_player"),
        ({"Ana": ["Ben"]}, WrongPlayerError, "unknown_player"),
    ],
)
def test_a_bad_pass_is_refused_by_its_cause(to, error, code):
    with refused(game := table(*HANDS), error) as caught:
        game.pass_hands(to)
    assert caught.value.code == code


def test_it_is_refused_when_stale_during_laying_and_after_the_end():
    with refused(game := table(*HANDS), StaleMoveError):
        game.pass_hands(SWAP, at=2)
    with refused(finished(game), GameOverError):
        game.pass_hands(SWAP)
    with refused(game := table(*HANDS, manual_pairs=True), IllegalMoveError, "waiting for Ana"):
        game.pass_hands(SWAP)


@pytest.mark.parametrize("to", [{"Ana": "Ben"}, [("Ana", "Ana")], {"Ana": 1, 1: "Ana"}])
def test_an_event_must_give_each_giver_a_hand(to):
    with pytest.raises(SetupError):
        Passed(to=to)


def test_a_table_saves_it_replays_it_and_has_it_in_the_news():
    hosted = Table(Match(NAMES[:3], seed=7), {"Ben": bots.Learner(1), "Cem": bots.Bluffer(2)})
    since, game = len(hosted.news("Ana")), hosted.match.current
    hosted.match.current.pass_hands(ROTATE)
    assert hosted.news("Ana", since) == [Passed(to=ROTATE, hands={"Ana": game.hand("Ana")})]
    text = records.dumps(hosted)
    assert json.loads(text)["rounds"][0]["moves"] == [{"type": "pass", "to": ROTATE}]
    loaded = records.loads(text, Table)
    assert everything(list(records.replay(loaded))[-1]) == everything(game)
    while due := loaded.advance():
        loaded.step(due[0])
    assert len(loaded.match.played) == 3
    with pytest.raises(RecordError, match="move 1: everyone who gives a hand must get"):
        records.loads(text.replace('"Ben": "Cem"', '"Ben": "Ben"'))


def test_a_record_opens_if_a_tool_has_split_the_accents_of_its_values():
    game = Round.from_hands({"Zoë": "2C QS", "Ben": "2D"})
    game.pass_hands({"Zoë": "Ben", "Ben": "Zoë"})
    split = unicodedata.normalize("NFD", "Zoë")
    text = records.dumps(game).replace("Zoë", split).replace(f'"{split}":', '"Zoë":')
    assert records.loads(text).hand("Ben") == cards("2C QS")


def test_it_reads_the_same_across_a_wire_that_sorts_keys():
    game = deal(["Ana", "Cem", "Ben", "Eli", "Dee"], seed=1)
    game.pass_hands(rotation(game.players))
    view = wire.read_view(json.dumps(game.view("Ben").to_dict(), sort_keys=True))
    assert view == game.view("Ben")
    assert str(view.history[-1]) == "5 hands move round: Ana's to Cem, and so on"


def test_a_picture_shows_the_new_hand():
    game, same = table("2C 3C QS", "2D 3D"), table("2D 3D", "2C 3C QS")
    game.offer(Offer(raised="QS"))
    game.pass_hands(SWAP)
    assert svg.render(game.view("Ana")) == svg.render(same.view("Ana"))


@pytest.mark.parametrize(
    ("to", "reader", "words"),
    [
        (SWAP, None, "Hands change places: Ana's to Ben, Ben's to Ana"),
        (SWAP, "Ana", "Hands change places: yours to Ben, Ben's to you; you now have 2♦ 4♣"),
        (SWAP | {"Cem": "Cem"}, "Cem", "Hands change places: Ana's to Ben, Ben's to Ana"),
        ({"Ana": "Ana"}, "Ana", "Every hand stays where it is"),
    ],
)
def test_in_words(to, reader, words):
    game = table(*HANDS)
    game.pass_hands(to)
    assert Narrator(you=reader)(game.history[-1]) == words


def test_the_hosts_own_event_describes_every_hand():
    game = table(*HANDS)
    game.pass_hands(SWAP)
    assert game.history[-1].describe().endswith("; Ana now has 2♦ 4♣; Ben now has 2♣ 3♣ Q♠")


def test_a_rotation_is_one_short_sentence_and_any_other_pass_is_spelt_out():
    game = deal(NAMES, seed=1)
    game.pass_hands(rotation(NAMES, 3))
    hand = " ".join(map(str, game.hand("Ben")))
    texts = [Narrator(language, "Ben")(game.history[-1]) for language in LANGUAGES]
    assert texts[0] == f"8 hands move round: yours to Eli, and so on; you now have {hand}"
    assert len(set(texts)) == len(LANGUAGES)
    assert all(hand in text and "Hal" not in text for text in texts)
    game.pass_hands(SWAP | {"Cem": "Dee", "Dee": "Cem"})
    assert str(game.history[-1]).endswith("Ben's to Ana, Cem's to Dee, Dee's to Cem")


CHOOSING = CLASSIC.replace(choose_offerer=True)


def risks(game, viewer):
    [suspects] = suspects_in(game.variant)
    return follow(game.view(viewer), suspects)


@pytest.mark.parametrize("manual_pairs", [False, True])
def test_a_tracker_follows_a_queen_that_it_was_dealt(manual_pairs):
    hands = "2C 3C", "QS QH QD 4C", "2D 3D 4D"
    game = table(*hands, variant=CHOOSING, manual_pairs=manual_pairs)
    for name in game.turn().laying:
        game.lay_pairs(by=name)
    game.pass_hands(ROTATE)
    assert risks(game, "Ben") == {"Ana": 0, "Cem": 1 / 2}
    game.pass_hands({"Ana": "Cem", "Cem": "Ana"})
    assert risks(game, "Ben") == {"Ana": 1 / 2, "Cem": 0}
    assert bots.Tracker(1).choose(game.view("Ben")) == "Cem"


def test_a_tracker_follows_a_queen_that_it_drew_or_was_passed():
    game = table("2C QS 5C", "3C 4C 5D", "2D 3D", "4D", variant=CHOOSING)
    game.choose("Ana")
    take(game, "QS")
    game.pass_hands({"Ben": "Cem", "Cem": "Ben"})
    game.pass_hands({"Cem": "Dee", "Dee": "Cem"})
    assert risks(game, "Cem") == {"Ana": 0, "Ben": 0, "Dee": 1 / 4}


def test_a_tracker_knows_that_a_hand_which_it_gave_has_no_queen():
    game = table("2C QS", "3C 4C", "2D 3D 4D", variant=CHOOSING)
    game.pass_hands({"Ben": "Cem", "Cem": "Ben"})
    assert risks(game, "Ben") == {"Ana": 1 / 2, "Cem": 0}


def test_a_tracker_knows_how_long_each_hand_was_before_a_pass():
    game = table("2C QS 5C", "3C 4C 6C", "2D 3D", "4D 5D 6D", variant=CHOOSING)
    game.choose("Ana")
    take(game, "2C")
    before = risks(game, "Cem")
    game.pass_hands({"Ben": "Dee", "Dee": "Ben"})
    assert risks(game, "Cem") == before | {"Ben": before["Dee"], "Dee": before["Ben"]}
