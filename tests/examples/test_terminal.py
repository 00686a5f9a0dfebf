"""The terminal table, through its prompts."""

import os
import signal
import subprocess
import sys

import pytest

from helpers import ROOT, run_python
from oldmaid import VARIANTS, Match, records

SCRIPT = ROOT / "examples" / "terminal.py"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "match.json"


def terminal(save, typed, *options):
    return run_python(SCRIPT, "--save", save, "--name", "Ana", "--seed", 1, *options, stdin=typed)


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_a_whole_match(save, variant):
    text = terminal(save, "\n" * 5000, "--variant", variant.name)
    assert text.count("=== Round") == (2 if variant.elimination else 3)
    assert text.endswith("the match\n")
    assert not save.exists()


def test_a_seed_repeats_the_match(save):
    assert terminal(save, "\n" * 5000) == terminal(save, "\n" * 5000)


def test_typos_are_asked_again_and_the_end_of_input_saves(save):
    start = Match(["Ana", "Bea"], seed=1).next_round()
    mine, hers = (start.hand(name)[0] for name in start.players)
    typed = ["queen", hers.code, f" {mine.code.lower()} ", "0", "99", "two", "²", "2"]
    text = terminal(save, "\n".join(typed) + "\n", "--bots", 1)
    assert (text.count("Type one of your cards:"), text.count("Type a number from 1 to")) == (2, 4)
    assert "Bluffing Bea is dealt 26 cards\n" in text
    assert text.endswith("Run the same command to carry on.\n")
    offer, _, _, draw = records.load(save, Match).current.history[4:]
    assert (offer.raised, draw.drawer, draw.position) == (mine, "Ana", 1)
    assert f"  {draw.describe()}\n" in text


def test_resuming_carries_on_from_the_same_prompt(save):
    first = terminal(save, "\n")
    record = save.read_bytes()
    second = terminal(save, "")
    assert second.startswith("Resuming")
    assert (second.splitlines()[-8:], save.read_bytes()) == (first.splitlines()[-8:], record)
    assert terminal(save, "\n" * 5000).endswith("the match\n")


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_saves(save):
    with subprocess.Popen(
        [sys.executable, SCRIPT, "--save", save, "--seed", "1"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        seen = b""
        while b"Enter for" not in seen and (more := process.stdout.read1()):
            seen += more
        process.send_signal(signal.SIGINT)
        assert b"Saved in" in process.communicate(timeout=60)[0]
    assert process.returncode == 0
    assert not records.load(save, Match).is_over()


def test_a_bad_option_or_file_is_explained_and_the_file_is_kept(save):
    with pytest.raises(AssertionError, match=r"^Sorry: there is no variant named 'snap'"):
        terminal(save, "", "--variant", "snap")
    save.write_text("my notes")
    with pytest.raises(AssertionError, match=r"^Sorry: .*match\.json: line 1"):
        terminal(save, "")
    assert save.read_text() == "my notes"
