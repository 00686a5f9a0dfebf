"""Saving, loading and replaying."""

import copy
import json

import pytest
from hypothesis import given

from helpers import NAMES, ROOT, everything, finished, future, table
from oldmaid import JIJINUKI, Match, RecordError, Round, bots, deal, play, records, step
from oldmaid._base import randomness
from strategies import RULES, matches, random_move, randoms, rounds

FIXTURES = ROOT / "tests" / "compat" / "records_v1"


def facts(match):
    dealt = [*match.played, match.current] if match.current else []
    return str(match), match.seed, match.remaining, list(map(everything, dealt))


@given(rounds(), randoms)
def test_a_round_loads_to_equal_views_and_the_same_future(game, rng):
    loaded = records.loads(records.dumps(game), Round, house_rules=RULES)
    assert everything(loaded) == everything(game)
    assert records.dumps(loaded) == records.dumps(game)
    while not game.is_over():
        before = rng.getstate()
        random_move(game, rng)
        rng.setstate(before)
        random_move(loaded, rng)
    assert everything(loaded) == everything(game)


@given(matches())
def test_a_match_loads_to_equal_views_and_the_same_future(match):
    loaded = records.loads(records.dumps(match), Match, house_rules=RULES)
    assert facts(loaded) == facts(match)
    while not match.is_over():
        play(match.next_round())
        play(loaded.next_round())
    assert records.dumps(loaded) == records.dumps(match)


@given(rounds())
def test_the_past_does_not_come_from_the_generator(game):
    reseeded = game.copy(seed=game.seed ^ 1)
    loaded = records.loads(records.dumps(reseeded), house_rules=RULES)
    assert everything(loaded) == everything(reseeded)
    assert future(loaded) == future(reseeded)


def test_a_round_saved_apart_from_its_match_keeps_its_turn_id():
    match = Match(3, seed=1)
    play(match.next_round())
    game = match.next_round()
    assert records.loads(records.dumps(game), house_rules=RULES).turn() == game.turn()


def test_the_record_says_which_card_is_secret():
    record = json.loads(records.dumps(table("5C", "", variant=JIJINUKI))) | {"secret_card": "5S"}
    assert records.loads(json.dumps(record)).outcome().secret_card.code == "5S"


def test_a_record_loads_under_any_generator(monkeypatch):
    path = FIXTURES / "match-points-in-progress.json"
    expected = [game.history for game in records.replay(records.load(path))]
    monkeypatch.setattr(randomness, "GAMMA", 12345)
    assert [game.history for game in records.replay(records.load(path))] == expected


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.json")), ids=lambda path: path.stem)
def test_a_file_saved_again_by_another_tool_loads_the_same(path):
    text = path.read_text(encoding="utf-8")
    encodings = ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")
    for form in (
        *(text.replace("\n", "\r\n").encode(encoding) for encoding in encodings),
        f"\ufeff\n{text}\n\n",
        json.dumps(json.loads(text), sort_keys=True, indent="\t"),
        json.dumps(json.loads(text), separators=(",", ":")),
    ):
        assert records.dumps(records.loads(form)) == records.dumps(records.loads(text))


def test_names_and_the_keys_of_hands_may_differ_in_normalisation():
    record = json.loads(records.dumps(Round.from_hands({"Zoë": "QS", "Ben": ""})))
    record |= {"players": ["Zoe\u0308", "Ben"], "dealer": "Zoe\u0308"}
    assert records.loads(json.dumps(record)).outcome().holder == "Zoe\u0308"


def test_replay_gives_every_position_as_a_round_of_its_own():
    game, seen = deal(NAMES[:3], seed=1), []
    while True:
        seen.append(everything(game))
        if game.is_over():
            break
        game.draw() if game.turn().offered else game.offer()
    positions = records.replay(game)
    game.undo()
    for position, expected in zip(positions, seen, strict=True):
        assert everything(position) == expected
        play(position, dict.fromkeys(NAMES, bots.Bluffer(1)))
    assert everything(game) == seen[-2]


def test_replay_of_a_match_goes_through_its_rounds():
    match = Match(2, seed=1)
    assert list(records.replay(match)) == []
    first = finished(match.next_round())
    step(match.next_round())
    *earlier, dealt, last = records.replay(match)
    assert earlier[-1].history == first.history
    assert (dealt.history, last.history) == (match.current.history[:-1], match.current.history)
    earlier[-1].undo()
    assert first.is_over()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: records.dumps(deal(2).view()), "expected a Round, a Match or a Table"),
        (lambda: records.replay("game.json"), "expected a Round, a Match or a Table"),
        (lambda: records.save("game.json", deal(2)), "the path must be a string or a Path"),
        (lambda: records.load(0), "the path must be a string or a Path, not 0"),
        (lambda: records.loads(ROOT), r"a record is text or bytes, not .*; load\(\) takes a path"),
        (lambda: records.loads("{}", "round"), "the kind must be the class Round, Match, Table or"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(RecordError, match=cause):
        call()


@given(matches())
def test_saving_after_every_step_gives_what_saving_once_does(match):
    records.dumps(match)
    for step_number in range(4):
        if match.is_over():
            break
        if step_number == 2:
            match.withdraw(match.remaining[0])
        else:
            game = finished(match.next_round())
            records.dumps(match)
            if step_number == 1 and len(list(records.replay(game))) > 1:
                game.undo()
        assert records.dumps(match) == records.dumps(copy.deepcopy(match))


def test_playing_on_from_one_round_of_a_replay_changes_no_later_view():
    game = finished(deal(NAMES[:3], seed=1))
    expected = [each.view("Ana") for each in list(records.replay(game))]
    for each, view in zip(records.replay(game), expected, strict=True):
        assert each.view("Ana") == view
        play(each, dict.fromkeys(NAMES, bots.Bluffer(1)))
