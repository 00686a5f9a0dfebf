"""The table with no server and no browser, driven by plain calls."""

import json
import subprocess
import sys

import pytest

from helpers import ROOT
from oldmaid import Match

FOLDERS = [str(ROOT / "examples" / "browser"), str(ROOT / "examples")]
with pytest.MonkeyPatch.context() as patch:
    patch.setattr(sys, "path", FOLDERS + sys.path)
    from room import Room

    from support.prompts import load_prompts
    from table import DamagedSaveError, Table, animals, with_bots

PROMPTS = load_prompts("browser", "en")


class Scene:
    """A room with a clock that moves only when it is told to."""

    def __init__(self, monkeypatch):
        self.now, self.saves, self.inboxes, self.visitors = 0, [], {}, {}
        monkeypatch.setattr("time.monotonic", lambda: self.now)

    def open(self, match, people):
        self.table = Table.new(match, people, self.saves.append, seed=1)
        self.room = Room(self.table, "en", PROMPTS)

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
    table = Table.from_dict(json.loads(json.dumps(scene.saves[-1])), scene.saves.append)
    screens = []
    Room(table, "en", PROMPTS).enter("Ana", screens.append)
    assert screens == [scene.screen("Ana")]
    assert screens[0]["result"]["id"] == "1.1"


@pytest.mark.parametrize(
    "damage",
    [{"record": "{}"}, {"record": None}, {"people": 3}, {"unread": {"Ana": [{}]}}],
    ids=str,
)
def test_a_damaged_save_is_refused(scene, damage):
    scene.open(Match(["Ana", "Ben"], seed=1), ["Ana"])
    with pytest.raises(DamagedSaveError):
        Table.from_dict(scene.table.to_dict() | damage, print)
