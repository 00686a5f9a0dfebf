"""The speed and accuracy of odds from one seat: `nox -s bench_odds`. See docs/performance.md.

Any arguments choose sections by name. Times are CPU time. Each game stops at a draw that is chosen
in advance, as a share of its own length would favour short games.
"""

import itertools
import platform
import random
import resource
import statistics
import sys
import time
from unittest import mock

import oldmaid
from oldmaid import CLASSIC, POUILLEUX, VARIANTS, LimitError, StandardDeck, odds


def view_after(draws, players, variant, seed, viewer):
    game = oldmaid.deal(players, variant, seed=seed)
    for _ in range(draws):
        if not game.is_over():
            game.draw()
    return game.view(viewer)


def views(players, variants=VARIANTS):
    """Endless views of games in progress. A quarter are face up, and a fifth a spectator's."""
    rng = random.Random(players)
    for seed in itertools.count():
        variant = rng.choice(variants).replace(face_up=rng.random() < 0.25)
        viewer = None if rng.random() < 0.2 else f"Player {rng.randint(1, players)}"
        view = view_after(rng.randrange(10 * players), players, variant, seed, viewer)
        if not view.is_over():
            yield view


def report(title, values):
    median, worst = statistics.median(values), max(values)
    print(f"{title:48}{len(values):6}{median:10.3f}{worst:10.3f}", flush=True)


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


def accuracy():
    # Sample even where counting is quick, or the exact answers would be tested on themselves.
    target, errors = "oldmaid.odds._seat.answers.count_or_sample", []
    with mock.patch(target, lambda evidence, _, sampler: sampler(evidence)):
        for view in views(4):
            truth = odds.who_holds(view)
            if any(0 < chance < 1 for chance in truth.values()):
                chances = estimate(view)
                errors.append(max(abs(chances[name] - truth[name]) for name in truth))
            if len(errors) == 40:
                break
    report("worst seat's error in 1,000 samples, 4 players", errors)


def main():
    sections = {each.__name__: each for each in (exact, sampled, worlds, accuracy)}
    if unknown := set(sys.argv[1:]) - sections.keys():
        sys.exit(f"there is no section {min(unknown)!r}; choose from {', '.join(sections)}")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"{'seconds, or error':48}{'views':>6}{'median':>10}{'worst':>10}")
    for name in sys.argv[1:] or sections:
        sections[name]()


if __name__ == "__main__":
    main()
