"""From the form's settings to a deck, a variant and a match.

The settings are the form's fields by name: text, or True for a ticked box. Empty ones are absent.
"""

import re
import warnings
from functools import cached_property
from itertools import takewhile
from typing import Any

import oldmaid
from oldmaid import Match, TwinDeck, Variant, house_rules
from oldmaid.languages import Narrator

from support.list_wording import explain, typed_separator
from support.prompts import load_prompts
from table import animals, with_bots

HOUSE_RULES = ("first_out_ends", "first_out_wins", "longest_hand_starts", "pair_draws_again")
NO_WORDS = re.compile(r"[\s;,]*|#[a-z ]+:.*")  # An empty row, or a line of Anki's header.


class FormError(Exception):
    """Something that the person at the form can put right, in their language."""


class Settings:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.language: str = fields["language"]
        self.prompts = load_prompts("browser", self.language) | load_prompts("play", self.language)

    def has_list(self) -> bool:
        return bool(self.fields.get("list", "").strip())

    @cached_property
    def deck(self) -> TwinDeck:
        with warnings.catch_warnings(action="ignore"):  # The form shows them beside the list.
            return self._deck(self._columns())

    def lesson(self) -> str:
        """Enough of the list to tell it from another: its first words, and its number of pairs."""
        if not self.has_list():
            return ""
        words = [pair if isinstance(pair, str) else pair[0] for pair in self.deck.faces]
        return f"{', '.join(words[:3])}{'…' if words[3:] else ''} ({len(words)})"

    def match(self, name: str) -> Match:
        """A match with a secret seed, in which this person has the first seat."""
        seats = 1 + int(self.fields["bots"])
        names = with_bots([name.strip() or self.prompts["player_name"]], seats, self.prompts)
        return Match(names, self.variant(), rounds=self._number("rounds"))

    def variant(self) -> Variant:
        variant = self._game()
        if self.has_list():
            variant = variant.replace(deck=self.deck)
            if "variant" not in self.fields:
                variant = variant.replace(name=self.prompts["word_list"])
        return variant.replace(
            manual_pairs="manual_pairs" in self.fields,
            face_up="face_up" in self.fields,
            choose_offerer="choose_offerer" in self.fields,
            direction=self.fields.get("direction", variant.direction),
            house_rules=[house_rules.named(rule) for rule in HOUSE_RULES if rule in self.fields],
        )

    def read_list(self) -> dict[str, Any]:
        """What the form shows under the list: its pairs or its refusal, and what may be chosen."""
        try:
            columns = self._columns()
            with warnings.catch_warnings(record=True, action="always") as doubts:
                deck = self._deck(columns)
        except (FormError, oldmaid.OldMaidError) as error:
            return self._choices() | {"refusal": self.words_for(error)}
        self.deck = deck
        choices = self._choices() if columns else {}  # A list that reads as it is leaves none.
        return choices | {
            "pairs": [[pair, pair] if isinstance(pair, str) else pair for pair in deck.faces],
            "lesson": self.lesson(),
            "warnings": [explain(doubt.message, self.prompts, "form") for doubt in doubts],
        }

    def words_for(self, error: FormError | oldmaid.OldMaidError) -> str:
        if isinstance(error, FormError):
            return str(error)
        if error.code.startswith("list_"):
            return explain(error, self.prompts, "form")
        return Narrator(self.language)(error)

    def _choices(self) -> dict[str, Any]:
        """The cells of a row with spare columns, or the two ways in which a row can be read."""
        try:
            with warnings.catch_warnings(action="ignore"):
                self._deck(columns=None)
        except oldmaid.SetupError as error:
            if error.code == "list_third_column":
                return {"cells": error.details["cells"]}
            if error.code == "list_ambiguous":
                return {"readings": error.details["readings"]}
        except FormError:
            pass  # Reading with the chosen columns reports it.
        return {}

    def _game(self) -> Variant:
        name = self.fields.get("variant")
        return animals(self.prompts) if name is None else Variant.named(name)

    def _deck(self, columns: list[int] | None) -> TwinDeck:
        text, game, separator = self.fields["list"], self._game(), self.fields.get("separator")
        first_row = self._row("first_row", 1) or 1
        if "headings" in self.fields:
            rows_above = len(list(takewhile(NO_WORDS.fullmatch, text.split("\n"))))
            first_row = max(first_row, rows_above + 2)
        return TwinDeck.from_text(
            text,
            first_row=first_row,
            last_row=self._row("last_row", first_row),
            columns=columns,
            odd=None if game.secret_card else game.holder_title,
            separator=separator and typed_separator(separator),
        )

    def _columns(self) -> list[int] | None:
        chosen = [self.fields.get("first_column"), self.fields.get("second_column")]
        if chosen[0] and chosen[0] == chosen[1]:
            raise FormError(self.prompts["same_columns"])
        return [int(column) for column in chosen if column] or None

    def _row(self, field: str, least: int) -> int | None:
        row = self._number(field)
        if row is not None and row < least:
            raise FormError(self.prompts["bad_row"].format(field=self.prompts[field], least=least))
        return row

    def _number(self, field: str) -> int | None:
        """What is not a number counts as 0, which no field takes."""
        if text := self.fields.get(field, "").strip():
            return int(text) if re.fullmatch(r"\d{1,9}", text) else 0
        return None
