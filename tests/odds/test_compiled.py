"""The compiled loop plays the very games that `Round` plays, also when Numba is not at its best."""

import shutil
import sys
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import NAMES, ROOT, ListDeck, cards, draws, finished, run_python
from oldmaid import CLASSIC, VARIANTS, StandardDeck, TurnOrder, TwinDeck, Variant, deal, odds
from oldmaid.odds._simulation import jobs
from strategies import custom_variants, small_seeds, tables

pytest.importorskip("numba")

TWO_ODD_CARDS = [
    Variant("Lone queen", StandardDeck(lone="QS"), odd_count=2),
    Variant("Joker and secret", StandardDeck(jokers=1), secret_card=True, odd_count=2),
    # Most shuffles of this deck end in a card of the odd kind, and must be made again.
    Variant(
        "Mostly odd",
        ListDeck(cards("QC QC QD QD QH QH QS"), cards("2C 2D")),
        secret_card=True,
        odd_count=2,
    ),
    Variant("Widest", TwinDeck(map(str, range(63))), secret_card=True, odd_count=2),
]


def assert_same_games(*arguments, **options):
    def answers():
        columns = odds.results(*arguments, **options)
        rows = list(zip(*(column.tolist() for column in columns.values()), strict=True))
        return rows, odds.simulate(*arguments, **options)

    with mock.patch.object(jobs, "_can_compile", return_value=False):
        from_round = answers()
    no_round = mock.patch.object(jobs, "deal", side_effect=AssertionError("not compiled"))
    with mock.patch.object(jobs, "_SMALL_JOB", 0), no_round:
        assert answers() == from_round


@pytest.mark.parametrize("choose_offerer", [False, True])
@pytest.mark.parametrize("order", TurnOrder)
@pytest.mark.parametrize("variant", [*VARIANTS, *TWO_ODD_CARDS], ids=str)
@pytest.mark.no_cover
def test_every_table(variant, order, choose_offerer):
    variant = variant.replace(turn_order=order, choose_offerer=choose_offerer)
    for count in range(2, 9):
        assert_same_games(count, variant, games=4, seed=count)


@given(tables, custom_variants(), small_seeds, st.data())
def test_any_deck_with_any_options(names, variant, seed, data):
    without_sides = SimpleNamespace(cards=variant.deck.cards, pair_key=variant.deck.pair_key)
    variant = variant.replace(deck=without_sides, house_rules=[])
    first = data.draw(st.none() | st.sampled_from(names))
    assert_same_games(names, variant, games=8, seed=seed, first=first)


def test_a_game_too_far_into_a_simulation_to_wait_for():
    from oldmaid.odds._simulation.compiled import play_blind

    game = finished(deal(NAMES[:4], seed=odds.game_seed(1, 2**62)))
    holds = [name == game.outcome().holder for name in game.players]
    assert play_blind(CLASSIC, 4, 1, range(2**62, 2**62 + 1), None) == (len(draws(game)), holds)


CODE = "from oldmaid import odds; print(odds.simulate(5, games=5000, seed=1))"


@pytest.fixture(scope="module")
def usual():
    return f"{odds.simulate(5, games=5000, seed=1)}\n"


def loads_from_the_cache(usual, folder, **environment):
    """Check the answer in a new process, and give what Numba's own log says of its cache."""
    output = run_python(
        "-c", CODE, NUMBA_CACHE_DIR=str(folder), NUMBA_DEBUG_CACHE="1", **environment
    )
    assert output.endswith(usual)
    return "data loaded from" in output


def test_on_a_plain_processor_it_is_the_same_and_compiles_once(usual, tmp_path):
    assert not loads_from_the_cache(usual, tmp_path, NUMBA_CPU_NAME="generic")
    assert loads_from_the_cache(usual, tmp_path, NUMBA_CPU_NAME="generic")


def test_with_the_jit_turned_off(usual):
    assert run_python("-c", CODE, NUMBA_DISABLE_JIT="1") == usual


@pytest.mark.slow
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_passed_over_and_then_mended(usual, tmp_path, pattern):
    loads_from_the_cache(usual, tmp_path)
    [path] = tmp_path.rglob(pattern)
    path.write_bytes(path.read_bytes()[:40])
    assert [loads_from_the_cache(usual, tmp_path) for _ in range(3)] == [False, False, True]


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of files")
def test_a_full_cache(usual, tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); "
    assert run_python("-B", "-c", full + CODE, NUMBA_CACHE_DIR=str(tmp_path)) == usual


def test_from_a_zip(usual, tmp_path):
    archive = shutil.make_archive(tmp_path / "library", "zip", ROOT / "src")
    code = f"{CODE}; import oldmaid.languages as l; l.Narrator('de'); assert '.zip' in l.__file__"
    assert run_python("-c", code, PYTHONPATH=archive, XDG_CACHE_HOME=str(tmp_path)) == usual
