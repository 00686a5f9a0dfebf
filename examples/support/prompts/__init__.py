"""The examples' own words: a folder for each program, with a file for each language."""

import json
from pathlib import Path

from oldmaid.languages import Narrator

PROMPTS = Path(__file__).parent


def load_prompts(program: str, language: str) -> dict[str, str]:
    """A program's own words and the shared ones, with English for any that the language lacks."""
    code = Narrator(language).language
    prompts: dict[str, str] = {}
    for folder in (PROMPTS / "shared", PROMPTS / program):
        for path in (folder / "en.json", folder / f"{code}.json"):
            if path.exists():
                prompts |= json.loads(path.read_text(encoding="utf-8"))
    return prompts
