"""The form's word list: its deck, what the form shows of it, and what a link keeps of it."""

import csv
import io
import re
import warnings
from functools import cached_property
from typing import Any

import oldmaid
from oldmaid import TwinDeck

from form import Form, FormError
from support.list_wording import explain, reading_text, spelled_separator, typed_separator

CHOICES = ("title_row", "heading_row", "first_row", "last_row", "first_column", "second_column")
NO_WORDS = re.compile(r"[\s;,]*|#[a-z ]+:.*")  # An empty row, or a line of Anki's header.
NO_ROW = re.compile(r'\A"?sep=.*\n')  # A spreadsheet's header, which the library does not count.


class PastedList:
    def __init__(self, form: Form, odd: str | None) -> None:
        self.form, self.odd = form, odd
        self.doubts: list[Warning | str] = []  # The library's warnings, once `deck` is read.

    @cached_property
    def deck(self) -> TwinDeck:
        with warnings.catch_warnings(record=True, action="always") as caught:
            deck = self._read(self._columns())
        self.doubts = [each.message for each in caught]
        return deck

    def pairs(self) -> list[tuple[str, str]]:
        return [(pair, pair) if isinstance(pair, str) else pair for pair in self.deck.faces]

    @cached_property
    def are_twins(self) -> bool:
        return all(isinstance(pair, str) for pair in self.deck.faces)

    def lesson(self) -> str:
        """Enough of the list to tell it from another: its first words, and its number of pairs."""
        words = [first for first, _ in self.pairs()]
        return f"{', '.join(words[:3])}{'…' if words[3:] else ''} ({len(words)})"

    def for_link(self) -> dict[str, Any]:
        """The form's fields, with just the chosen pairs as the list. The rest may be private."""
        text = io.StringIO()
        rows = [pair[:1] if self.are_twins else pair for pair in self.pairs()]
        if rows[0][0].startswith(("#", "sep=")):
            text.write("\n")  # On the first line, it could be taken for a header.
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
        others = {name: value for name, value in self.form.fields.items() if name not in CHOICES}
        return others | {"list": text.getvalue(), "separator": "tab"}

    def shown(self) -> dict[str, Any]:
        """What the form shows under the list: its pairs or its refusal, and what may be chosen."""
        try:
            pairs = self.pairs()
        except (FormError, oldmaid.OldMaidError) as error:
            return self._choices() | {"refusal": self.form.words_for(error)}
        # A list that reads as it is leaves no columns to choose.
        choices = self._choices() if self._columns() else {"rows": self._rows_to_tick()}
        return choices | {
            "pairs": pairs,
            "twins": self.are_twins,
            "lesson": self.lesson(),
            "warnings": [explain(doubt, self.form.prompts, "form") for doubt in self.doubts],
        }

    def _choices(self) -> dict[str, Any]:
        """The rows to tick, and the cells of a row with spare columns or the ways to read a row."""
        choices: dict[str, Any] = {}
        try:
            choices["rows"] = self._rows_to_tick()
            with warnings.catch_warnings(action="ignore"):
                self._read(columns=None)
        except oldmaid.SetupError as error:
            if error.code == "list_third_column":
                choices["cells"] = error.details["cells"]
            if error.code == "list_ambiguous":
                choices["readings"] = list(map(self._button, error.details["readings"]))
        except FormError:
            pass  # Reading with the chosen columns reports it.
        return choices

    def _button(self, reading: dict[str, Any]) -> dict[str, Any]:
        return {
            "text": reading_text(reading, self.form.prompts),
            "separator": spelled_separator(reading["separator"]),
            "first_row": reading["first_row"],
        }

    def _read(self, columns: list[int] | None) -> TwinDeck:
        fields = self.form.fields
        ticked = [row for tick, row in self._rows_to_tick().items() if tick in fields]
        first_row = max(ticked) + 1 if ticked else self.form.row("first_row", 1) or 1
        return TwinDeck.from_text(
            fields["list"],
            first_row=first_row,
            last_row=self.form.row("last_row", first_row),
            columns=columns,
            odd=self.odd,
            separator=typed_separator(fields["separator"]) if "separator" in fields else None,
        )

    def _rows_to_tick(self) -> dict[str, int]:
        """The first chosen row may be a title or headings. Below a title, the next may be."""
        start = self.form.row("first_row", 1) or 1
        lines = NO_ROW.sub("", self.form.fields["list"]).split("\n")[start - 1 :]
        rows = (row for row, line in enumerate(lines, start) if not NO_WORDS.fullmatch(line))
        first = next(rows, start)
        headings = next(rows, first + 1) if "title_row" in self.form.fields else first
        return {"title_row": first, "heading_row": headings}

    def _columns(self) -> list[int] | None:
        chosen = [self.form.fields.get("first_column"), self.form.fields.get("second_column")]
        if chosen[0] and chosen[0] == chosen[1]:
            raise FormError(self.form.prompts["same_columns"])
        return [int(column) for column in chosen if column] or None
