"""The table with no server and no browser, driven by plain calls."""

import copy
import hashlib
import json
import subprocess
import sys

import pytest

from helpers import ROOT
from oldmaid import CLASSIC, PAPAZ_KACTI, Draw, Match
from oldmaid.bots import Bluffer
from serving import lost_by, match_where

FOLDERS = [str(ROOT / "examples" / "browser"), str(ROOT / "examples")]
with pytest.MonkeyPatch.context() as patch:
    patch.setattr(sys, "path", FOLDERS + sys.path)
    from room import Room
    from saving import Folder
    from support.prompts import load_prompts
    from table import DamagedSaveError, HostedTable, animals, with_bots

PROMPTS = load_prompts("browser", "en")


class Scene:
    """A room with a clock that moves only when it is told to."""

    def __init__(self, monkeypatch):
        self.now, self.saves, self.inboxes, self.visitors = 0, [], {}, {}
        monkeypatch.setattr("time.monotonic", lambda: self.now)

    def open(self, match, people):
        self.hosted = HostedTable.new(match, people, self.saves.append, seed=1)
        self.room = Room(self.hosted, "en", PROMPTS)

    def enter(self, *names):
        for name in names:
            self.inboxes[name] = []
            self.visitors[name] = self.room.enter(name, self.inboxes[name].append)

    def say(self, name, **message):
        self.room.hear(self.visitors[name], json.dumps(message))

    def wait(self, seconds):
        self.now += seconds
        self.room.tick()

    def screen(self, name):
        return self.inboxes[name][-1]

    def play_round(self, name):
        while turn := self.screen(name)["view"]["turn"]:
            if task := self.screen(name)["task"]:
                self.say(name, type=task, at=turn["id"])
            self.wait(2)


@pytest.fixture
def scene(monkeypatch):
    return Scene(monkeypatch)


def test_a_room_needs_nothing_that_only_a_server_has():
    code = f"import sys; sys.path += {FOLDERS}; import room, support.prompts; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "room" in modules
    assert not {"aiohttp", "sqlite3", "argparse"} & set(modules)


def test_a_round_is_played_and_resumed_by_plain_calls(scene):
    scene.open(Match(with_bots(["Ana"], 3, PROMPTS), animals(PROMPTS), seed=1), ["Ana"])
    scene.enter("Ana")
    scene.play_round("Ana")
    hosted = HostedTable.from_dict(json.loads(json.dumps(scene.saves[-1])), scene.saves.append)
    screens = []
    Room(hosted, "en", PROMPTS).enter("Ana", screens.append)
    assert screens == [scene.screen("Ana") | {"prompts": PROMPTS}]
    assert screens[0]["result"]["id"] == "1.1"


@pytest.mark.parametrize(
    "damage",
    [
        {"record": "{}"},
        {"record": None},
        {"people": 3},
        {"people": ["Zed"]},
        {"stand_ins": ["Zed"]},
        {"unread": {"Ana": [{}]}},
        {"unread": {"Ana": [{"match_number": 1, "scoreboard": {}, "view": {}}]}},
    ],
    ids=str,
)
def test_a_damaged_save_is_refused(scene, damage):
    scene.open(Match(["Ana", "Ben"], seed=1), ["Ana"])
    with pytest.raises(DamagedSaveError):
        HostedTable.from_dict(scene.hosted.to_dict() | damage, print)


def test_bots_wait_until_someone_can_see_the_table(scene):
    scene.open(Match(with_bots(["Ana"], 8, PROMPTS), animals(PROMPTS), seed=27), ["Ana"])
    for _ in range(100):
        scene.wait(2)
    scene.enter("Ana")
    scene.say("Ana", type="reading", rules=True)
    for _ in range(100):
        scene.wait(2)
    scene.say("Ana", type="reading", rules=False)
    scene.wait(1)
    assert scene.saves == []
    scene.wait(1)
    assert len(scene.saves) == 1
    scene.room.leave(scene.visitors["Ana"])
    scene.wait(2)
    assert len(scene.saves) == 1


def test_a_person_is_warned_before_a_bot_is_offered_and_a_tap_starts_the_wait_again(scene):
    scene.open(Match(["Ana", "Ben"], CLASSIC.replace(manual_pairs=True), seed=1), ["Ana", "Ben"])
    scene.enter("Ana", "Ben")
    scene.say("Ben", type="lay", at=scene.hosted.view.turn().id)

    def after(seconds):
        scene.wait(seconds)
        scene.say("Ben", type="let_bot_play", **{"for": "Ana"})
        return scene.screen("Ana")["warned"], scene.screen("Ana")["stand_ins"]

    for _ in range(10):
        assert after(19) == ([], [])
        assert after(10) == (["Ana"], [])
        scene.say("Ana", type="here")
        assert scene.screen("Ana")["warned"] == []
    assert after(31) == ([], ["Ana"])


def test_someone_who_reads_the_rules_for_the_first_time_has_three_minutes_more(scene):
    def after(seconds):
        scene.wait(seconds)
        return scene.screen("Ben")["warned"], scene.screen("Ben")["late"]

    scene.open(Match(["Ana", "Ben"], seed=1), ["Ana", "Ben"])
    scene.enter("Ana", "Ben")
    scene.say("Ana", type="reading", rules=True)
    assert after(199) == ([], [])
    assert after(12) == (["Ana"], ["Ana"])
    scene.say("Ana", type="reading", rules=False)
    assert after(19) == ([], [])
    scene.say("Ana", type="reading", rules=True)
    assert after(12) == (["Ana"], ["Ana"])


def test_someone_who_plays_alone_is_never_hurried(scene):
    scene.open(Match(["Ana", "Robo"], seed=1), ["Ana"])
    scene.enter("Ana")
    scene.wait(1000)
    assert [scene.screen("Ana")[key] for key in ("task", "warned", "late")] == ["offer", [], []]


def only_ana_is_safe(game):
    return [name for name in game.players if not game.hand(name)] == ["Ana"]


def test_a_round_can_be_skipped_once_every_person_is_safe(scene):
    match = match_where(only_ana_is_safe, ("Ana", "Ben", "Cem", "Dee"))
    scene.open(match, ["Ana", "Ben"])
    scene.enter("Ana")
    scene.say("Ana", type="skip", part="round")
    assert (scene.screen("Ana")["skippable"], scene.saves) == (None, [])

    scene.open(match, ["Ana"])
    scene.enter("Ana")
    assert scene.screen("Ana")["skippable"] == "round"
    for part in ("match", "round", "round"):
        scene.say("Ana", type="skip", part=part)
    screen = scene.screen("Ana")
    assert (screen["result"]["id"], screen["view"]["turn"]) == ("1.1", None)
    assert (screen["skippable"], len(scene.saves)) == (None, 1)


def test_nobody_can_skip_the_match_of_a_person_for_whom_a_bot_stands_in(scene):
    match = match_where(lost_by("Ana"), ("Ana", "Ben", "Cem"), PAPAZ_KACTI)
    scene.open(match, ["Ana", "Ben"])
    scene.hosted.let_bot_stand_in("Ben")
    scene.enter("Ana")
    scene.say("Ana", type="skip", part="match")
    assert (scene.screen("Ana")["skippable"], scene.hosted.match.is_over()) == (None, False)


@pytest.mark.parametrize(
    ("name", "in_french"),
    [
        ("Tiere", "Animaux"),
        ("単語リスト", "Liste de mots"),
        ("Classic", "Pouilleux avec les dames"),
        ("Ours", "Ours"),
    ],
)
def test_a_variants_name_follows_the_language_of_a_restart(scene, name, in_french):
    scene.open(Match(["Ana", "Ben"], CLASSIC.replace(name=name), seed=1), ["Ana"])
    screens = []
    Room(scene.hosted, "fr", PROMPTS).enter("Ana", screens.append)
    assert screens[0]["variant"] == in_french


def test_a_resumed_table_has_the_same_bots_and_so_plays_on_alike(scene):
    def move(hosted):
        if not hosted.move_automatically():
            click = {"type": hosted.task("Ben"), "at": hosted.view.turn().id}
            hosted.move("Ben", json.dumps(click))

    scene.open(Match(with_bots(["Ana", "Ben"], 4, PROMPTS), seed=1), ["Ana", "Ben"])
    scene.hosted.let_bot_stand_in("Ana")
    for _ in range(15):
        move(scene.hosted)
    resumed = HostedTable.from_dict(scene.saves[-1], scene.saves.append)
    for hosted in (scene.hosted, resumed):
        while not hosted.view.is_over():
            move(hosted)
    assert (resumed.stand_ins(), resumed.to_dict()) == (["Ana"], scene.hosted.to_dict())


def test_a_stand_in_waits_once_nobody_else_is_playing(scene):
    scene.open(match_where(lost_by("Ana"), ("Ana", "Ben", "Cem"), PAPAZ_KACTI), ["Ana", "Ben"])
    scene.hosted.let_bot_stand_in("Ben")
    scene.enter("Ana")
    scene.say("Ana", type="dismiss", result="1.1")
    for _ in range(100):
        scene.wait(2)
    assert (scene.hosted.table.due, scene.screen("Ana")["late"]) == (("Ben",), [])


def test_only_someone_who_is_playing_can_call_in_a_bot(scene):
    people = ["Ana", "Ben", "Cem"]
    scene.open(Match(people, seed=1), people)
    scene.hosted.let_bot_stand_in("Cem")
    scene.enter("Ben", "Cem")
    scene.wait(31)
    for name, stand_ins in (("Cem", ["Cem"]), ("Ben", ["Ana", "Cem"])):
        scene.say(name, type="let_bot_play", **{"for": "Ana"})
        assert scene.hosted.stand_ins() == stand_ins


def is_a_stand_in(hosted, name):
    """Whether the table stops for this person once all the others are away too."""
    table = copy.copy(hosted.table)
    for other in set(hosted.people) - {name}:
        table.seat(other, Bluffer(1))
    return table.advance() == (name,)


def test_a_stand_in_is_still_one_in_the_next_match(scene):
    scene.open(match_where(lost_by("Ana"), ("Ana", "Ben"), rounds=1), ["Ana", "Ben"])
    scene.hosted.let_bot_stand_in("Ben")
    scene.hosted.dismiss("Ana", "1.1")
    assert scene.hosted.state.match_number == 2
    assert is_a_stand_in(scene.hosted, "Ben")


@pytest.mark.parametrize("release", ["1_2", "1_3", "2_0"])
def test_a_stand_in_that_an_earlier_release_saved_is_still_one(release):
    saved = Folder(ROOT / "tests" / "browser" / f"saved_by_{release}").load()
    assert is_a_stand_in(HostedTable.from_dict(saved.table, print), "Ben")


def test_a_move_that_is_taken_back_leaves_the_bots_as_they_were(scene):
    def refuse(data):
        raise OSError("the disk is full")

    scene.open(Match(["Robo", "Ana"], seed=1), ["Ana"])
    before, scene.hosted.save = scene.hosted.to_dict(), refuse
    assert scene.hosted.move_automatically()
    assert (scene.hosted.save_failed, scene.hosted.to_dict()) == (True, before)


@pytest.mark.parametrize(
    ("variant", "stand_in", "digest"),
    [
        (CLASSIC, False, "66d4121d8f1a"),
        (CLASSIC, True, "3d8eb30a8cdd"),
        (CLASSIC.replace(manual_pairs=True, choose_offerer=True), False, "d15c4df11a1d"),
        (CLASSIC.replace(manual_pairs=True, choose_offerer=True), True, "92c3e5edb393"),
        (PAPAZ_KACTI, False, "a61e3f050b38"),
        (PAPAZ_KACTI, True, "82343e428957"),
    ],
    ids=str,
)
def test_a_seeded_table_plays_as_it_did_in_2_0(scene, variant, stand_in, digest):
    people = ["Ben", "Ana"] if stand_in else ["Ana"]
    scene.open(Match(with_bots(people, 4, PROMPTS), variant, seed=1), people)
    if stand_in:
        scene.hosted.let_bot_stand_in("Ben")
    scene.enter("Ana")
    while not scene.hosted.match.is_over():
        if stand_in and not scene.hosted.playing():
            break  # Ana is out, so the table waits for Ben.
        screen = scene.screen("Ana")
        if not screen["view"]["turn"]:
            scene.say("Ana", type="dismiss", result=screen["result"]["id"])
        elif screen["task"]:
            scene.say("Ana", type=screen["task"], at=screen["view"]["turn"]["id"])
        scene.wait(2)
    events = [event for game in scene.hosted.match.played for event in game.history]
    draws = [(event.drawer, event.card.code) for event in events if isinstance(event, Draw)]
    assert hashlib.sha256(json.dumps(draws).encode()).hexdigest().startswith(digest)
