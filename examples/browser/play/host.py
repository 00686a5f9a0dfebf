"""What runs in the page's Web Worker: the browser table's room, with one person in it.

The worker calls the public methods of `Host`. They take text, and return JSON text or nothing.
"""

import json
import re
import warnings
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

import oldmaid
from oldmaid import records, svg

from form import Form, FormError
from room import Room
from settings import Settings
from support.list_wording import explain
from support.prompts import load_prompts
from support.variant_names import variant_name
from table import HostedTable

MAX_DEPTH = 50


class Host:
    def __init__(self, post: Callable[[str], None]) -> None:
        """`post` sends JSON text to the page."""
        self.post = post

    def read_list(self, fields: str) -> str:
        words = Settings(Form(json.loads(fields))).words
        return json.dumps(words.shown() if words else {})

    def link(self, fields: str) -> str:
        """The fields for a link. Nothing is chosen yet from a list that is refused, so it stays."""
        form = Form(json.loads(fields))
        words = Settings(form).words
        try:
            return json.dumps(words.for_link() if words else form.fields)
        except (FormError, oldmaid.OldMaidError):
            return fields

    def sheet(self, fields: str) -> str:
        form = Form(json.loads(fields))
        try:
            variant = Settings(form).variant()
            with warnings.catch_warnings(record=True, action="always") as doubts:
                sheet = svg.sheet(variant, language=form.language)
        except (FormError, oldmaid.OldMaidError) as error:
            return json.dumps({"refusal": form.words_for(error)})
        warning = " ".join(explain(doubt.message, form.prompts, "form") for doubt in doubts)
        return json.dumps({"sheet": sheet, "warning": warning})

    def deal(self, fields: str, name: str) -> str:
        """A new match as a save, which the page keeps and then opens like any other."""
        form = Form(json.loads(fields))
        settings = Settings(form)
        try:
            match = settings.match(name)
            table = HostedTable.new(match, [match.players[0]], save=lambda data: None)
        except (FormError, oldmaid.OldMaidError) as error:
            return json.dumps({"refusal": form.words_for(error)})
        lesson = settings.words.lesson() if settings.words else ""
        return json.dumps({"save": as_save(table, table.to_dict(), form.language, lesson)})

    def open(self, key: str, saved: str, language: str, lesson: str) -> str:
        """Show a saved match. Returns the seconds between ticks, or the prompt for a problem."""

        def save(data: dict[str, Any]) -> None:
            self._tell("save", key, as_save(table, data, language, lesson))

        try:
            check_depth(saved)
            data = json.loads(saved)
            check_depth(data["record"])
            if record_format(data["record"]) > record_format(records.dumps(oldmaid.CLASSIC)):
                return json.dumps({"problem": "save_newer"})
            table = HostedTable.from_dict(data, save)
            [person] = table.people
            self.room = Room(table, language, load_prompts("browser", language))
            self.visitor = self.room.enter(person, partial(self._tell, "screen", key))
        except (KeyError, TypeError, ValueError, oldmaid.OldMaidError):
            return json.dumps({"problem": "save_damaged"})
        return json.dumps({"seconds": self.room.tick_interval})

    def hear(self, text: str) -> None:
        self.room.hear(self.visitor, text)

    def tick(self) -> None:
        self.room.tick()

    def _tell(self, kind: str, key: str, content: dict[str, Any]) -> None:
        self.post(json.dumps({"type": kind, "key": key, kind: content}))


def as_save(table: HostedTable, data: dict[str, Any], language: str, lesson: str) -> dict[str, Any]:
    """What the page stores. The table stays text, as JavaScript would round its large numbers."""
    match, prompts = table.match, load_prompts("browser", language)
    round_name = prompts["round_of" if match.rounds else "round"].format(
        number=match.to_dict()["round"], rounds=match.rounds
    )
    title = [table.people[0], variant_name(match.variant, language), lesson, round_name]
    return {
        "title": " · ".join(filter(None, title)),
        "language": language,
        "lesson": lesson,
        "is_over": match.is_over(),
        "table": json.dumps(data),
    }


def record_format(record: str) -> int:
    return int(json.loads(record)["version"])


def check_depth(text: str) -> None:
    """Under Pyodide, parsing deeply nested JSON does not raise: it crashes the interpreter."""
    tokens = re.findall(r'"(?:[^"\\]|\\.)*+"?|([\[\]{}])', text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in tokens if bracket)
    if max(depths, default=0) > MAX_DEPTH:
        raise ValueError("the save is nested too deeply")
