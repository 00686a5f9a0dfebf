"""The speed, memory and accuracy of odds from one seat. The figures are in docs/odds.md.

Run it as `python tests/benchmarks/bench_odds.py`. Any arguments choose sections by name. Times are
CPU time. Each game stops at a draw that is chosen in advance, as a share of its own length would
favour short games.
"""

import itertools
import multiprocessing
import platform
import random
import resource
import statistics
import sys
import time
from collections import Counter, defaultdict
from unittest import mock

import oldmaid
from oldmaid import BABANUKI, CLASSIC, JIJINUKI, POUILLEUX, VARIANTS, LimitError, StandardDeck, odds


def game_after(draws, players, variant, seed):
    game = oldmaid.deal(players, variant, seed=seed)
    for _ in range(draws):
        if not game.is_over():
            game.draw()
    return game


def games_in_progress(players, draws, variants=VARIANTS):
    """Endless games in progress, each with a view. A quarter are face up, and a fifth watched."""
    rng = random.Random(players)
    for seed in itertools.count():
        variant = rng.choice(variants).replace(face_up=rng.random() < 0.25)
        game = game_after(rng.choice(draws), players, variant, seed)
        viewer = None if rng.random() < 0.2 else rng.choice(game.players)
        if not game.is_over():
            yield game, game.view(viewer)


def views(count, *args):
    return [view for _, view in itertools.islice(games_in_progress(*args), count)]


def seconds(call, *args, **options):
    began = time.process_time()
    call(*args, **options)
    return time.process_time() - began


def seconds_and_megabytes(call, view):
    """Measured in a new process, whose peak includes the interpreter and this benchmark."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(_measure, (call, view))


def _measure(call, view):
    spent = seconds(call, view)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return spent, peak / (1e6 if sys.platform == "darwin" else 1e3)


def spread(values, digits=2):
    values = sorted(values)
    marks = statistics.median(values), values[len(values) * 19 // 20], values[-1]
    median, most, worst = (f"{value:.{digits}f}" for value in marks)
    return f"median {median}, 19 in 20 within {most}, worst {worst} (of {len(values)})"


def never_counting(module):
    """Sample even where counting is quick, or the exact answers would be tested on themselves."""
    target = "oldmaid.odds._seat.answers.count_or_sample"
    return mock.patch(target, lambda evidence, count, sample: sample(evidence))


def first_world(view):
    next(odds.worlds(view, seed=1))


def is_in_doubt(chances):
    return any(0 < chance < 1 for chance in chances.values())


def worlds():
    tables = [views(20, players, range(20 * players)) for players in range(2, 9)]
    hardest_to_count = game_after(50, 4, POUILLEUX, 15121).view("Player 3")
    sample = [hardest_to_count, *itertools.chain(*tables)]
    times, peaks = zip(*(seconds_and_megabytes(first_world, view) for view in sample), strict=True)
    print(f"first world, two to eight players, seconds: {spread(times)}; {max(peaks):.0f} MB")
    later = [odds.worlds(view, seed=1) for view in tables[4][:8]]
    times = [seconds(list, itertools.islice(each, 60)) / 60 * 1000 for each in later]
    print(f"each of 60 worlds, six players, ms: {spread(times, 0)}")


def exact():
    for players in (3, 4):
        firsts, agains = [], []
        for seed in range(60):
            game, name = game_after(seed % (8 * players), players, CLASSIC, seed), "Player 1"
            firsts.append(1000 * seconds(odds.who_holds, game.view(name)))
            if not game.is_over():
                game.draw()
            agains.append(1000 * seconds(odds.who_holds, game.view(name)))
        print(f"exact, Classic for {players}, ms: {spread(firsts, 0)}")
        print(f"  again after one more draw: {spread(agains, 0)}")


def worst():
    samples = {
        "late views of Pouilleux": views(60, 4, range(30, 70), [POUILLEUX]),
        "Pouilleux, seed 15121": [game_after(50, 4, POUILLEUX, 15121).view("Player 3")],
        "spectators of face-up pairs": [
            game_after(30, 4, variant.replace(face_up=True), seed).view()
            for variant in (CLASSIC, JIJINUKI, POUILLEUX)
            for seed in range(4)
        ],
    }
    for title, sample in samples.items():
        measured = [seconds_and_megabytes(odds.who_holds, view) for view in sample]
        times, peaks = zip(*measured, strict=True)
        print(f"exact for four, {title}, seconds: {spread(times, 1)}; {max(peaks):.0f} MB")


def speed():
    for players in (6, 8):
        sample = views(40, players, range(10 * players))
        times = [seconds(odds.who_holds, view, samples=1000, seed=1) for view in sample]
        print(f"1,000 samples, {players} players, seconds: {spread(times)}")


def crowds():
    calls = {
        "1,000 samples": lambda view: odds.who_holds(view, samples=1000, seed=1),
        "100 games": lambda view: odds.simulate(view, games=100, seed=1),
    }
    for packs, (title, call) in itertools.product((1, 2, 3), calls.items()):
        variant = CLASSIC.replace(deck=StandardDeck(packs=packs, without="QC"), max_players=20)
        times = []
        for draws in (20, 60, 100, 150, 200, 300):
            view = game_after(draws, 20, variant, seed=draws).view("Player 1")
            try:
                times.append("over" if view.is_over() else f"{seconds(call, view):.1f}")
            except LimitError:
                times.append("refused")
        print(f"{title}, 20 players, packs={packs}, seconds: {', '.join(times)}")


def accuracy():
    errors = []
    for _, view in games_in_progress(4, range(36)):
        if is_in_doubt(truth := odds.who_holds(view)):
            with never_counting("holders"):
                estimate = odds.who_holds(view, samples=1000, seed=len(errors))
            errors.append(max(abs(estimate[name] - truth[name]) for name in truth))
        if len(errors) == 100:
            break
    print(f"1,000 samples, four players, worst seat's error: {spread(errors, 3)}")


def calibration():
    for players in (6, 8):
        bins = defaultdict(list)
        for game, view in itertools.islice(games_in_progress(players, range(10 * players)), 200):
            key = view.variant.deck.pair_key
            kinds = Counter(key(card) for name in game.players for card in game.hand(name))
            for name, chance in odds.who_holds(view, samples=100, seed=1).items():
                holds = any(kinds[key(card)] % 2 for card in game.hand(name))
                bins[int(chance * 4) if 0 < chance < 1 else 4].append((chance, holds))
        wrong = sum(chance != holds for chance, holds in bins.pop(4))
        print(f"100 samples, {players} players: certain and wrong {wrong} times")
        for _, rows in sorted(bins.items()):
            said, held = map(statistics.fmean, zip(*rows, strict=True))
            print(f"  said {said:.3f}, held {held:.3f} (of {len(rows)})")


def margin():
    covered = []
    late = (view for _, view in games_in_progress(4, range(16, 36), [CLASSIC, BABANUKI, JIJINUKI]))
    doubtful = (view for view in late if is_in_doubt(odds.who_holds(view)))
    for seed, view in enumerate(itertools.islice(doubtful, 60)):
        truth = odds.exact(view).loses
        with never_counting("worlds"):
            result = odds.simulate(view, games=200, seed=seed)
        in_play = [name for name in truth if 0 < truth[name] < 1]
        covered += [abs(result.loses[name] - truth[name]) <= result.margin for name in in_play]
    print(f"200 games from a view: the margin held for {sum(covered)} of {len(covered)} chances")


def main():
    # Those that measure memory come first, while this process is still small.
    in_order = worlds, worst, exact, speed, crowds, accuracy, calibration, margin
    sections = {each.__name__: each for each in in_order}
    if unknown := set(sys.argv[1:]) - sections.keys():
        sys.exit(f"there is no section {min(unknown)!r}; choose from {', '.join(sections)}")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name in sys.argv[1:] or sections:
        sections[name]()
        sys.stdout.flush()


if __name__ == "__main__":
    main()
