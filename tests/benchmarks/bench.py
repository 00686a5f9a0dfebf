"""Speed, as ratios from one run: `nox -s bench`. The method is in docs/performance.md.

The first argument is a folder that holds the last release as the package `released`. Any others
choose the rows whose titles hold those words.
"""

import gc
import importlib
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from itertools import islice

import pyspiel
import rlcard
from pettingzoo.classic.rlcard_envs import leduc_holdem
from rlcard.agents import RandomAgent

import oldmaid
from oldmaid import bots, house_rules, odds, pettingzoo, records

sys.path.insert(0, sys.argv[1])
released = importlib.import_module("released")

NAMES = ["Ana", "Ben", "Cem", "Dee"]
REPEATS = 101
PEERS = ("open_spiel", "rlcard", "pettingzoo", "numba")
GO_FISH = pyspiel.load_game("go_fish", {"players": 4})
UNO = rlcard.make("uno", config={"seed": 1})
CHOICE = {"choose_offerer": True}
TWO_ODD_CARDS = {"deck": oldmaid.StandardDeck(lone="QS"), "odd_count": 2}
FAMILY_RULES = {"a choice": CHOICE, "two odd cards": TWO_ODD_CARDS, "both": CHOICE | TWO_ODD_CARDS}
chance = random.Random(1).random

# Each piece of work returns how many things it did.


def our_steps(games=100, library=oldmaid, is_seeded=True, **options):
    decisions = 0
    variant = library.CLASSIC.replace(**options) if options else library.CLASSIC
    for _ in range(games):
        seed = int(chance() * 2**53) if is_seeded else None
        game = library.deal(NAMES, variant, seed=seed)
        while not game.is_over():
            game.draw(int(chance() * game.turn().size))
            decisions += 1
    return decisions


def our_steps_with_views(games=50):
    decisions = 0
    for _ in range(games):
        game = oldmaid.deal(NAMES, seed=int(chance() * 2**53))
        while not game.is_over():
            view = game.view(game.turn().drawer)
            game.draw(int(chance() * view.turn().size))
            decisions += 1
    return decisions


def module(library, name):
    return importlib.import_module(f"{library.__name__}.{name}")


def bot_games(library=oldmaid, games=30):
    players = {name: module(library, "bots").Bluffer(seat) for seat, name in enumerate(NAMES)}
    for seed in range(games):
        library.play(library.deal(NAMES, seed=seed), players)
    return games


def games_with_a_choice(*kinds, games=30):
    variant = oldmaid.CLASSIC.replace(choose_offerer=True)
    players = {name: kind(seat) for seat, (name, kind) in enumerate(zip(NAMES, kinds, strict=True))}
    for seed in range(games):
        oldmaid.play(oldmaid.deal(NAMES, variant, seed=seed, dealer=NAMES[seed % 4]), players)
    return games


def uno_games(games=15):
    UNO.set_agents([RandomAgent(UNO.num_actions) for _ in range(UNO.num_players)])
    for _ in range(games):
        UNO.run(is_training=True)  # Which skips the work of explaining each choice.
    return games


def go_fish_steps(games=60):
    decisions = 0
    for _ in range(games):
        state = GO_FISH.new_initial_state()
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            actions = state.legal_actions()
            state.apply_action(actions[int(chance() * len(actions))])
    return decisions


def uno_steps(games=15):
    decisions = 0
    for _ in range(games):
        state, _ = UNO.reset()
        while not UNO.is_over():
            actions = list(state["legal_actions"])
            state, _ = UNO.step(actions[int(chance() * len(actions))])
            decisions += 1
    return decisions


def episodes(table, count):
    """PettingZoo's usual loop, with random legal actions. It counts every call of `step`."""
    table.reset(seed=1)

    def work():
        steps = 0
        for _ in range(count):
            table.reset()
            for _ in table.agent_iter():
                seen, _, terminated, truncated, _ = table.last()
                if terminated or truncated:
                    table.step(None)
                else:
                    actions = seen["action_mask"].nonzero()[0]
                    table.step(actions[int(chance() * len(actions))])
                steps += 1
        return steps

    return work


def calls(function, count=20_000):
    return lambda: timeit.timeit(function, number=count) and count


def our_mid_game(library=oldmaid):
    game = library.deal(NAMES, seed=1)
    for _ in range(15):
        game.draw()
    game.view("Ana")
    return game


def go_fish_mid_game():
    state = GO_FISH.new_initial_state()
    for _ in range(52 + 30):  # The deal, and then about half of the decisions.
        actions = state.legal_actions()
        state.apply_action(actions[int(chance() * len(actions))])
    return state


def playing_out(library, games=200):
    """What a search does: copy a round with a new seed, and play the copy to its end."""
    game = our_mid_game(library)

    def work():
        for seed in range(games):
            copy = game.copy(seed=seed)
            while not copy.is_over():
                copy.draw()
        return games

    return work


def simulation(executor=None, games=500_000, library=oldmaid, **options):
    simulate, variant = module(library, "odds").simulate, library.CLASSIC.replace(**options)
    return lambda: simulate(4, variant, games=games, seed=1, executor=executor) and games


def rows(games=500_000, library=oldmaid, **options):
    results, variant = module(library, "odds").results, library.CLASSIC.replace(**options)
    return lambda: len(results(4, variant, games=games, seed=1)["draws"])


def long_round(draws):
    """Pass the queen to and fro, with a view and its newest events at each draw."""

    def work():
        for _ in range(10_000 // draws):
            game = oldmaid.Round.from_hands({"Ana": "2C QS", "Ben": "2D"}, seed=1)
            for _ in range(draws):
                game.offer(oldmaid.Offer(raised="QS"))
                view = game.view(game.turn().drawer)
                game.draw(view.history[-2:][-1].raised_at)
        return 10_000

    return work


def match_of(rounds, library=oldmaid):
    match = library.Match(NAMES, rounds=rounds, seed=1)
    while not match.is_over():
        library.play(match.next_round())
    return match


def round_trips(rounds):
    match = match_of(rounds)
    return lambda: sum(records.loads(records.dumps(match)).rounds for _ in range(1000 // rounds))


def loading(library, rounds=200):
    text = module(released, "records").dumps(match_of(rounds, released))  # Both can read it.

    def work():
        module(library, "records").loads(text)
        return rounds

    return work


def in_round(number, library=oldmaid):
    """A match of Ana against three bots, in which she is due to move."""
    match = library.Match(NAMES, rounds=number + 1, seed=1)
    seated = {name: module(library, "bots").Learner(1) for name in NAMES[1:]}
    for _ in range(number - 1):
        library.play(match.next_round(), {"Ana": module(library, "bots").Blind(1), **seated})
    library.advance(match.next_round(), seated)
    [message, *_] = module(library, "wire").moves(match.current.view("Ana"))
    return match, seated, message


def chat_message(library=oldmaid):
    match, seated, message = in_round(8, library)
    their_records = module(library, "records")
    text = their_records.dumps(library.Table(match, seated))

    def work():
        table = their_records.loads(text, library.Table)
        table.apply(message, by="Ana")
        table.advance()
        their_records.dumps(table)

    return calls(work, 3)


def latest_news(number):
    match, seated, message = in_round(number)
    table = oldmaid.Table(match, seated)
    since = len(table.news("Ana"))
    table.apply(message, by="Ana")
    return calls(lambda: table.news("Ana", since), 1000)


def replaying(draws):
    game = oldmaid.Round.from_hands({"Ana": "2C QS", "Ben": "2D"}, seed=1)
    for _ in range(draws):
        game.offer(oldmaid.Offer(raised="QS"))
        game.draw(game.turn().raised_at)
    return lambda: sum(1 for _ in records.replay(game))


def saving_again(library, rounds=200):
    """One more move in a long match, and then its record."""
    match = library.Match(NAMES, rounds=rounds + 1, seed=1)
    for _ in range(rounds):
        library.play(match.next_round())
    game = match.next_round()

    def work():
        game.draw()
        module(library, "records").dumps(match)
        game.undo()
        return 1

    return work


def importing(name):
    """Import a package in a new interpreter, and return the imports a second."""
    code = f"import time; t = time.process_time(); import {name}; print(time.process_time() - t)"
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"PYTHONPATH": sys.argv[1], "PYTHONPYCACHEPREFIX": cache}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        while True:
            yield 1 / float(subprocess.check_output([sys.executable, "-c", code], env=env))


def peak_bytes_per_round(rounds):
    match = match_of(rounds)
    tracemalloc.start()
    records.loads(records.dumps(match))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / rounds


def rate(work, clock, collect=False):
    if collect:  # Or else one side pays for a full collection that the other's objects made due.
        gc.collect()
    began = clock()
    return work() / (clock() - began)


def wanted(title):
    return all(word in title for word in sys.argv[2:])


def compare(title, ours, theirs, *, clock=time.process_time, repeats=REPEATS, collect=False):
    """Alternate the two, and report the median of each and of their ratios."""
    if not wanted(title):
        return
    ours(), theirs()
    pairs = [(rate(ours, clock, collect), rate(theirs, clock, collect)) for _ in range(repeats)]
    report(title, pairs)


def report(title, pairs):
    first, second = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(one / other for one, other in pairs)
    print(f"{title:52}{first:12,.0f}{second:12,.0f}{ratio:8.2f}", flush=True)


def main():
    packages = (f"{name} {version(name)}" for name in PEERS)
    print(f"Python {platform.python_version()} on {platform.machine()};", ", ".join(packages))
    print(f"{'per second':52}{'first':>12}{'second':>12}{'ratio':>8}")
    game, state = our_mid_game(), go_fish_mid_game()
    compare("decisions: oldmaid, OpenSpiel go_fish", our_steps, go_fish_steps)
    compare("decisions with a view: oldmaid, RLCard uno", our_steps_with_views, uno_steps)
    compare("games between bots: oldmaid, RLCard uno", bot_games, uno_games, repeats=31)
    compare("games between bots: now, released", bot_games, lambda: bot_games(released))
    tracker = partial(games_with_a_choice, bots.Tracker, *[bots.Blind] * 3)
    bluffers = partial(games_with_a_choice, *[bots.Bluffer] * 4)
    compare("games with a choice: Tracker and Blind, Bluffers", tracker, bluffers, repeats=31)
    # Leduc without its wrappers, as ours has none. With them it takes three times as long.
    works = episodes(pettingzoo.env(), 10), episodes(leduc_holdem.raw_env(), 100)
    compare("PettingZoo steps: oldmaid, Leduc Hold'em", *works)
    compare("decisions: now, released", our_steps, lambda: our_steps(library=released))
    compare("decisions: with no seed, with one", partial(our_steps, is_seeded=False), our_steps)
    for name in house_rules.__all__:
        with_rule = partial(our_steps, house_rules=[getattr(house_rules, name)()])
        compare(f"decisions: with {name}, with no rule", with_rule, our_steps, repeats=31)
    twenty = partial(oldmaid.deal, 20, oldmaid.CLASSIC.replace(max_players=20))
    compare("deals: to twenty, to four", calls(twenty, 500), calls(partial(oldmaid.deal, 4), 500))
    if wanted(title := "imports: now, released"):
        rates = zip(importing("oldmaid"), importing("released"), strict=True)
        report(title, list(islice(rates, 1, 42)))  # The first pair compiles the source.
    compare("copies: oldmaid, OpenSpiel go_fish", calls(game.copy), calls(state.clone))
    compare("copies: now, released", calls(game.copy), calls(our_mid_game(released).copy))
    compare("copies played out: now, released", playing_out(oldmaid), playing_out(released))
    compare("games: simulate, stepping", simulation(), lambda: our_steps(300) and 300, repeats=7)
    compare("games: results, simulate", rows(), simulation(), repeats=15)
    for name, work in {"simulate": simulation, "results": rows}.items():
        compare(f"games of {name}: now, released", work(), work(library=released), repeats=15)
        for rules, options in FAMILY_RULES.items():
            compare(f"games of {name}: {rules}, Classic", work(**options), work(), repeats=7)
    compare(
        "rounds loaded: now, released",
        loading(oldmaid),
        loading(released),
        collect=True,
    )
    works = saving_again(oldmaid), saving_again(released)
    compare("saves after a move, 200 rounds in: now, released", *works, repeats=15)
    compare("chat messages in round 8: now, released", chat_message(), chat_message(released))
    compare("news of a move: in round 1,000, in round 10", latest_news(1000), latest_news(10))
    compare(
        "moves replayed: of 10,000 draws, of 1,000", replaying(10_000), replaying(1000), repeats=5
    )
    with ThreadPoolExecutor(2) as two, ThreadPoolExecutor(1) as one:
        works = simulation(two, 3_000_000), simulation(one, 3_000_000)
        compare("games by the clock: two threads, one", *works, clock=time.perf_counter, repeats=7)
    compare("draws: round of 10,000, of 1,000", long_round(10_000), long_round(1000), repeats=15)
    works = round_trips(1000), round_trips(100)
    compare("rounds saved and loaded: match of 1,000, of 100", *works, repeats=5)
    if sys.argv[2:]:
        return
    large, small = peak_bytes_per_round(1000), peak_bytes_per_round(100)
    print(f"{'peak bytes a round in the same':52}{large:12,.0f}{small:12,.0f}{large / small:8.2f}")
    seconds = statistics.median(
        1 / rate(calls(lambda: odds.exact(4), 1), time.process_time) for _ in range(3)
    )
    print(f"odds.exact(4) takes {seconds:.1f} s")


if __name__ == "__main__":
    main()
