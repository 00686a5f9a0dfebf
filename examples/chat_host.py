"""A host for a chat service: many tables in SQLite, and workers that remember nothing.

Each call is one transaction, which loads a table, moves it on and saves it. So any worker can take
any message, and two workers that are given the same message make one move.
"""

import json
import random
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import oldmaid
from oldmaid import Match, bots, records, wire

TIMEOUT = 60  # Seconds to make a move, after which a bot takes the seat.


class Table:
    def __init__(self, match: Match, seated: dict[str, Any], deadline: float) -> None:
        self.match = match
        self.bots = {name: bots.from_dict(data) for name, data in seated.items()}
        self.deadline = deadline

    @property
    def game(self) -> oldmaid.Round:
        return self.match.current or self.match.next_round()

    def carry_on(self, now: float) -> None:
        """Let the bots move, and deal again, until a person is due or the match is over."""
        while not oldmaid.advance(self.game, self.bots) and not self.match.is_over():
            self.match.next_round()
        self.deadline = now + TIMEOUT

    def reply_to(self, name: str) -> dict[str, Any]:
        view = self.game.view(name if name in self.game.players else None)
        played = self.match.played
        result = played[-1].outcome().to_dict() if played else None
        return {
            "view": view.to_dict(),
            "buttons": wire.moves(view),  # A press sends the button's message back as it is.
            "scoreboard": self.match.to_dict(),
            "last_result": result,
        }


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, timeout=30)) as db, db:
        db.execute("BEGIN IMMEDIATE")  # Lock before reading, so that other workers wait.
        db.execute("CREATE TABLE IF NOT EXISTS tables (chat PRIMARY KEY, record, bots, deadline)")
        yield db


def load(db: sqlite3.Connection, chat: str) -> Table:
    row = db.execute("SELECT record, bots, deadline FROM tables WHERE chat = ?", [chat]).fetchone()
    if row is None:
        raise LookupError(f"there is no table in the chat {chat!r}")
    record, seated, deadline = row
    return Table(records.loads(record, Match), json.loads(seated), deadline)


def save(db: sqlite3.Connection, chat: str, table: Table) -> None:
    seated = json.dumps({name: bot.to_dict() for name, bot in table.bots.items()})
    row = [chat, records.dumps(table.match), seated, table.deadline]
    db.execute("REPLACE INTO tables VALUES (?, ?, ?, ?)", row)


def start(
    path: Path, chat: str, names: list[str], now: float, variant: oldmaid.Variant = oldmaid.CLASSIC
) -> None:
    """Begin a match in a chat, in place of any that was there."""
    table = Table(Match(names, variant), {}, now)
    table.carry_on(now)
    with transaction(path) as db:
        save(db, chat, table)


def look(path: Path, chat: str, sender: str) -> dict[str, Any]:
    with transaction(path) as db:
        return load(db, chat).reply_to(sender)


def move(path: Path, chat: str, sender: str, message: str, now: float) -> dict[str, Any]:
    """Apply a message. The chat service says who sent it; the message itself is not trusted."""
    with transaction(path) as db:
        table = load(db, chat)
        try:
            wire.apply(table.game, message, by=sender)
        except oldmaid.OldMaidError as error:
            return {"error": error.to_dict()}
        table.carry_on(now)
        save(db, chat, table)
        return table.reply_to(sender)


def replace_the_absent(path: Path, chat: str, now: float) -> str | None:
    """Call this from a timer. If someone has run out of time, a bot takes their seat.

    Those who are slow to find their pairs keep their seats, and their true pairs are laid for them.
    """
    with transaction(path) as db:
        table = load(db, chat)
        if table.match.is_over() or now < table.deadline:
            return None
        turn, absent = table.game.turn(), None
        if turn.action == "lay":
            for name in turn.due:
                table.game.lay_pairs(by=name)
        else:
            [absent] = turn.due
            table.bots[absent] = bots.Learner()
        table.carry_on(now)
        save(db, chat, table)
        return absent


def demonstrate(path: Path) -> None:
    """Ana plays from afar, and Ben never answers."""
    now = time.time()
    start(path, "lobby", ["Ana", "Ben"], now)
    while not (reply := look(path, "lobby", "Ana"))["scoreboard"]["winners"]:
        if reply["buttons"]:
            move(path, "lobby", "Ana", json.dumps(random.choice(reply["buttons"])), now)
        else:
            now += TIMEOUT
            print(f"A bot takes the seat of {replace_the_absent(path, 'lobby', now)}")
    print("Rounds lost:", reply["scoreboard"]["scores"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        demonstrate(Path(folder, "tables.db"))
