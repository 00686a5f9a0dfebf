"""A table's server, in a process of its own."""

import socket
import subprocess
import sys

from helpers import ROOT
from oldmaid import Draw, Match, Offered, records

SERVER = ROOT / "examples" / "browser" / "server.py"
BEN = "<i>Ben</i>"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder):
        self.folder, self.port, self.process = folder, free_port(), None
        self.errors = folder.with_name("errors.txt")

    def command(self, *options):
        command = [sys.executable, SERVER, *options, "--port", self.port, "--folder", self.folder]
        return list(map(str, command))

    def start(self, *options, people=("Ana", BEN)):
        command = self.command(*people, "--seed", 1, "--pause", 0, *options)
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8"
            )
        lines = (line.strip() for line in self.process.stdout if ": http" in line)
        self.links = dict(next(lines).split(": ") for _ in people)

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
    def match(self):
        return records.load(self.folder / "match.json", Match)

    @property
    def moves(self):
        return [event for event in self.match.current.history if isinstance(event, Offered | Draw)]
