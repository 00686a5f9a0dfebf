"""The folder that holds a table, so that a restart loses nothing.

saved.json   the table, its links, its language, and the command and --seed that it began with
earlier-1/   a copy of a match that was replaced, which --folder can open; then earlier-2, ...
lock         held by the server that is using the folder

A folder may instead have a file for each of PARTS. They are read only if there is no saved.json.
"""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

from oldmaid import Match, RecordError, records

from support.usage import UsageError
from table import DamagedSaveError, State

PARTS = ("match.json", "seats.json", "table.json", "seed.txt", "language.txt")


@dataclass
class Saved:
    table: dict[str, Any]  # From HostedTable.to_dict.
    links: dict[str, str]  # The name that goes with each link, also of those who have no seat now.
    seed: str | None  # As text, or None if it is not known. "Play again" takes a new one.
    language: str
    command: str | None = None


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

    def keep_copy(self) -> Path | None:
        """Copy what is saved, even if it is damaged, into a new folder inside this one."""
        names = [self.file.name] if self.file.exists() else PARTS
        files = [self.path / name for name in names if (self.path / name).exists()]
        if not files:
            return None
        folders = (self.path / f"earlier-{number}" for number in count(1))
        copy = next(folder for folder in folders if not folder.exists())
        copy.mkdir(mode=0o700)
        for file in files:
            shutil.copy2(file, copy)
        return copy

    def language(self) -> str:
        with suppress(DamagedSaveError):  # Opening the table reports it.
            if saved := self.load():
                return saved.language
        return "en"

    def load(self) -> Saved | None:
        if self.file.exists():
            with self._reading(self.file.name) as data:
                links, language = dict(data["links"]), str(data["language"])
                return Saved(data["table"], links, data["seed"], language, data.get("command"))
        return self._load_parts() if (self.path / "match.json").exists() else None

    def _load_parts(self) -> Saved:
        state = asdict(State())
        if (self.path / "table.json").exists():
            with self._reading("table.json") as data:
                state = dict(data)
        with self._reading("seats.json") as data:
            links = dict(data)
        try:
            record = records.dumps(records.load(self.path / "match.json", Match))
        except RecordError as error:
            raise DamagedSaveError(str(error)) from error
        table = state | {"record": record, "people": list(links.values())}
        return Saved(table, links, self._text("seed.txt"), self._text("language.txt") or "en")

    def _text(self, name: str) -> str | None:
        path = self.path / name
        return path.read_text().strip() if path.exists() else None

    @contextmanager
    def _reading(self, name: str) -> Iterator[Any]:
        try:
            yield json.loads((self.path / name).read_text())
        except (FileNotFoundError, KeyError, TypeError, ValueError):
            raise DamagedSaveError(f"{name} is damaged") from None
