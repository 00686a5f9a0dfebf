"""Every Python snippet in the README and the manual runs, and prints what it shows."""

import doctest
import re

import pytest

from helpers import ROOT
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
        except doctest.DocTestFailure as failure:
            pytest.fail(f"{failure.example.source}shows\n{failure.example.want}not\n{failure.got}")
        except doctest.UnexpectedException as failure:
            raise failure.exc_info[1] from None
