"""The example tables' prompts, which are kept by table and then by language."""

import json
import re

import pytest

from helpers import ROOT

PROMPTS = ROOT / "examples" / "support" / "prompts"
LANGUAGES = sorted({path.stem for path in PROMPTS.glob("*/*.json")} - {"en"})


def fields(folder, language):
    prompts = json.loads((PROMPTS / folder / f"{language}.json").read_text(encoding="utf-8"))
    prompts.pop("_note", None)
    return {key: set(re.findall(r"\{(.*?)\}", text)) for key, text in prompts.items()}


@pytest.mark.parametrize("folder", ["shared", "terminal", "browser", "play"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_prompt(folder, language):
    assert fields(folder, language) == fields(folder, "en")


@pytest.mark.parametrize("table", ["terminal", "browser", "play"])
def test_no_table_repeats_a_shared_prompt(table):
    assert not fields(table, "en").keys() & fields("shared", "en").keys()


def test_the_form_repeats_no_prompt_of_the_table_that_it_is_merged_with():
    assert not fields("play", "en").keys() & fields("browser", "en").keys()
