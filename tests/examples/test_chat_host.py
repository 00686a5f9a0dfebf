"""The chat host on SQLite."""

import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from helpers import ROOT, load_example, run_python
from oldmaid import CLASSIC, wire

host = load_example("chat_host")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "tables.db"
    host.start(path, "a", ["Ana", "Ben", "Cem"], now=0)
    return path


def turn(path, chat="a"):
    return host.look(path, chat, "Ana")["view"]["turn"]


def next_move(path):
    now = turn(path)
    kind, sender = ("draw", now["drawer"]) if now["offered"] else ("offer", now["offerer"])
    return sender, json.dumps({"type": kind, "at": now["id"]})


def test_two_workers_given_the_same_message_make_one_move(path):
    both_ready = threading.Barrier(2)

    def work(move):
        both_ready.wait(timeout=60)
        return host.move(path, "a", *move, now=1)

    with ThreadPoolExecutor(2) as pool:
        for _ in range(8):
            before = turn(path)["id"]
            replies = pool.map(work, [next_move(path)] * 2)
            codes = [reply["error"]["code"] for reply in replies if "error" in reply]
            assert codes == ["stale_move"]
            assert turn(path)["id"] > before


def test_tables_are_apart_and_junk_changes_nothing(path):
    host.start(path, "b'; DROP TABLE tables", ["Ana", "Dee"], now=0)
    before = host.look(path, "a", "Ana")
    assert host.move(path, "a", "Ana", "hello", now=1)["error"]["code"] == "bad_message"
    assert (
        host.move(path, "a", "Dee", next_move(path)[1], now=1)["error"]["code"] == "unknown_player"
    )
    assert host.look(path, "a", "Ana") == before
    assert host.look(path, "a", "Dee")["view"]["hand"] == []
    with pytest.raises(LookupError, match="no table"):
        host.look(path, "c", "Ana")


def test_a_bot_takes_a_seat_only_when_its_time_is_up(path):
    host.move(path, "a", *next_move(path), now=50)
    absent, _ = next_move(path)
    assert host.replace_the_absent(path, "a", now=109) is None
    assert host.replace_the_absent(path, "a", now=110) == absent
    assert next_move(path)[0] != absent
    others = {host.replace_the_absent(path, "a", now=now) for now in (200, 300, 400)}
    assert others == {"Ana", "Ben", "Cem", None} - {absent}


def test_the_match_waits_while_everyone_is_away_and_goes_on_when_someone_moves(path):
    for now in (100, 200, 300):
        assert host.replace_the_absent(path, "a", now=now)
    before = turn(path)
    assert (host.replace_the_absent(path, "a", now=10**6), turn(path)) == (None, before)
    sender, _ = next_move(path)
    host.join(path, "a", sender, now=10**6)
    assert host.replace_the_absent(path, "a", now=10**6 + 59) is None
    assert host.replace_the_absent(path, "a", now=10**6 + 60) == sender
    for _ in range(3):
        assert next_move(path)[0] == sender
        assert "error" not in host.move(path, "a", *next_move(path), now=10**6)


def test_the_bots_in_a_database_of_2_0_are_stand_ins(path):
    record = (ROOT / "tests/examples/saved_by_2_0/chat-record.json").read_text("utf-8")
    with host.transaction(path) as db:
        db.execute("UPDATE tables SET record = ?", [record])
    assert host.replace_the_absent(path, "a", now=100) == "Ben"
    assert host.look(path, "a", "Ben")["scoreboard"]["played"] == 0


def test_a_timeout_lays_the_true_pairs_and_takes_no_seat(path):
    host.start(path, "b", ["Ana", "Ben", "Cem"], 0, CLASSIC.replace(manual_pairs=True))
    reply = host.move(path, "b", "Ben", '{"type": "lay", "at": 1, "pairs": []}', now=1)
    assert reply["view"]["turn"]["laying"] == ["Ana", "Cem"]
    assert host.replace_the_absent(path, "b", now=100) is None
    ana, ben = (wire.read_view(host.look(path, "b", name)["view"]) for name in ("Ana", "Ben"))
    assert (ana.turn().action, ana.true_pairs(), len(ben.hand)) == ("offer", (), 17)


def test_a_choice_is_made_by_a_person_or_by_the_bot_that_takes_their_seat(path):
    host.start(path, "b", ["Ana", "Ben", "Cem"], 0, CLASSIC.replace(choose_offerer=True))
    assert turn(path, "b")["drawer"] == "Ben"
    reply = host.move(path, "b", "Ben", '{"type": "choose", "at": 1, "offerer": "Cem"}', now=1)
    assert wire.read_view(reply["view"]).turn().due == ("Cem",)
    absent = [host.replace_the_absent(path, "b", now=now) for now in (100, 200, 300)]
    assert absent == ["Cem", "Ben", "Ana"]


def test_the_demonstration_plays_a_match():
    first, last = run_python(ROOT / "examples" / "chat_host.py").splitlines()
    assert first == "A bot takes the seat of Ben"
    assert last.startswith("Scores: {'Ana': ")


def test_people_join_leave_and_come_back(path):
    assert host.join(path, "a", "Dee", now=1)["scoreboard"]["remaining"][-1] == "Dee"
    assert host.join(path, "a", "Dee", now=1)["error"]["code"] == "name_taken"
    sender, message = next_move(path)
    assert host.leave(path, "a", sender, now=1)["scoreboard"]["withdrawn"] == [sender]
    assert host.move(path, "a", sender, message, now=1)["error"]["code"] == "already_left"
    assert next_move(path)[0] != sender
    assert host.join(path, "a", sender, now=1)["scoreboard"]["withdrawn"] == []


def test_joining_buys_no_time_and_gives_back_a_seat_that_a_bot_has_kept(path):
    host.join(path, "a", "Dee", now=59)
    absent = host.replace_the_absent(path, "a", now=60)
    assert "error" not in host.join(path, "a", absent, now=61)
    assert absent in {host.replace_the_absent(path, "a", now=now) for now in (200, 300, 400)}


def test_each_button_has_words(path):
    reply = host.look(path, "a", next_move(path)[0])
    assert len(set(reply["labels"])) == len(reply["buttons"]) > 1


def test_a_database_of_1_3_opens_whole_and_plays_as_it_did(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript((ROOT / "tests/examples/saved_by_1_3/chat.sql").read_text("utf-8"))
    assert " ".join(host.look(path, "a", "Ben")["view"]["hand"]) == "AH 3S 5S 6H 8S 9C 10C JS"
    assert host.replace_the_absent(path, "a", now=159) is None
    while not host.look(path, "a", "Ben")["scoreboard"]["winners"]:
        sender, _ = next_move(path)
        host.move(path, "a", sender, json.dumps(host.look(path, "a", sender)["buttons"][-1]), 100)
    with host.transaction(path) as db:
        table, _ = host.load(db, "a")
    assert [len(game.history) for game in table.match.played] == [50, 48, 52]
    assert list(table.bots) == ["Ana"]
