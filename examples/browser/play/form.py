"""The form's fields by name: text, or True for a ticked box. Empty ones are absent."""

import re
from typing import Any

import oldmaid
from oldmaid.languages import Narrator

from support.list_wording import explain
from support.prompts import load_prompts


class FormError(Exception):
    """Something that the person at the form can put right, in their language."""


class Form:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.language: str = fields["language"]
        self.prompts = load_prompts("browser", self.language) | load_prompts("play", self.language)

    def number(self, field: str) -> int | None:
        """What is not a number counts as 0, which no field takes."""
        if text := self.fields.get(field, "").strip():
            return int(text) if re.fullmatch(r"\d{1,9}", text) else 0
        return None

    def row(self, field: str, least: int) -> int | None:
        row = self.number(field)
        if row is not None and row < least:
            raise FormError(self.prompts["bad_row"].format(field=self.prompts[field], least=least))
        return row

    def words_for(self, error: FormError | oldmaid.OldMaidError) -> str:
        if isinstance(error, FormError):
            return str(error)
        if error.code.startswith("list_"):
            return explain(error, self.prompts, "form")
        return Narrator(self.language)(error)
