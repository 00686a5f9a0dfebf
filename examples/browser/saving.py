"""The folder that holds a table, so that a restart loses nothing.

saved.json   the table, its links, its language and the --seed that it began with
lock         held by the server that is using the folder

A folder may instead have a file for each part: match.json, seats.json, table.json, seed.txt and
language.txt. Those are read only while there is no saved.json.
"""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from oldmaid import Match, records

from support.usage import UsageError
from table import State


@dataclass
class Saved:
    table: dict[str, Any]  # From HostedTable.to_dict.
    links: dict[str, str]  # The name that goes with each link.
    seed: str | None  # As text, or None if it is not known. "Play again" takes a new one.
    language: str


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = path / "saved.json"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other servers out. SQLite's lock works on any system, and dies with the process."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.path / "lock").touch()
        with closing(sqlite3.connect(self.path / "lock", timeout=0)) as lock:
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                raise UsageError(
                    f"another server seems to be using {self.path} ({error}); "
                    "stop it, or choose another --folder"
                ) from None
            self._lock_file = (self.path / "lock").stat()
            yield

    def save(self, saved: Saved) -> None:
        """Whatever goes wrong, the file is the old one or the new."""
        # Deleting the folder deletes the lock, and another server may then have made a new one.
        if not os.path.samestat(self._lock_file, (self.path / "lock").stat()):
            raise OSError(f"{self.path} now holds another table")
        draft = self.path / "saved.tmp"
        draft.touch(mode=0o600)  # It shows every card and every link.
        with draft.open("w") as file:
            json.dump(vars(saved), file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.file)

    def load(self) -> Saved | None:
        if self.file.exists():
            with self._reading(self.file.name) as data:
                links, language = dict(data["links"]), str(data["language"])
                return Saved(data["table"], links, data["seed"], language)
        return self._load_parts() if (self.path / "match.json").exists() else None

    def _load_parts(self) -> Saved:
        state = asdict(State())
        if (self.path / "table.json").exists():
            with self._reading("table.json") as data:
                state = dict(data)
        with self._reading("seats.json") as data:
            links = dict(data)
        record = records.dumps(records.load(self.path / "match.json", Match))
        table = state | {"record": record, "people": list(links.values())}
        return Saved(table, links, self._text("seed.txt"), self._text("language.txt") or "en")

    def _text(self, name: str) -> str | None:
        path = self.path / name
        return path.read_text().strip() if path.exists() else None

    @contextmanager
    def _reading(self, name: str) -> Iterator[Any]:
        try:
            yield json.loads((self.path / name).read_text())
        except (KeyError, TypeError, ValueError):
            raise UsageError(f"{self.path / name} is damaged") from None
