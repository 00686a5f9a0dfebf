"""Odds from playing many rounds, and a row for each of them.

`jobs` shares the games out, and plays them with `Round`. `compiled` plays the same games faster.
"""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from math import sqrt
from typing import TYPE_CHECKING, Any

from ..._base.cards import Card
from ..._base.checks import check_int
from ..._base.errors import missing_extra
from ..._referee.internals import losers_of, moves_of
from ..._referee.round import Round
from ..._referee.setup import chosen_seat
from ..._rules.variants import Variant, losers
from ..._values.events import Draw, Passed
from ..._values.protocols import Player
from ..._values.views import View
from .._result import Odds, assuming_true_pairs
from .jobs import CLASSIC, MAX_GAMES, Job, new_job, run

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MAX_ROWS = 50_000_000
_NOBODY = -1
_Z = 1.959964  # 95% of a normal distribution lies within so many standard deviations.


def simulate(
    players: int | Iterable[str] | Round | View,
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

    Each game gets new bots, except that a bot with its own `~oldmaid.Player.round_over` is kept
    for runs of 100 games, so that it can learn. The margin allows for the runs, so play many.

    :param players: The players, of whom the first deals every round. Or a round, to play on from
        with a new seed each time; or a view, to play on from each of its `worlds` in turn.
    :param variant: The rules. A round or a view brings its own.
    :param games: How many rounds to play.
    :param seed: A number that decides all randomness, the bots' too. None picks one.
    :param bots: For some names, a factory that takes a seed, such as ``{"Ana": Baiter}``. It is
        called once more, to see whether the bot learns. The other players play blind, and lay
        their true pairs.
    :param executor: Where to run the work. None runs it here.
    :param progress: Whether to show a progress bar, which needs the ``odds`` extra.
    :param first: Who draws first after each deal, as for `~oldmaid.deal`.
    :raises SetupError: if these cannot make a simulation, or `who_holds` would refuse the view.
    :raises LimitError: if `worlds` would refuse the view as too large, or if bots or house rules
        play without end.
    :raises MissingExtraError: for a progress bar without the extra.
    :raises IllegalMoveError, CardError: if a bot's answer is refused.
    """
    games = check_int(games, "games", 1, MAX_GAMES)
    job = new_job(players, variant, games, seed, bots, first)
    draws, losses = 0, [Losses(job.run_length > 1) for _ in job.players]
    with closing(run(_tallies, job, executor, progress)) as chunks:
        for _, tallies in chunks:
            for played, more_draws, *counts in tallies:
                draws += more_draws
                for seat, count in zip(losses, counts, strict=True):
                    seat.add(count, played)
    odds = Odds(
        loses={name: seat.chance() for name, seat in zip(job.players, losses, strict=True)},
        mean_draws=draws / games,
        margin=max(seat.margin() for seat in losses),
    )
    # Bots may lay pairs in their own way.
    return assuming_true_pairs(odds) if job.variant.manual_pairs and not job.bots else odds


class Losses:
    """One seat's losses, and how far its simulated chance may be off.

    The games of a run are alike if their worlds come from one random walk, or a bot learns through
    them. So they tell less than as many independent games would. Separate runs are independent,
    though. So we measure how much more their results vary than independent games' would (the
    design effect), and divide the number of games by that.

    :param correlated: Whether each call of `add` is for the games of one run.
    """

    def __init__(self, correlated: bool) -> None:
        self._correlated = correlated
        self._lost = self._games = self._runs = 0
        self._squares = 0.0

    def add(self, lost: int, games: int) -> None:
        self._lost += lost
        self._games += games
        self._runs += 1
        self._squares += lost * lost / games

    def chance(self) -> float:
        return self._lost / self._games

    def margin(self) -> float:
        return _wilson_margin(self.chance(), self._effective_games())

    def _effective_games(self) -> float:
        if not self._correlated:
            return self._games
        chance, freedom = self.chance(), self._runs - 1
        if not freedom:  # Nothing can be measured, so assume the worst.
            return 1
        if chance in (0, 1):
            return self._games
        design_effect = (self._squares - self._lost * chance) / freedom / (chance * (1 - chance))
        # Few runs measure it badly. This is about the ratio of Student's t to _Z.
        caution = 1 + 1.2 / freedom + 1.5 / freedom**2
        return max(self._runs, self._games / max(1, design_effect * caution**2))


def _wilson_margin(chance: float, games: float) -> float:
    """How far the 95% Wilson interval reaches from the estimate. It is never zero."""
    weight = _Z**2 / games
    centre = (chance + weight / 2) / (1 + weight)
    half_width = sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
    return abs(centre - chance) + half_width


def _tallies(job: Job, games: range) -> list[list[int]]:
    """A tally for each run of games that depend on each other, or else one for them all."""
    size = job.run_length if job.run_length > 1 else len(games)
    return [_tally(job, games[start : start + size]) for start in range(0, len(games), size)]


def _tally(job: Job, games: range) -> list[int]:
    """How many games there were, how many draws in all, and then the losses of each seat."""
    draws, losses = 0, dict.fromkeys(job.players, 0)
    if job.is_compiled_here():
        from .compiled import play_blind

        first = chosen_seat(job.first, job.players)
        draws, holds = play_blind(job.variant, len(job.players), job.seed, games, first)
        for holder, count in zip(job.players, holds, strict=True):
            for name in losers(job.variant, job.players, [holder]):
                losses[name] += count
    else:
        for game, length in job.play(games):
            draws += length
            for name in losers_of(game):
                losses[name] += 1
    return [len(games), draws, *losses.values()]


def results(
    players: int | Iterable[str] | Round | View,
    variant: Variant = CLASSIC,
    *,
    games: int,
    seed: int | None = None,
    bots: Mapping[str, Callable[[int], Player]] | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    first: str | None = None,
) -> "dict[str, NDArray[Any]]":
    """The games of `simulate`, a row each, as columns that ``pandas.DataFrame`` takes.

    It needs the ``odds`` extra. Row *i* is the game of ``game_seed(seed, i)`` or, from a view,
    of world *i* in ``worlds(view, seed=seed)``. The columns are:

    - ``draws``: how many draws were played.
    - ``holder``: who was left with the odd card, or with both of two.
    - ``dealt_to``: who had been dealt that very card. With two odd cards, it is who had been dealt
      both, or None if they began in different hands.
    - ``first_out``: who went out first. None if nobody did, or several were out at the deal.

    If a false pair is found or a house rule ends the round, ``holder`` and ``dealt_to`` are None.

    :param games: At most 50,000,000. A row takes 28 bytes.
    :raises MissingExtraError: without NumPy.
    :raises SetupError, LimitError, IllegalMoveError, CardError: as `simulate` does.
    """
    games = check_int(games, "games", 1, _MAX_ROWS)
    try:
        import numpy as np
    except ImportError as error:
        raise missing_extra("odds.results", "odds") from error
    job = new_job(players, variant, games, seed, bots, first)
    names = np.array([*job.players, None], object)  # So _NOBODY is None.
    columns: dict[str, NDArray[Any]] = {"draws": np.empty(games, np.int32)}
    columns |= {key: np.empty(games, object) for key in ("holder", "dealt_to", "first_out")}
    with closing(run(_rows, job, executor, progress)) as chunks:
        for chunk, rows in chunks:
            for (key, column), values in zip(columns.items(), np.asarray(rows).T, strict=True):
                column[chunk.start : chunk.stop] = values if key == "draws" else names[values]
    return columns


def _rows(job: Job, games: range) -> "NDArray[np.int32] | list[list[int]]":
    """The columns of `results` for some games, with seats in place of names."""
    if job.is_compiled_here():
        import numpy as np

        from .compiled import play_blind

        first, rows = chosen_seat(job.first, job.players), np.empty((len(games), 4), np.int32)
        play_blind(job.variant, len(job.players), job.seed, games, first, rows)
        return rows
    return [[length, *_seats(game)] for game, length in job.play(games)]


def _seats(game: Round) -> list[int]:
    outcome = game.outcome()
    holders, dealt_to = set(), set()
    if outcome.holder is not None:
        deck = game.variant.deck  # The holder may also have pairs that they missed.
        odd_cards = deck.look_up(deck.unpaired(map(deck.find, outcome.odd_cards[outcome.holder])))
        holders = {outcome.holder}
        dealt_to = {_dealt_to(game, card, outcome.holder) for card in odd_cards}
    first_out = {name for name, place in outcome.places.items() if place == 1}
    return [
        game.players.index(names.pop()) if len(names) == 1 else _NOBODY
        for names in (holders, dealt_to, first_out)
    ]


def _dealt_to(game: Round, card: Card, holder: str) -> str:
    """Follow a card back through the draws and passes, from the hand that has it now."""
    for move in reversed(moves_of(game)):
        match move:
            case Draw(paired=False) if move.drawer == holder and move.card == card:
                holder = move.offerer
            case Passed():
                holder = {taker: giver for giver, taker in move.to.items()}.get(holder, holder)
    return holder
