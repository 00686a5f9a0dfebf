"""Every Python snippet in the README and the manual runs, and prints what it shows."""

import doctest
import re

import pytest

import oldmaid
from helpers import ROOT, refusals
from lobby import lobby_refusals
from oldmaid import MissingExtraError

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_snippets(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, code in blocks(page):
        try:
            if language == "python":
                exec(compile(code, page.name, "exec"), names)
                continue
            test = doctest.DocTestParser().get_doctest(code, {}, page.name, page.name, 0)
            test.globs = names
            doctest.DebugRunner(verbose=False).run(test, clear_globs=False)
        except MissingExtraError as error:
            pytest.skip(str(error))
        except ModuleNotFoundError as error:
            if error.name != "pandas":
                raise
            pytest.skip(str(error))
        except doctest.DocTestFailure as failure:
            pytest.fail(f"{failure.example.source}shows\n{failure.example.want}not\n{failure.got}")
        except doctest.UnexpectedException as failure:
            raise failure.exc_info[1] from None


RECIPES = {
    "Jackass": (51, "JD JH JS"),
    "Donkey": (13, "donkey"),
    "Scabby Queen's deck": (51, "QS"),
    "the same, with one queen": (49, "QS"),
    "Ungguy-ungguyan": (52, None),
    "32 cards, less a jack": (31, "JS"),
    "two packs, less a queen": (103, "QC QD QD QH QH QS QS"),
    "the Russian Witch, or Akulina": (36, "QC QD QH QS"),
    "a joker and a secret card": (53, None),
}


def test_the_recipes_for_other_games():
    page = (ROOT / "docs" / "variants.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| (.+?) \| `(Variant\(.+)` \|", page, re.MULTILINE))
    assert rows.keys() == RECIPES.keys()
    for name, (size, odd) in RECIPES.items():
        variant = eval(rows[name], dict(vars(oldmaid)))
        cards = variant.deck.cards
        may_be_odd = " ".join(card.code for card in cards if variant.may_be_odd(card))
        assert (len(cards), None if variant.secret_card else may_be_odd) == (size, odd)
        assert oldmaid.play(oldmaid.deal(4, variant, seed=1)).holder


def test_the_manual_lists_every_code():
    page = (ROOT / "docs" / "wire.md").read_text(encoding="utf-8")
    assert [code for code in refusals() | lobby_refusals() if f"`{code}`" not in page] == []
