"""A host for a chat service: many tables in SQLite, and workers that remember nothing.

Each call is one transaction, which loads a table, moves it on and saves it. So any worker can take
any message, and two workers that are given the same message make one move.
"""

import json
import random
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import oldmaid
from oldmaid import Match, Table, bots, records, wire
from oldmaid.languages import Narrator

TIMEOUT = 60  # Seconds to make a move, after which a bot stands in.

Reply = dict[str, Any]


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, timeout=30)) as db, db:
        db.execute("BEGIN IMMEDIATE")  # Lock before reading, so that other workers wait.
        db.execute("CREATE TABLE IF NOT EXISTS tables (chat PRIMARY KEY, record, bots, deadline)")
        yield db


def load(db: sqlite3.Connection, chat: str) -> tuple[Table, float]:
    row = db.execute("SELECT record, bots, deadline FROM tables WHERE chat = ?", [chat]).fetchone()
    if row is None:
        raise LookupError(f"there is no table in the chat {chat!r}")
    record, seated, deadline = row
    table = records.loads(record, Table)
    # Every bot here is a stand-in. Older databases do not say so, and the oldest have a match's
    # record, with the bots in a column of their own.
    in_column = {name: bots.from_dict(data) for name, data in json.loads(seated or "{}").items()}
    for name, bot in {**table.bots, **in_column}.items():
        table.seat(name, bot, stand_in=True)
    return table, deadline


def save(db: sqlite3.Connection, chat: str, table: Table, deadline: float) -> None:
    row = [chat, records.dumps(table), deadline]
    db.execute("REPLACE INTO tables (chat, record, deadline) VALUES (?, ?, ?)", row)


def reply_to(name: str, table: Table) -> Reply:
    view, played, say = table.view(name), table.match.played, Narrator()
    buttons = wire.moves(view)  # A press sends the button's message back as it is.
    return {
        "view": view.to_dict(),
        "buttons": buttons,
        "labels": [say.button(message, view) for message in buttons],
        "scoreboard": table.match.to_dict(),
        "last_result": played[-1].outcome().to_dict() if played else None,
    }


def awaited(table: Table) -> list[str]:
    """The people whose time is running: those who are due, and not known to be away."""
    return [name for name in table.due if name not in table.bots]


def start(
    path: Path, chat: str, names: list[str], now: float, variant: oldmaid.Variant = oldmaid.CLASSIC
) -> None:
    """Begin a match in a chat, in place of any that was there."""
    table = Table(Match(names, variant))
    table.advance()
    with transaction(path) as db:
        save(db, chat, table, now + TIMEOUT)


def look(path: Path, chat: str, sender: str) -> Reply:
    with transaction(path) as db:
        table, _ = load(db, chat)
        return reply_to(sender, table)


def change(path: Path, chat: str, sender: str, now: float, act: Callable[[Table], None]) -> Reply:
    """Do what someone asks, and let the bots move. A refusal saves nothing."""
    with transaction(path) as db:
        table, deadline = load(db, chat)
        before = table.view(None), awaited(table)
        try:
            act(table)
        except oldmaid.OldMaidError as error:
            return {"error": error.to_dict()}
        table.advance()
        if (table.view(None), awaited(table)) != before:  # To join gives nobody else more time.
            deadline = now + TIMEOUT
        save(db, chat, table, deadline)
        return reply_to(sender, table)


def move(path: Path, chat: str, sender: str, message: str, now: float) -> Reply:
    """Apply a message. The chat service says who sent it; the message itself is not trusted."""

    def apply(table: Table) -> None:
        table.apply(message, by=sender)
        table.seat(sender, None)  # Whoever moves is back.

    return change(path, chat, sender, now, apply)


def join(path: Path, chat: str, sender: str, now: float) -> Reply:
    """Deal someone in from the next round, or give them back the seat that a bot has kept."""

    def come(table: Table) -> None:
        if sender not in table.bots or sender not in table.match.remaining:
            table.match.join(sender)
        table.seat(sender, None)

    return change(path, chat, sender, now, come)


def leave(path: Path, chat: str, sender: str, now: float) -> Reply:
    return change(path, chat, sender, now, lambda table: table.match.withdraw(sender))


def replace_the_absent(path: Path, chat: str, now: float) -> str | None:
    """Call this from a timer. If someone has run out of time, a bot stands in for them.

    Those who are slow to find their pairs keep their seats, and their true pairs are laid for them.
    Once everyone is away, the match waits.
    """
    with transaction(path) as db:
        table, deadline = load(db, chat)
        late = awaited(table)
        if not late or now < deadline:
            return None
        absent = None
        if table.view(None).turn().action == "lay":
            for name in late:
                table.step(name)
        else:
            [absent] = late
            table.seat(absent, bots.Learner(), stand_in=True)
        table.advance()
        save(db, chat, table, now + TIMEOUT)
        return absent


def demonstrate(path: Path) -> None:
    """Ana plays from afar, Ben never answers, and Cem comes late and then leaves."""
    now = time.time()
    start(path, "lobby", ["Ana", "Ben"], now)
    join(path, "lobby", "Cem", now)
    leave(path, "lobby", "Cem", now)
    while not (reply := look(path, "lobby", "Ana"))["scoreboard"]["winners"]:
        if reply["buttons"]:
            move(path, "lobby", "Ana", json.dumps(random.choice(reply["buttons"])), now)
        else:
            now += TIMEOUT
            print(f"A bot takes the seat of {replace_the_absent(path, 'lobby', now)}")
    print("Scores:", reply["scoreboard"]["scores"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        demonstrate(Path(folder, "tables.db"))
