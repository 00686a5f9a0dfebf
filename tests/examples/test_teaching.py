"""A teacher's way from a spreadsheet to paper and both tables, by the commands in the manual."""

import asyncio
import doctest
import os
import re
import shlex
import subprocess
import sys

import pytest

from helpers import ROOT, run_python
from oldmaid import PairsLaid, Table, records, wire

pytest.importorskip("webencodings")

PAGE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
LIST = re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1]
PAIRS = [tuple(row.split(";")) for row in LIST.splitlines()[1:]]
FACES = sorted(["Old Maid", *(face for pair in PAIRS for face in pair)])
STEPS = re.findall(r"```console\n\$ \.venv/bin/python (\S+) (.*?)\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The page's list, as Excel saves "CSV UTF-8"."""
    (tmp_path / "words.csv").write_text(LIST, encoding="utf-8-sig", newline="\r\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def step(name):
    """A script's command line on the page, and what the page says that it prints."""
    [(script, options, shown)] = [each for each in STEPS if each[0].endswith(name)]
    return [ROOT / script, *shlex.split(options)], shown


def test_the_page_has_no_other_step():
    assert len(STEPS) == PAGE.count("```console") == 3


def test_paper(folder):
    command, shown = step("print_deck.py")
    assert run_python(*command) == shown
    page = (folder / "deck.html").read_text(encoding="utf-8")
    assert page.count("<svg") == len(FACES)
    assert [face for face in FACES if face not in page] == []
    assert "German" not in page


def test_the_terminal(folder):
    command, shown = step("terminal.py")
    command += ["--seed", 0]  # It deals the child a pair.
    text = run_python(*command)
    assert text.startswith(shown)
    save = folder / re.search(r"delete `(.+?\.json)`", PAGE)[1]
    assert sorted(card.code for card in records.load(save, Table).match.variant.deck.cards) == FACES

    numbers = {face: number for number, face in re.findall(r"^    \[(\d+)\] (.+)", text, re.M)}
    one, other = next(pair for pair in PAIRS if set(pair) <= numbers.keys())
    wrong = next(face for face in numbers if face != one and (one, face) not in PAIRS)
    typed = f"{numbers[one]} {numbers[wrong]}\n{numbers[one]} {numbers[other]}\n\n"
    assert run_python(*command, stdin=typed).count("are not a pair; try again") == 1
    history = records.load(save, Table).match.current.history
    laid = next(e for e in history if isinstance(e, PairsLaid) and e.player == "Player")
    assert [{card.code for card in pair} for pair in laid.pairs] == [{one, other}]

    text = run_python(*command, stdin="\n" * 5000)
    assert re.search("(wins?|share) the match", text.splitlines()[-1])


def test_the_browser(folder):
    aiohttp = pytest.importorskip("aiohttp")

    async def visit(link):
        async with aiohttp.ClientSession() as session:
            async with session.get(link) as response:
                assert (response.status, response.content_type) == (200, "text/html")
            async with session.ws_connect(link) as socket:
                return await socket.receive_json(timeout=60)

    command, shown = step("server.py")
    with subprocess.Popen(
        [sys.executable, *command, "--port", "0"],
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"},
    ) as server:
        try:
            text = "".join(server.stdout.readline() for _ in shown.splitlines())
            wanted = shown.replace(":8000/", ":.../")
            assert doctest.OutputChecker().check_output(wanted, text, doctest.ELLIPSIS), text
            screen = asyncio.run(visit(re.search("Ana: (.+)", text)[1]))
        finally:
            server.kill()
    assert (folder / "oldmaid-table").is_dir()
    view = wire.read_view(screen["view"])
    assert sorted(card.code for card in view.variant.deck.cards) == FACES
    assert (view.variant.manual_pairs, view.variant.face_up) == (True, True)
    assert view.hand
    assert {card.code for card in view.hand} <= screen["faces"].keys()
