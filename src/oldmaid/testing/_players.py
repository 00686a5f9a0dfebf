"""Checking a player. The playing loop judges each answer, so this only has to seat them."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from .._base.checks import check_int, check_type
from .._base.errors import SetupError
from .._hosting import loops
from .._referee.round import Round, deal
from .._rules.variants import CLASSIC, Variant
from .._values.protocols import AsyncPlayer, ChoosingPlayer, PairingPlayer, require_player
from ._harness import Trial, check_spelling, is_override, names_to_seat, reporting, require

_METHODS = ("offer", "draw", "round_over", "choose", "lay_pairs")
_SECONDS_FOR_A_ROUND = 60
_FACTORY = "pass a function of the seed that returns a Player, such as lambda seed: MyPlayer()"
_FALSE_PAIRS_HINT = "\nIf it will never meet a false pair, leave out false_pairs=True"
_ANSWERS = """each method takes (self, view), and may return None. Otherwise:
  offer returns an Offer of cards from view.hand; an order lists them all
  draw returns a whole number from 0 to view.turn().size - 1, and the size can be 1
  choose returns a name from view.turn().choices
  lay_pairs returns a list of pairs of cards from view.hand"""


def check_player(
    make_player: Callable[[int], AsyncPlayer],
    variant: Variant = CLASSIC,
    *,
    games: int = 50,
    players: int | Iterable[str] | None = None,
    false_pairs: bool = False,
) -> None:
    """Check that a `~oldmaid.Player` has no misspelt method, raises nothing and answers legally.

    It plays from different seats against others who move at random, and stays for a second round,
    as in a match. If it has ``choose`` or ``lay_pairs``, half the games have the option that calls
    for it. An async player gets an asyncio loop of its own, and a minute for each round.

    :param make_player: Makes a new player from a seed, which it may ignore.
    :param variant: The rules to play by.
    :param games: How many seeds to try.
    :param players: The names at the table, or a number of players. None tries every size.
    :param false_pairs: Whether it also stays for a round in which a false pair was just laid.
    :raises AssertionError: if the player is at fault.
    :raises SetupError: if another argument is not valid, or ``false_pairs`` meets ``face_up``.
    """
    names, games = names_to_seat(players, variant), check_int(games, "games", 1)
    if check_type(false_pairs, bool, "false_pairs") and variant.face_up:
        raise SetupError("false_pairs=True needs a variant without face_up, which allows none")
    checking = _try_player(make_player, partial(Trial, variant, names), games, false_pairs)
    if _is_in_event_loop():  # As in a notebook. A thread can run only one loop at a time.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(_run, checking).result()
    else:
        _run(checking)


def _is_in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _run(checking: Coroutine[Any, Any, None]) -> None:
    # Unlike asyncio.run, this leaves the caller's current loop as it was.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(checking)


async def _try_player(
    make_player: Callable[[int], AsyncPlayer],
    make_trial: partial[Trial],
    games: int,
    false_pairs: bool,
) -> None:
    for seed in range(games):
        with reporting(f"making the player for seed {seed}", _FACTORY):
            player = make_player(seed)
            require_player(player, "the function")
            if seed == 0:
                check_spelling(player, _METHODS)
                options = _options_for(player)
        # Two seeds in four, so that even a variant with two sizes of table has both at each.
        trial = make_trial(seed, **(options if seed % 4 in (0, 3) else {}))
        players = trial.players | {trial.names[seed // 3 % len(trial.names)]: player}
        with reporting(str(trial), _ANSWERS, trial.hint):
            await _play(trial.deal(), players, trial.max_draws)
        with reporting(f"the same player's second round, after {trial}", _ANSWERS, trial.hint):
            await _play(deal(trial.names, trial.variant, seed=seed + 1), players, trial.max_draws)
        if false_pairs:
            trial.has_false_pair = True
            with reporting(f"the same player's third round: {trial}", _ANSWERS, _FALSE_PAIRS_HINT):
                await _play(trial.deal(), players, trial.max_draws)


def _options_for(player: AsyncPlayer) -> dict[str, bool]:
    classes, options = type(player).__mro__, {}
    if ChoosingPlayer in classes or is_override(player, "choose"):
        options["choose_offerer"] = True
    if PairingPlayer in classes or is_override(player, "lay_pairs"):
        options["manual_pairs"] = True
    return options


async def _play(game: Round, players: Mapping[str, AsyncPlayer], max_draws: int) -> None:
    playing = asyncio.create_task(loops.play_async(game, players, max_draws=max_draws))
    await asyncio.wait([playing], timeout=_SECONDS_FOR_A_ROUND)
    require(
        playing.done(),
        f"the player was still waiting for something after {_SECONDS_FOR_A_ROUND} seconds",
        "if it waits for a person or a server, give it a stand-in that answers at once",
    )
    playing.result()
