"""Many games as a job: what to play, how to play one, and how to share the work out."""

import importlib
import sys
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, closing, nullcontext
from typing import TYPE_CHECKING, Never, TypeAlias, TypeVar

import attrs

from ..._base import randomness
from ..._base.checks import check_int, check_type, show
from ..._base.errors import SetupError, missing_extra
from ..._base.text import isolate_bidi
from ..._hosting.loops import play
from ..._referee.internals import draws_of
from ..._referee.round import Round, deal
from ..._referee.setup import chosen_seat
from ..._rules import variants
from ..._rules.option_support import Part, unhandled_options
from ..._rules.players import seat_of
from ..._rules.variants import Variant
from ..._values.protocols import AsyncPlayer, Player
from ..._values.views import View
from ...bots import Blind
from .._refusals import check_start
from .._seat.answers import WorldSampler

if TYPE_CHECKING:
    from tqdm import tqdm

T = TypeVar("T")
Bots: TypeAlias = Mapping[str, Callable[[int], Player]]

# The default variant. As a copy, it can be told from a CLASSIC that is passed beside a round.
CLASSIC = variants.CLASSIC.replace()

MAX_GAMES = 2**63 - 1
_COMPILED = f"{__package__}.compiled"

_MAX_KINDS = 64  # The compiled loop keeps a hand in one 64-bit integer.
_MAX_PLAYERS = 8  # It needs the whole turn table, which doubles with each player.

# Work is measured in cards dealt. Below this, Round finishes before Numba would have loaded.
_SMALL_JOB = 200_000
# A chunk takes a moment, so that Ctrl-C is prompt and workers share the load evenly.
_COMPILED_CHUNK, _BLIND_CHUNK, _BOTS_CHUNK = 4_000_000, 15_000, 3_000
_MAX_PENDING = 512

# For how many games a bot that learns is kept. Seeded simulations depend on it. It is a whole
# number of the runs in which worlds come.
_LEARNING_RUN = 100


def game_seed(seed: int, index: int) -> int:
    """The seed with which `~oldmaid.deal` gives one game of a simulation, counting from 0.

    :raises SetupError: if the seed or the index is out of range.
    """
    seed = check_int(seed, "the seed", 0, randomness.MAX_SEED)
    return randomness.derived_seed(
        seed, randomness.SIMULATION, check_int(index, "the index", 0, MAX_GAMES)
    )


@attrs.frozen
class Job:
    """All that a worker needs."""

    players: tuple[str, ...]
    variant: Variant
    start: Round | WorldSampler | None  # None is a new deal.
    first: str | None
    games: int
    seed: int
    bots: dict[str, Callable[[int], Player]]
    learners: frozenset[str]  # Those whose bots are kept through a run of games.
    compiled: bool
    # Dask names a task by its arguments, and equal runs would cancel each other's.
    run: str = attrs.field(factory=lambda: uuid.uuid4().hex)

    def is_compiled_here(self) -> bool:
        return self.compiled and _can_compile()  # A worker on another machine may lack Numba.

    @property
    def run_length(self) -> int:
        """How many games in a row depend on each other. A chunk never splits such a run."""
        if self.learners:
            return _LEARNING_RUN
        return self.start.run_length if isinstance(self.start, WorldSampler) else 1

    def play(self, games: range) -> Iterator[tuple[Round, int]]:
        """These games, each played to its end, and how many draws that took."""
        seated: dict[str, Player] = {}
        for index, game in zip(games, self._rounds(games), strict=False):
            for seat, name in enumerate(self.players if self.bots else ()):
                if name not in self.learners or index % _LEARNING_RUN == 0:
                    seated[name] = _new_bot(self.bots, name, seat, game_seed(self.seed, index))
            yield game, _finish(game, seated)

    def _rounds(self, games: range) -> Iterator[Round]:
        if isinstance(self.start, WorldSampler):
            return self.start.worlds_from(games.start)
        seeds = (game_seed(self.seed, index) for index in games)
        if self.start is None:
            return (deal(self.players, self.variant, seed=seed, first=self.first) for seed in seeds)
        return (self.start.copy(seed=seed) for seed in seeds)


def _finish(game: Round, seated: dict[str, Player]) -> int:
    before = draws_of(game)
    if seated or game.variant.house_rules or game.variant.manual_pairs:
        play(game, seated or None)
    while not game.is_over():  # Other blind play always ends, and is quicker without the loop.
        game.draw()
    return draws_of(game) - before


def _new_bot(bots: Bots, name: str, seat: int, round_seed: int) -> Player:
    try:
        return bots.get(name, Blind)(randomness.derived_seed(round_seed, randomness.SEAT, seat))
    except TypeError as error:
        raise SetupError(
            f"{isolate_bidi(name)}'s bot must be a factory that takes a seed, such as Baiter "
            f"or lambda seed: MyBot(); calling it gave: {error}"
        ) from error


def _learns(bot: Player) -> bool:
    """Whether it has a `round_over` of its own, and not the protocol's, which does nothing."""
    method = getattr(bot, "round_over", None)
    return getattr(method, "__func__", method) not in (Player.round_over, AsyncPlayer.round_over)


def new_job(
    players: int | Iterable[str] | Round | View,
    variant: Variant,
    games: int,
    seed: int | None,
    bots: Bots | None,
    first: str | None,
) -> Job:
    given = None if variant is CLASSIC else variant
    names, variant = check_start(players, given, first, "a simulation")
    chosen_seat(first, names)
    seed, factories = randomness.check_fast_seed(seed), _check_bots(bots, names)
    start: Round | WorldSampler | None = None
    if isinstance(players, Round):
        start = players.copy()
    elif isinstance(players, View):
        start = WorldSampler(players, seed)
    learners = frozenset(
        name
        for name in factories
        if _learns(_new_bot(factories, name, names.index(name), game_seed(seed, 0)))
    )
    deck = variant.deck
    compiled = (
        start is None
        and not (
            factories or randomness.is_secret(seed) or unhandled_options(variant, Part.COMPILED)
        )
        and len(names) <= _MAX_PLAYERS
        and len(deck.kinds) <= _MAX_KINDS
        and (games * len(deck.ids) > _SMALL_JOB or _COMPILED in sys.modules)
        and _can_compile()
    )
    return Job(names, variant, start, first, games, seed, factories, learners, compiled)


def run(
    work: Callable[[Job, range], T], job: Job, executor: Executor | None, progress: bool
) -> Generator[tuple[range, T], None, None]:
    """Do the work a chunk of games at a time, and give each chunk's result in order."""
    if executor is not None and not hasattr(executor, "submit"):
        raise SetupError(
            f"the executor must be a concurrent.futures.Executor, not {show(executor)}"
        )
    is_slow = job.bots or isinstance(job.start, WorldSampler)
    cards = _COMPILED_CHUNK if job.compiled else _BOTS_CHUNK if is_slow else _BLIND_CHUNK
    size = cards // len(job.variant.deck.ids)
    size += -size % job.run_length
    chunks = (range(start, min(start + size, job.games)) for start in range(0, job.games, size))
    with _bar(job.games, progress) as bar, closing(_share(work, job, chunks, executor)) as done:
        for chunk, result in done:
            yield chunk, result
            if bar is not None:
                bar.update(len(chunk))


def _share(
    work: Callable[[Job, range], T], job: Job, chunks: Iterable[range], executor: Executor | None
) -> Generator[tuple[range, T], None, None]:
    if executor is None:
        yield from ((chunk, work(job, chunk)) for chunk in chunks)
        return
    pending: deque[tuple[range, Future[T]]] = deque()
    try:
        for chunk in chunks:
            pending.append((chunk, executor.submit(work, job, chunk)))
            if len(pending) == _MAX_PENDING:
                oldest, future = pending.popleft()
                yield oldest, future.result()
        while pending:
            oldest, future = pending.popleft()
            yield oldest, future.result()
    finally:
        for _, future in pending:
            future.cancel()


def _can_compile() -> bool:
    try:
        return bool(importlib.import_module(_COMPILED).ENABLED)
    except ImportError:
        return False


def _check_bots(bots: Bots | None, names: tuple[str, ...]) -> dict[str, Callable[[int], Player]]:
    if bots is None:
        return {}
    if not isinstance(bots, Mapping):
        raise SetupError(f"bots must map names to factories, not be {show(bots)}")
    for name in bots:
        seat_of(name, names, SetupError)
    return dict(bots)


def _bar(games: int, progress: bool) -> "AbstractContextManager[tqdm[Never] | None]":
    if not check_type(progress, bool, "progress"):
        return nullcontext()
    try:
        from tqdm import tqdm
    except ImportError as error:
        raise missing_extra("progress=True", "odds") from error
    return tqdm(total=games, unit=" games", unit_scale=True)
