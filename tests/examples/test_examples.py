"""The example scripts run, and show what they claim to."""

import re

import pytest

import oldmaid
from helpers import ROOT, load_example, run_python
from known_odds import CLASSIC_ODDS
from oldmaid import testing


def example(name, *args, **options):
    return run_python(ROOT / "examples" / name, *args, **options)


def percentages(text):
    return [int(number) for number in re.findall(r"(\d+)%", text)]


def test_step_through():
    text = example("step_through.py")
    assert "Ben draws from Ana" in text
    assert text.endswith(f"{oldmaid.play(oldmaid.deal(['Ana', 'Ben', 'Cem'], seed=7))}\n")


def test_variants_tour():
    text = example("variants_tour.py")
    assert all(f"{variant}: " in text for variant in oldmaid.VARIANTS)
    assert "wins as Black Peter" in text


def test_own_deck():
    text = example("own_deck.py")
    pairs = re.findall(r"draws (\S+) from \w+ and pairs it with ([\d×]+)", text)
    assert pairs
    for pair in pairs:
        question, answer = sorted(pair, key=len, reverse=True)
        assert int(question[0]) * 7 == int(answer)
    assert text.endswith("is the Puzzler, holding ?\n")


def test_own_bot_loses_its_edge_against_a_shuffler():
    against_lazy, against_shuffler = percentages(example("own_bot.py"))
    assert against_lazy <= 45
    assert 47 <= against_shuffler <= 53


@pytest.mark.no_cover
def test_own_bots_rule_and_deck_pass_the_checks():
    own_bot, own_rule = load_example("own_bot"), load_example("own_rule")
    testing.check_player(lambda seed: own_bot.Lazy())
    testing.check_player(lambda seed: own_bot.Watcher())
    testing.check_rule(own_rule.MostPairsWins(), own_rule.variant)
    sevens = load_example("own_deck").sevens
    testing.check_game(lambda seed: oldmaid.deal(2 + seed % 7, sevens, seed=seed))


def test_own_rule():
    text = example("own_rule.py")
    pairs = {name: int(count) for name, count in re.findall(r"(\w+) +(\d+) pairs", text)}
    winners = [name for name in pairs if pairs[name] == max(pairs.values())]
    assert f"Loaded again: {' and '.join(winners)} win" in text
    assert "Whoever lays down the most pairs wins" in text


def test_own_game():
    *log, result = example("own_game.py").splitlines()
    assert log[0].startswith("Ben draws")
    assert "is the Old Maid, holding Q" in result


def test_papaz_kacti():
    text = example("papaz_kacti.py")
    assert re.findall(r"deals to (\d)", text) == ["4", "3", "2"]
    assert text.endswith("wins the match\n")


def test_save_and_resume():
    saved, resumed, *review = example("save_and_resume.py").splitlines()
    assert saved.split()[1:] == resumed.split()[1:]
    assert review[-1].endswith("has no cards left")


def test_seat_odds(tmp_path):
    pytest.importorskip("matplotlib")
    text = example("seat_odds.py", tmp_path / "chart.png", "--games", 50_000)
    rows = [re.findall(r" ([\d.]+)%", line) for line in text.splitlines()]
    for row, (expected, _) in zip(rows, CLASSIC_ODDS.values(), strict=True):
        assert list(map(float, row)) == pytest.approx(expected, abs=1)
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_q_learning():
    pytest.importorskip("pettingzoo")
    untrained, *_, trained = percentages(example("q_learning.py"))
    assert (untrained, trained) == (pytest.approx(50, abs=8), pytest.approx(100, abs=5))


def test_who_has_the_queen(tmp_path):
    pytest.importorskip("matplotlib")
    *_, last = lines = example("who_has_the_queen.py", tmp_path / "chart.png").splitlines()
    assert sorted(percentages(last)) == [0, 0, 0, 100]
    for line in lines:
        assert percentages(line)[0] == 100 * ("Ana" in line)
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_single_agent():
    pytest.importorskip("pettingzoo")
    assert percentages(example("single_agent.py")) == [pytest.approx(67, abs=12)]


def test_shuffle_time():
    alone, at_a_table = example("shuffle_time.py").split("\n\n")
    assert " calls for the die. " in alone
    assert not set(alone.split("holding")[0]) & set("♣♦♥♠")
    assert "; you now have " in at_a_table
    assert "now has" not in at_a_table


def test_each_player_calls_for_the_die_once():
    shuffle_time, called = load_example("shuffle_time").shuffle_time, set()
    game = oldmaid.Round.from_hands({"Ana": "2C QS", "Ben": "", "Cem": "3C", "Dee": "2D 3D"})
    shuffle_time(game, "Ana", called, 3)
    assert game.history[-1].to == {"Ana": "Cem", "Cem": "Dee", "Dee": "Ana"}
    for caller in ("Ana", "Ben"):
        with pytest.raises(ValueError, match="cannot call"):
            shuffle_time(game, caller, called, 1)
    with pytest.raises(ValueError, match="cannot call"):
        shuffle_time(game, oldmaid.play(game).holder, set(), 1)
