"""Odds from playing many rounds."""

import importlib
import math
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Executor, Future
from contextlib import closing, nullcontext
from typing import Any

import attrs

from .._base import chance
from .._base.checks import check_int, check_players, check_type, seat_of, show
from .._base.errors import SetupError, missing_extra
from .._hosting.foreign import refuse_foreign
from .._hosting.loops import play
from .._referee.door import draws_of
from .._referee.round import deal
from .._referee.table import cards_to_deal, chosen_seat
from .._rules.variants import CLASSIC, Variant, index_of, losers, options_beyond
from .._values.protocols import Player
from ..bots import Blind
from ._result import Odds

_COMPILED = f"{__package__}._compiled"
_MAX_GAMES = 2**63 - 1

# What the compiled loop can play. With any other option, Round does the work.
_UNDERSTOOD = (
    *("deck", "direction", "turn_order", "secret_card", "holder_wins"),
    *("name", "elimination", "holder_title", "forfeit", "face_up"),  # These change no blind round.
)
_MAX_KINDS = 64  # The compiled loop keeps a hand in one word.

# Work is measured in cards dealt. Below this, Round finishes before Numba would have loaded.
_SMALL_JOB = 200_000
# About 50 ms each, so that Ctrl-C is prompt and workers share the load evenly.
_COMPILED_CHUNK, _BLIND_CHUNK, _BOTS_CHUNK = 4_000_000, 15_000, 3_000
_MAX_PENDING = 512

# How many games, how many draws in all, and then the losses of each seat.
_Tally = list[int]


def game_seed(seed: int, index: int) -> int:
    """The seed with which `~oldmaid.deal` gives one game of a simulation, counting from 0.

    :raises SetupError: if the seed or the index is out of range.
    """
    seed = check_int(seed, "the seed", 0, chance.MAX_SEED)
    return chance.luck(seed, chance.SIMULATION, check_int(index, "the index", 0, _MAX_GAMES))


def simulate(
    players: int | Iterable[str],
    variant: Variant = CLASSIC,
    *,
    games: int,
    seed: int | None = None,
    bots: Mapping[str, Callable[[int], Player]] | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    first: str | None = None,
) -> Odds:
    """Play many rounds, and count who loses. A seed gives one answer, however it is computed.

    :param players: The players, of whom the first deals every round.
    :param variant: The rules.
    :param games: How many rounds to play.
    :param seed: A number that decides all luck, the bots' too. None picks one.
    :param bots: For some names, a factory that takes a seed, such as ``{"Ana": Baiter}``. Each
        round gets new bots. The other players play blind.
    :param executor: Where to run the work. None runs it here.
    :param progress: Whether to show a progress bar, which needs the ``odds`` extra.
    :raises SetupError: if these cannot make a simulation.
    :raises MissingExtraError: for a progress bar without the extra.
    :raises LimitError, IllegalMoveError, CardError: from bots, as `~oldmaid.play` does.
    """
    refuse_foreign(players, "odds.simulate")
    names = check_players(players)
    chosen_seat(first, names)
    seed = chance.check_seed(seed)
    cards = cards_to_deal(variant, len(names))
    games = check_int(games, "games", 1, _MAX_GAMES)
    if executor is not None and not hasattr(executor, "submit"):
        raise SetupError(
            f"the executor must be a concurrent.futures.Executor, not {show(executor)}"
        )
    factories = _check_bots(bots, names)
    fits = not factories and len(index_of(variant).kinds) <= _MAX_KINDS
    fits = fits and not chance.is_secret(seed) and not options_beyond(variant, _UNDERSTOOD)
    compiled = fits and (games * cards > _SMALL_JOB or _COMPILED in sys.modules) and _can_compile()
    job = _Job(names, variant, seed, first, factories, compiled)
    size = (_COMPILED_CHUNK if compiled else _BOTS_CHUNK if factories else _BLIND_CHUNK) // cards
    chunks = (range(start, min(start + size, games)) for start in range(0, games, size))

    total = [0] * (2 + len(names))
    with _bar(games, progress) as bar, closing(_run(job, chunks, executor)) as tallies:
        for tally in tallies:
            total = [so_far + more for so_far, more in zip(total, tally, strict=True)]
            if bar is not None:
                bar.update(tally[0])
    _, draws, *losses = total
    return Odds(
        loses={name: count / games for name, count in zip(names, losses, strict=True)},
        mean_draws=draws / games,
        margin=max(_margin(count / games, games) for count in losses),
    )


@attrs.frozen
class _Job:
    """All that a worker needs."""

    players: tuple[str, ...]
    variant: Variant
    seed: int
    first: str | None
    bots: dict[str, Callable[[int], Player]]
    compiled: bool


def _tally(job: _Job, games: range) -> _Tally:
    draws, losses = 0, dict.fromkeys(job.players, 0)
    if job.compiled and _can_compile():  # A worker on another machine may lack Numba.
        from ._compiled import play_blind

        draws, holds = play_blind(
            job.variant, len(job.players), job.seed, games, chosen_seat(job.first, job.players)
        )
        for holder, count in zip(job.players, holds, strict=True):
            for name in losers(job.variant, job.players, holder):
                losses[name] += count
        return [len(games), draws, *losses.values()]
    for index in games:
        game = deal(job.players, job.variant, seed=game_seed(job.seed, index), first=job.first)
        if job.bots:
            play(game, {name: _new_bot(job, name, game.seed) for name in job.players})
        while not game.is_over():  # Blind play always ends, so it needs no max_draws.
            game.draw()
        draws += draws_of(game)
        for name in game.outcome().losers:
            losses[name] += 1
    return [len(games), draws, *losses.values()]


def _new_bot(job: _Job, name: str, round_seed: int) -> Player:
    seed = chance.luck(round_seed, chance.SEAT, job.players.index(name))
    try:
        return job.bots.get(name, Blind)(seed)
    except TypeError as error:
        raise SetupError(
            f"{name}'s bot must be a factory that takes a seed, such as Baiter or "
            f"lambda seed: MyBot(); calling it gave: {error}"
        ) from error


def _run(
    job: _Job, chunks: Iterable[range], executor: Executor | None
) -> Generator[_Tally, None, None]:
    if executor is None:
        yield from (_tally(job, chunk) for chunk in chunks)
        return
    pending: deque[Future[_Tally]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(_tally, job, chunk))
            if len(pending) == _MAX_PENDING:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _can_compile() -> bool:
    try:
        importlib.import_module(_COMPILED)
    except ImportError:
        return False
    return True


def _check_bots(
    bots: Mapping[str, Callable[[int], Player]] | None, names: tuple[str, ...]
) -> dict[str, Callable[[int], Player]]:
    if bots is None:
        return {}
    if not isinstance(bots, Mapping):
        raise SetupError(f"bots must map names to factories, not be {show(bots)}")
    for name in bots:
        seat_of(name, names, SetupError)
    return dict(bots)


def _bar(games: int, progress: bool) -> Any:
    if not check_type(progress, bool, "progress"):
        return nullcontext()
    try:
        from tqdm import tqdm
    except ImportError as error:
        raise missing_extra("progress=True", "odds") from error
    return tqdm(total=games, unit=" games", unit_scale=True)


def _margin(chance: float, games: int) -> float:
    """How far the 95% Wilson interval reaches from the estimate. It is never zero."""
    weight = 1.959964**2 / games
    centre = (chance + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
    return abs(centre - chance) + reach
