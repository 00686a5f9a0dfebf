"""A table's server, in a process of its own."""

import json
import socket
import subprocess
import sys

from websockets.sync.client import connect

from helpers import ROOT
from oldmaid import CLASSIC, Draw, Match, Offered, Table, records

SERVER = ROOT / "examples" / "browser" / "server.py"
BEN = "<i>Ben</i>"
GERMAN = [
    ("das Mädchen, -", "girl"),
    ("die Straße, -n", "street, road"),
    ("die Frage, -n", "question"),
    ("<b>treffen</b>", "to meet, to see"),
    ("der Bahnhof, -höfe", "station"),
    ("das Frühstück", "breakfast"),
    ("die Schwester, -n", "sister"),
    ("der Apfel, Äpfel", "apple"),
    ("die Wohnung, -en", "flat, apartment"),
    ("das Krankenhaus", "hospital"),
    ("der Hund, -e", "dog"),
    ("die Geschwindigkeit", "speed"),
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def match_where(wanted, players=("Ana", BEN), variant=CLASSIC, **options):
    """The first match whose first round, played blind, comes to a position that is wanted."""
    for seed in range(1000):
        match = Match(players, variant, seed=seed, **options)
        game = match.next_round()
        while not wanted(game) and not game.is_over():
            game.draw()
        if wanted(game):
            return match
    raise AssertionError("no seed gives that position")


def deal_where(wanted, variant=CLASSIC, players=("Ana", BEN)):
    """The first match whose first deal is as wanted."""
    matches = (Match(players, variant, seed=seed) for seed in range(20_000))
    return next(match for match in matches if wanted(match.next_round()))


def lost_by(name):
    return lambda game: game.is_over() and game.outcome().holder == name


class Server:
    def __init__(self, folder):
        self.folder, self.port, self.process = folder, free_port(), None
        self.errors = folder.with_name("errors.txt")

    def command(self, *options):
        command = [sys.executable, SERVER, *options, "--port", self.port, "--folder", self.folder]
        return list(map(str, command))

    def start(self, *options, people=("Ana", BEN), stdin=subprocess.DEVNULL):
        command = self.command(*people, "--seed", 1, "--pause", 0, *options)
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                command, stdin=stdin, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8"
            )
        self.links, self.output = {}, ""
        while len(self.links) < max(len(people), 1):
            self.output += (line := self.process.stdout.readline())
            assert line, self.errors.read_text()
            if ": http" in line:
                name, link = line.strip().split(": ")
                self.links[name] = link

    def resume(self, match, *options, people=("Ana", BEN), stand_ins=()):
        """Start from a match that a test has prepared."""
        self.folder.mkdir()
        records.save(match, self.folder / "match.json")
        seats = {f"seat-{number}": name for number, name in enumerate(people)}
        (self.folder / "seats.json").write_text(json.dumps(seats))
        if stand_ins:
            state = {"match_number": 1, "unread": {}, "stand_ins": stand_ins}
            (self.folder / "table.json").write_text(json.dumps(state))
        self.start(*options, people=people)

    def restart(self, *options):
        self.kill()
        self.start(*options, people=list(self.links))

    def socket(self, name):
        return connect(self.links[name].replace("http", "ws"), proxy=None, max_size=None)

    def screen(self, name):
        with self.socket(name) as client:
            return json.loads(client.recv(timeout=20))

    def refusal(self, *options):
        done = subprocess.run(
            self.command(*options), capture_output=True, encoding="utf-8", timeout=60
        )
        assert (done.returncode, "Traceback" in done.stderr) == (1, False)
        return done.stderr

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
        self.process = None

    @property
    def saved(self):
        return json.loads((self.folder / "saved.json").read_text())

    @property
    def match(self):
        return records.loads(self.saved["table"]["record"], Table).match

    @property
    def moves(self):
        return [event for event in self.match.current.history if isinstance(event, Offered | Draw)]
