"""A series of rounds, played for points or by elimination."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import attrs

from .._base import randomness
from .._base.checks import check_int
from .._base.errors import LimitError, SetupError
from .._base.frozen import FrozenDict
from .._base.text import html_table, isolate_bidi
from .._referee.internals import DealCount, forget_histories, losers_of, start
from .._referee.round import Round
from .._referee.setup import (
    Setup,
    cards_to_deal,
    check_seating,
    chosen_seat,
    dealer_seat,
    shuffled_setup,
)
from .._rules.players import seat_of
from .._rules.turns import seats_after
from .._rules.variants import CLASSIC, Variant
from .._words import scoreboard
from .._words.refusals import refusal
from .._words.scoreboard import Scoreboard
from .._words.translator import ENGLISH
from .loops import refuse_custom_game

MAX_ROUNDS = 10_000


class _Deal(NamedTuple):
    game: Round
    # Only the latest round can change, so it alone is scored afresh on every call.
    earlier_losses: Mapping[str, int]


class Match:
    """A series of rounds. ``str(match)`` is the scoreboard.

    In a points match each loser of a round takes a penalty point, and the lowest total wins. If
    the variant has ``elimination=True``, the losers leave instead, until one player survives.

    :param players: The names, clockwise, or a number, as for `deal`.
    :param variant: The rules.
    :param rounds: The length of a points match, at most 10,000. None is one for each player.
    :param seed: A number that decides the randomness of every round. It is as for `deal`.
    :param dealer: Who deals the first round. None is the first player.
    :raises SetupError: if these cannot make a match.
    """

    def __init__(
        self,
        players: int | Iterable[str],
        variant: Variant = CLASSIC,
        *,
        rounds: int | None = None,
        seed: int | None = None,
        dealer: str | None = None,
    ) -> None:
        refuse_custom_game(players, "a Match")
        self._players = check_seating(players, variant)
        cards_to_deal(variant, len(self._players))
        self._variant = variant
        self._length: int | None = None
        if not variant.elimination:
            length = len(self._players) if rounds is None else rounds
            self._length = check_int(length, "rounds", 1, MAX_ROUNDS)
        elif rounds is not None:
            raise SetupError(
                f"{isolate_bidi(variant.name)} is played by elimination, so it takes no rounds=; "
                "for points, use variant.replace(elimination=False)"
            )
        self._seed = randomness.check_seed(seed)
        self._first_dealer = dealer_seat(dealer, self._players)
        # By number, from 1. A deal is part of the match only once the count has reached it.
        self._deals: dict[int, _Deal] = {}
        self._count = DealCount()
        self._withdrawn: dict[str, int] = {}  # With how many rounds had been dealt by then.
        self._record_cache: dict[int, Any] = {}  # See internals.Snapshot.

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who started the match, clockwise."""
        return self._players

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._variant

    @property
    def rounds(self) -> int | None:
        """The agreed number of rounds. None in an elimination match."""
        return self._length

    @property
    def seed(self) -> int:
        """The seed. Whoever knows it can work out every card."""
        return self._seed

    @property
    def current(self) -> Round | None:
        """The latest round, finished or not. None before the first deal."""
        return self._deals[self._count.value].game if self._count.value else None

    @property
    def played(self) -> tuple[Round, ...]:
        """The finished rounds, in order."""
        return tuple(self._deals[number + 1].game for number in range(self._finished()))

    @property
    def scores(self) -> Mapping[str, int]:
        """How many rounds each player has lost."""
        return FrozenDict(self._losses())

    @property
    def remaining(self) -> tuple[str, ...]:
        """Who has neither withdrawn nor been eliminated."""
        seated = game.players if (game := self.current) else self._players
        present = tuple([name for name in seated if name not in self._withdrawn])
        if not self._variant.elimination:
            return present
        losers = self._latest_losers()
        return tuple(name for name in present if name not in losers) or present

    def is_over(self) -> bool:
        """Whether the agreed rounds are finished, or one player is left."""
        return self._finished() == self._length or len(self.remaining) == 1

    def winners(self) -> tuple[str, ...]:
        """The survivor, or the remaining players with the lowest score.

        :raises GameNotOverError: until the match is over.
        """
        if not self.is_over():
            raise refusal("match_not_over")
        scores, remaining = self.scores, self.remaining
        best = min(scores[name] for name in remaining)
        return tuple(name for name in remaining if scores[name] == best)

    def next_round(self, dealer: str | None = None, first: str | None = None) -> Round:
        """The unfinished round if there is one, or else a new deal.

        A new deal makes the round before it final: that one then refuses `Round.undo`.

        :param dealer: Who deals a new round. None is whoever is due. The deal moves on from them.
        :param first: Who draws first in a new round, as for `deal`. While a round is unfinished,
            this and ``dealer`` are ignored.
        :raises SetupError: if either is not in the match or has left it, or a house rule fails.
        :raises GameOverError: once the match is over.
        :raises LimitError: if an elimination match has gone on for 10,000 rounds.
        """
        self._check_in_progress()
        if (game := self.current) and not game.is_over():
            return game
        number = self._count.value + 1
        if number > MAX_ROUNDS:
            raise LimitError(f"a match has at most {MAX_ROUNDS} rounds; withdraw players to end it")
        names, due = self._next_seating()
        chosen, first_seat = self._seat_among(names, dealer), self._seat_among(names, first)
        seat, seed = due if chosen is None else chosen, self._round_seed(number)
        return self._begin(shuffled_setup(self._variant, names, seat, seed, number, first_seat))

    def withdraw(self, player: str) -> None:
        """Take a player out of the match: they are not dealt in again, and cannot win.

        Their cards stay in a round in progress, so let a bot or blind draws finish it for them.

        :raises WrongPlayerError: if the name is not in the match, or has left it.
        :raises GameOverError: once the match is over.
        """
        seat_of(player, self._players)
        self._check_in_progress()
        if player not in self.remaining:
            raise refusal("already_left", player=player)
        self._withdrawn[player] = self._count.value

    def to_dict(self) -> dict[str, Any]:
        """The scoreboard as JSON values. It has no seed and no card, so anyone may see it."""
        board = attrs.asdict(self._scoreboard(), recurse=False)
        del board["leaving"]
        return {key: list(each) if type(each) is tuple else each for key, each in board.items()}

    def _scoreboard(self) -> Scoreboard:
        remaining = self.remaining
        gone = [name for name in self._players if name not in remaining]
        eliminated = tuple(name for name in gone if name not in self._withdrawn)
        return Scoreboard(
            variant=self._variant.name,
            players=self._players,
            rounds=self._length,
            round=self._count.value,
            played=self._finished(),
            scores=self._losses(),
            remaining=remaining,
            eliminated=eliminated,
            withdrawn=tuple(name for name in gone if name in self._withdrawn),
            winners=self.winners() if self.is_over() else None,
            leaving=tuple(name for name in self._latest_losers() if name in eliminated),
        )

    def _seat_among(self, names: tuple[str, ...], name: str | None) -> int | None:
        if chosen_seat(name, self._players) is not None and name not in names:
            raise refusal("already_left", SetupError, player=name)
        return chosen_seat(name, names)

    def _check_in_progress(self) -> None:
        if self.is_over():
            raise refusal("match_over")

    def _finished(self) -> int:
        game = self.current
        return self._count.value - bool(game and not game.is_over())

    def _latest_losers(self) -> tuple[str, ...]:
        game = self.current
        return losers_of(game) if game and game.is_over() else ()

    def _losses(self) -> dict[str, int]:
        if not self._count.value:
            return dict.fromkeys(self._players, 0)
        losses = dict(self._deals[self._count.value].earlier_losses)
        for name in self._latest_losers():
            losses[name] += 1
        return losses

    def _round_seed(self, number: int) -> int:
        return randomness.derived_seed(self._seed, randomness.MATCH, number)

    def _next_seating(self) -> tuple[tuple[str, ...], int]:
        """Who plays the next round, and which of them deals."""
        everyone, names, game = self._players, self.remaining, self.current
        last = everyone.index(game.dealer) if game else self._first_dealer
        seats = seats_after(len(everyone), self._variant.direction, last)
        in_line = (everyone[seat] for seat in (seats if game else (last, *seats)))
        return names, names.index(next(name for name in in_line if name in names))

    def _begin(self, setup: Setup) -> Round:
        last, game = self.current, start(setup, self._round_seed(setup.number), self._count)
        self._deals[setup.number] = _Deal(game, self._losses())
        self._count.value = setup.number  # This one change makes the deal happen.
        if last:
            forget_histories(last)  # Few will read them again.
        return game

    def __copy__(self) -> "Match":
        return copy.deepcopy(self)  # A shallow copy would share the rounds.

    def __repr__(self) -> str:
        variant, players = isolate_bidi(self._variant.name), ENGLISH.series(self._players)
        progress = scoreboard.progress_text(self._finished(), self._length, ENGLISH)
        return f"<Match of {variant} for {players}: {progress}>"

    def __str__(self) -> str:
        return scoreboard.match_text(self._scoreboard(), ENGLISH)

    def _repr_html_(self) -> str:
        board = self._scoreboard()
        caption = ENGLISH.clauses(
            [
                scoreboard.heading(board, ENGLISH),
                *scoreboard.verdict(board, ENGLISH),
            ]
        )
        return html_table(caption, ("player", "lost", ""), scoreboard.standings(board, ENGLISH))
