"""The speed and accuracy of odds from one seat: `nox -s bench_odds`. See docs/performance.md.

The first argument is a folder that holds the last release as the package `released`. Any others
choose sections by name. Times are CPU time. Each game stops at a draw that is chosen in advance, as
a share of its own length would favour short games.

`late_views.jsonl` has 40 views for each table of five to eight, after 5 to 11 draws for each
player, that leave some doubt and are not quick to count. A row is the variant, whether pairs are
face up, the players, the seed, the draws, the viewer, and each seat's chance of holding the odd
kind. Those are from a separate C++ port of the walk, run to a standard error of 0.003.
"""

import importlib
import itertools
import json
import platform
import random
import resource
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import oldmaid
from oldmaid import CLASSIC, POUILLEUX, VARIANTS, LimitError, StandardDeck, odds

HERE = Path(__file__).parent
sys.path[:0] = [sys.argv[1], str(HERE.parent)]
released, known = map(importlib.import_module, ["released", "known_odds"])
importlib.import_module("released.odds")

SLOW = [
    (name, False, players, seed, draws, f"Player {viewer}", holds)
    for name, players, seed, draws, viewer, holds in known.SLOW_TO_SAMPLE
]
LATE = list(map(json.loads, (HERE / "late_views.jsonl").read_text("utf-8").splitlines()))
missed = []


def view_after(draws, players, variant, seed, viewer, library=oldmaid):
    game = library.deal(players, variant, seed=seed)
    for _ in range(draws):
        if not game.is_over():
            game.draw()
    return game.view(viewer)


def view_of(row, library=oldmaid):
    name, face_up, players, seed, draws, viewer, _ = row
    variant = library.Variant.named(name).replace(face_up=face_up)
    return view_after(draws, players, variant, seed, viewer, library)


def views(players, variants=VARIANTS):
    """Endless views of games in progress. A quarter are face up, and a fifth a spectator's."""
    rng = random.Random(players)
    for seed in itertools.count():
        variant = rng.choice(variants).replace(face_up=rng.random() < 0.25)
        viewer = None if rng.random() < 0.2 else f"Player {rng.randint(1, players)}"
        view = view_after(rng.randrange(10 * players), players, variant, seed, viewer)
        if not view.is_over():
            yield view


def percentile_95(values):
    return sorted(values)[(len(values) * 95 - 1) // 100]


def report(title, values):
    figures = statistics.median(values), percentile_95(values), max(values)
    print(f"{title:52}{len(values):6}", *(f"{each:9.3f}" for each in figures), flush=True)


def target(title, value, most):
    print(f"  {title}: {value:.3f}, {'within' if value <= most else 'OVER'} {most}", flush=True)
    if value > most:
        missed.append(title)


def report_seconds(title, call, count, sample):
    """A view that is refused counts with the time that it took to refuse."""
    times, refused = [], 0
    for view in itertools.islice(sample, count):
        began = time.process_time()
        try:
            call(view)
        except LimitError:
            refused += 1
        times.append(time.process_time() - began)
    report(f"{title} ({refused} refused)" if refused else title, times)


def estimate(view):
    return odds.who_holds(view, samples=1000, seed=1)


def exact():
    for players in (3, 4):
        report_seconds(f"exact, {players} players", odds.who_holds, 40, views(players))
    hardest_known = view_after(50, 4, POUILLEUX, 15121, "Player 3")
    report_seconds("exact, the hardest known view of four", odds.who_holds, 1, [hardest_known])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory so far: {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB")


def sampled():
    for players in (4, 8):
        report_seconds(f"1,000 samples, {players} players", estimate, 20, views(players))
    for packs in (1, 3):
        variant = CLASSIC.replace(deck=StandardDeck(packs=packs, without="QC"), max_players=20)
        title = f"1,000 samples, 20 players, packs={packs}"
        report_seconds(title, estimate, 8, views(20, [variant]))


def worlds():
    def first_worlds(count):
        return lambda view: list(itertools.islice(odds.worlds(view, seed=1), count))

    report_seconds("the first world, 6 players", first_worlds(1), 20, views(6))
    report_seconds("100 worlds, 6 players", first_worlds(100), 10, views(6))


def worst_error(chances, truth):
    return max(abs(one - other) for one, other in zip(chances, truth, strict=True))


def measure(row, samples, seed, library=oldmaid):
    """The worst seat's error in one estimate, and the seconds that it took."""
    view, began = view_of(row, library), time.process_time()
    chances = library.odds.who_holds(view, samples=samples, seed=seed)
    return worst_error(chances.values(), row[-1]), time.process_time() - began


def report_estimates(title, measures):
    errors, seconds = zip(*measures, strict=True)
    report(f"{title}: worst seat's error", errors)
    report(f"{title}: seconds", seconds)
    return errors, seconds


def side_by_side(title, rows, seeds):
    """Our errors and seconds with 1,000 samples, and the last release's seconds."""
    pairs = [
        [measure(row, 1000, seed, library) for library in (oldmaid, released)]
        for row in rows
        for seed in seeds
    ]
    ours, theirs = zip(*pairs, strict=True)
    return *report_estimates(title, ours), report_estimates("  the last release", theirs)[1]


def late():
    errors, seconds, released_seconds = side_by_side("late views, 1,000 samples", LATE, [1])
    target("the error on 95% of late views", percentile_95(errors), 0.03)
    ratio = statistics.median(seconds) / statistics.median(released_seconds)
    target("the median time, against the last release", ratio, 1.25)


def slow():
    errors, *_ = side_by_side("slow views, 1,000 samples", SLOW, [1, 2])
    target("the worst error on a slow view", max(errors), 0.06)


def hint():
    """With as many samples as the hint of examples/terminal.py asks for."""
    report_estimates("late views, 64 samples", [measure(row, 64, 1) for row in LATE[::4]])
    measures = [measure(row, 64, seed) for row in SLOW for seed in range(5)]
    report_estimates("slow views, 64 samples", measures)


def holders(game):
    """For each seat, whether it holds the odd kind."""
    hands = [set(map(game.variant.deck.pair_key, game.hand(name))) for name in game.players]
    kinds = Counter(kind for hand in hands for kind in hand)
    return [any(kinds[kind] % 2 for kind in hand) for hand in hands]


def shares():
    """Each seat's share of 2,000 worlds of each slow view. Runs of 20 give the standard error."""
    errors, scores = [], []
    for row in SLOW:
        held = map(holders, odds.worlds(view_of(row), seed=1))
        runs = [
            list(map(statistics.fmean, zip(*itertools.islice(held, 20), strict=True)))
            for _ in range(100)
        ]
        for seat, truth in zip(zip(*runs, strict=True), row[-1], strict=True):
            if 0 < truth < 1:
                errors.append(abs(statistics.fmean(seat) - truth))
                scores.append(errors[-1] / statistics.stdev(seat) * len(runs) ** 0.5)
    report("slow views, 2,000 worlds: each seat's error", errors)
    target("the worst of those, in standard errors", max(scores), 3.5)


def margin():
    """How often a chance from `simulate` is further from the truth than its margin."""
    misses = []
    for row, truth in zip(SLOW, known.LOSES_FROM_SLOW_TO_SAMPLE, strict=True):
        for seed in range(20):
            result = odds.simulate(view_of(row), games=100, seed=seed)
            misses.append(worst_error(result.loses.values(), truth) > result.margin)
    target(f"of {len(misses)} simulations, the share with a miss", statistics.fmean(misses), 0.08)


def main():
    every = exact, sampled, worlds, late, slow, hint, shares, margin
    sections, chosen = {each.__name__: each for each in every}, sys.argv[2:]
    if unknown := set(chosen) - sections.keys():
        sys.exit(f"there is no section {min(unknown)!r}; choose from {', '.join(sections)}")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"{'seconds, or error':52}{'count':>6}{'median':>10}{'95%':>10}{'worst':>10}")
    for name in chosen or sections:
        sections[name]()
    if missed:
        sys.exit(f"missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
