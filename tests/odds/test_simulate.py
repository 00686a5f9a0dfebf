import importlib.util
import multiprocessing
import os
import signal
import subprocess
import sys
import tracemalloc
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from helpers import NAMES, Stubborn, draws, finished, run_python, table
from known_odds import CLASSIC_ODDS
from oldmaid import (
    CLASSIC,
    REVERSE,
    AsyncPlayer,
    Match,
    MissingExtraError,
    Player,
    SetupError,
    TwinDeck,
    Variant,
    deal,
    odds,
)
from oldmaid.bots import Baiter, Blind, Gullible, Learner, Wary
from oldmaid.odds._seat import answers
from oldmaid.odds._simulation import jobs

needs_numba = pytest.mark.skipif(not importlib.util.find_spec("numba"), reason="needs the extra")


def by_hand(count, variant, seed, games):
    """The losses and the mean draws, from stepping through each round."""
    rounds = [finished(deal(count, variant, seed=odds.game_seed(seed, n))) for n in range(games)]
    losers = [name for game in rounds for name in game.outcome().losers]
    loses = {name: losers.count(name) / games for name in rounds[0].players}
    return loses, sum(len(draws(game)) for game in rounds) / games


@pytest.mark.parametrize("kinds", [64, 65])
@pytest.mark.parametrize("holder_wins", [False, True])
def test_decks_at_and_past_the_loops_limit(kinds, holder_wins, monkeypatch):
    monkeypatch.setattr(jobs, "_SMALL_JOB", 0)
    variant = Variant("Wide", TwinDeck(map(str, range(kinds - 1))), holder_wins=holder_wins)
    result = odds.simulate(3, variant, games=20, seed=1)
    assert (result.loses, result.mean_draws) == by_hand(3, variant, 1, 20)


@pytest.mark.parametrize("variant", [CLASSIC, REVERSE], ids=str)
def test_every_route_gives_the_same_answer(variant, monkeypatch):
    monkeypatch.setattr(jobs, "_SMALL_JOB", 0)
    result = odds.simulate(3, variant, games=400, seed=5)
    assert (result.loses, result.mean_draws) == by_hand(3, variant, 5, 400)
    assert odds.simulate(3, variant, games=400, seed=5, bots={"Player 2": Blind}) == result
    monkeypatch.setitem(sys.modules, jobs._COMPILED, None)
    assert odds.simulate(3, variant, games=400, seed=5) == result


@needs_numba
@pytest.mark.parametrize("count", range(2, 9))
def test_the_known_odds(count):
    result = odds.simulate(count, games=500_000, seed=1)
    percents, mean_draws = CLASSIC_ODDS[count]
    expected = pytest.approx([percent / 100 for percent in percents], abs=2 * result.margin)
    assert list(result.loses.values()) == expected
    assert result.mean_draws == pytest.approx(mean_draws, rel=0.003)


def test_the_margin_is_that_of_a_95_percent_wilson_interval():
    results = (odds.simulate(2, games=100, seed=seed) for seed in range(99))
    even = next(result for result in results if result.loses["Player 1"] == 0.5)
    assert even.margin == pytest.approx(0.5 - 0.4038, abs=1e-4)
    assert str(odds.simulate(2, games=1, seed=1)).endswith("draws on average; margin ±79.35%")


def test_a_small_job_does_not_load_numba():
    code = "import sys, oldmaid.odds as o; o.simulate(4, games=500); print('numba' in sys.modules)"
    assert run_python("-c", code) == "False\n"


def assert_splits_alike(executor):
    blind = {"games": 200_000 if importlib.util.find_spec("numba") else 700, "seed": 1}
    baited = {"games": 150, "seed": 1, "bots": {"Ana": Baiter, "Ben": Gullible}}
    learning = {"games": 130, "seed": 1, "bots": {"Ana": Baiter, "Ben": Learner}}
    for options in (blind, baited, learning):
        alone = odds.simulate(NAMES[:3], **options)
        assert odds.simulate(NAMES[:3], executor=executor, **options) == alone


def test_threads(monkeypatch):
    monkeypatch.setattr(jobs, "_MAX_PENDING", 2)
    with ThreadPoolExecutor(3) as executor:
        assert_splits_alike(executor)


def test_processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        assert_splits_alike(executor)
        for start in (game := deal(3, seed=1), game.view("Player 1"), deal(6, seed=1).view()):
            alone = odds.simulate(start, games=70, seed=1)
            assert odds.simulate(start, games=70, seed=1, executor=executor) == alone


@pytest.mark.filterwarnings("ignore")
def test_dask():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert_splits_alike(client.get_executor())
        with distributed.get_task_stream(client) as stream:
            for _ in range(2):
                odds.simulate(2, games=5, seed=1, executor=client.get_executor())
        assert len({task["key"] for task in stream.data}) == 2


@pytest.mark.slow
def test_a_bot_can_finish_the_largest_game():
    largest = Variant("Big", TwinDeck([f"w{i}" for i in range(255)]), max_players=20)
    result = odds.simulate(20, largest, games=1, seed=1, bots={"Player 1": Baiter})
    assert result.mean_draws > 10_000


def test_a_bot_that_learns_is_measured_as_one():
    result = odds.simulate(NAMES[:2], games=500, seed=1, bots={"Ana": Learner, "Ben": Baiter})
    assert result.loses["Ana"] == pytest.approx(0.24, abs=0.05)  # New in each game, it loses 0.65.


def with_own_method():
    bot = Blind(1)
    bot.round_over = lambda view: None
    return bot


@pytest.mark.parametrize(
    ("make", "is_kept"),
    [
        (Learner, True),
        (type("Heir", (Learner,), {}), True),
        (with_own_method, True),
        (Baiter, False),
        (type("Plain", (Player,), {}), False),
        (type("Plain", (AsyncPlayer,), {}), False),
    ],
)
def test_only_a_bot_with_its_own_round_over_is_kept(make, is_kept, monkeypatch):
    monkeypatch.setattr(jobs, "_LEARNING_RUN", 4)
    made = []
    bots = {
        "Ana": lambda seed: made.append("Ana") or make(),
        "Ben": lambda seed: made.append("Ben") or Blind(seed),
    }
    odds.simulate(NAMES[:2], games=9, seed=1, bots=bots)
    # Each is also made once, to be looked at.
    assert (made.count("Ana") - 1, made.count("Ben") - 1) == (3 if is_kept else 9, 9)


class Habitual(Player):
    """Its seed decides for good whether it takes the raised card or avoids it."""

    def __init__(self, seed):
        self.draw = (Gullible if seed % 2 else Wary)(seed).draw

    def round_over(self, view):
        pass


def test_the_margin_allows_for_runs_that_differ():
    start = table("QS 7H", "7D")  # Ben loses most games of a run, or none.
    result = odds.simulate(start, games=1000, seed=1, bots={"Ana": Baiter, "Ben": Habitual})
    assert 0.2 < result.margin < 0.4  # For independent games it would be 0.03.


def test_a_bot_that_learns_from_a_view_splits_alike(monkeypatch):
    assert jobs._LEARNING_RUN % answers._Walked.run_length == 0
    monkeypatch.setattr(jobs, "_LEARNING_RUN", 40)
    view, bots = deal(NAMES[:5], seed=1).view(), {"Ana": Baiter, "Ben": Learner}
    expected = odds.simulate(view, games=50, seed=1, bots=bots)
    monkeypatch.setattr(jobs, "_BOTS_CHUNK", 7 * 51)
    assert odds.simulate(view, games=50, seed=1, bots=bots) == expected


def test_the_size_of_a_chunk_makes_no_difference(monkeypatch):
    expected = odds.simulate(3, games=100, seed=1)
    monkeypatch.setattr(jobs, "_COMPILED_CHUNK", 7 * 51)
    monkeypatch.setattr(jobs, "_BLIND_CHUNK", 7 * 51)
    assert odds.simulate(3, games=100, seed=1) == expected


def test_work_in_flight_is_bounded_and_is_cancelled_on_an_interrupt():
    class Interrupted(Future):
        def result(self):
            raise KeyboardInterrupt

    class Executor(list):
        def submit(self, *args):
            self.append(Interrupted())
            return self[-1]

    executor = Executor()
    with pytest.raises(KeyboardInterrupt):
        odds.simulate(4, games=10**15, executor=executor)
    assert len(executor) == 512
    assert all(future.cancelled() for future in executor[1:])


@needs_numba
def test_memory_does_not_grow_with_the_games():
    odds.simulate(2, games=100_000)
    tracemalloc.start()
    odds.simulate(2, games=3_000_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000


@needs_numba
@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("executor", ["None", "ThreadPoolExecutor(2)"])
def test_ctrl_c_stops_a_run_that_would_take_days(executor):
    code = f"""
import signal
from concurrent.futures import ThreadPoolExecutor
from oldmaid import odds
signal.signal(signal.SIGINT, signal.default_int_handler)
odds.simulate(4, games=10_000)
odds.simulate(4, games=10**12, executor={executor}, progress=True)
"""
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE) as process:
        try:
            seen = b""
            while seen.count(b"games/s") < 2 and (more := process.stderr.read1()):
                seen += more
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[1].endswith(b"KeyboardInterrupt\n")
        finally:
            process.kill()


def test_the_progress_bar(capsys, monkeypatch):
    if importlib.util.find_spec("tqdm"):
        odds.simulate(2, games=300, progress=True)
        assert "300/300" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "tqdm", None)
    with pytest.raises(MissingExtraError, match=r"pip install 'oldmaid\[odds\]'"):
        odds.simulate(2, games=1, progress=True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games must be a whole number from 1 to"),
        ({"games": 1e6}, "games must be a whole number"),
        ({"seed": -1}, "the seed"),
        ({"bots": [Baiter]}, "bots must map names to factories"),
        ({"bots": {"Zed": Baiter}}, "'Zed' is not in this game"),
        ({"bots": {"Ana": Baiter()}}, "Ana's bot must be a factory that takes a seed"),
        ({"bots": {"Ben": Stubborn}}, r"Ben's bot must be .* lambda seed: MyBot\(\)"),
        ({"bots": {"Ana": int}}, r"Ana's player, \d+, has no offer"),
        ({"executor": 4}, "must be a concurrent.futures.Executor, not 4"),
        ({"progress": "yes"}, "progress must be a bool"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(SetupError, match=cause):
        odds.simulate(NAMES[:2], **{"games": 1} | options)


@pytest.mark.parametrize(
    ("start", "cause"), [(Match(3), "a Match; .* in a loop"), (CLASSIC, "Variant"), (None, "None")]
)
def test_what_the_first_argument_may_be(start, cause):
    for call in (odds.exact, lambda start: odds.simulate(start, games=1)):
        with pytest.raises(SetupError, match=f"their names, a Round or a View, not {cause}"):
            call(start)
