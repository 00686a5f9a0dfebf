"""A series of rounds, played for points or by elimination."""

import copy
from collections import Counter
from collections.abc import Iterable, Mapping

from .._base import chance
from .._base.checks import check_int, check_players, seat_of
from .._base.errors import GameNotOverError, GameOverError, LimitError, SetupError, WrongPlayerError
from .._base.frozen import FrozenDict
from .._base.text import columns, counted, listed
from .._referee.door import seal
from .._referee.round import Round, start
from .._referee.table import Table, cards_to_deal, dealer_seat, shuffled_table
from .._rules.turns import lap
from .._rules.variants import CLASSIC, Variant

MAX_ROUNDS = 10_000


class Match:
    """A series of rounds. ``str(match)`` is the scoreboard.

    In a points match each loser of a round takes a penalty point, and the lowest total wins. If
    the variant has ``elimination=True``, the losers leave instead, until one player survives.

    :param players: Two to eight names, clockwise, or a number.
    :param variant: The rules.
    :param rounds: The length of a points match, at most 10,000. None is one for each player.
    :param seed: A number that decides the luck of every round. None picks one in secret.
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
        self._players = check_players(players)
        cards_to_deal(variant, len(self._players))
        self._variant = variant
        self._length: int | None = None
        if not variant.elimination:
            length = len(self._players) if rounds is None else rounds
            self._length = check_int(length, "rounds", 1, MAX_ROUNDS)
        elif rounds is not None:
            raise SetupError(
                f"{variant} is played by elimination, so it takes no rounds=; "
                "for points, use variant.replace(elimination=False)"
            )
        self._seed = chance.check_seed(seed)
        self._first_dealer = dealer_seat(dealer, self._players)
        self._rounds: list[Round] = []
        # Only the latest round can change, so it alone is scored afresh on every call.
        self._earlier_losses: Counter[str] = Counter()
        self._withdrawn: dict[str, int] = {}  # With how many rounds had been dealt by then.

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
        return self._rounds[-1] if self._rounds else None

    @property
    def played(self) -> tuple[Round, ...]:
        """The finished rounds, in order."""
        return tuple(self._rounds[: self._finished()])

    @property
    def scores(self) -> Mapping[str, int]:
        """How many rounds each player has lost."""
        losers = self._latest_losers()
        return FrozenDict(
            {name: self._earlier_losses[name] + (name in losers) for name in self._players}
        )

    @property
    def remaining(self) -> tuple[str, ...]:
        """Who has neither withdrawn nor been eliminated."""
        seated = self._rounds[-1].players if self._rounds else self._players
        present = tuple(name for name in seated if name not in self._withdrawn)
        losers = self._latest_losers() if self._variant.elimination else ()
        return tuple(name for name in present if name not in losers) or present

    def is_over(self) -> bool:
        """Whether the agreed rounds are finished, or one player is left."""
        return self._finished() == self._length or len(self.remaining) == 1

    def winners(self) -> tuple[str, ...]:
        """The survivor, or the remaining players with the lowest score.

        :raises GameNotOverError: until the match is over.
        """
        if not self.is_over():
            raise GameNotOverError("the match is not over; play next_round() until is_over()")
        scores, remaining = self.scores, self.remaining
        best = min(scores[name] for name in remaining)
        return tuple(name for name in remaining if scores[name] == best)

    def next_round(self) -> Round:
        """The unfinished round if there is one, or else a new deal.

        A new deal makes the round before it final: that one then refuses `Round.undo`.

        :raises GameOverError: once the match is over.
        :raises LimitError: if an elimination match has gone on for 10,000 rounds.
        """
        self._check_in_progress()
        if self._finished() < len(self._rounds):
            return self._rounds[-1]
        number = len(self._rounds) + 1
        if number > MAX_ROUNDS:
            raise LimitError(f"a match has at most {MAX_ROUNDS} rounds; withdraw players to end it")
        names, dealer = self._next_seating()
        seed = self._round_seed(number)
        return self._begin(shuffled_table(self._variant, names, dealer, seed, number))

    def withdraw(self, player: str) -> None:
        """Take a player out of the match: they are not dealt in again, and cannot win.

        Their cards stay in a round in progress, so let a bot or blind draws finish it for them.

        :raises WrongPlayerError: if the name is not in the match, or has left it.
        :raises GameOverError: once the match is over.
        """
        seat_of(player, self._players)
        self._check_in_progress()
        if player not in self.remaining:
            raise WrongPlayerError(f"{player} has already left the match")
        self._withdrawn[player] = len(self._rounds)

    def _check_in_progress(self) -> None:
        if self.is_over():
            raise GameOverError("the match is over; read its winners(), or start another")

    def _finished(self) -> int:
        return len(self._rounds) - bool(self._rounds and not self._rounds[-1].is_over())

    def _latest_losers(self) -> tuple[str, ...]:
        game = self.current
        return game.outcome().losers if game and game.is_over() else ()

    def _round_seed(self, number: int) -> int:
        return chance.luck(self._seed, chance.MATCH, number)

    def _next_seating(self) -> tuple[tuple[str, ...], int]:
        """Who plays the next round, and which of them deals."""
        everyone, names = self._players, self.remaining
        last = everyone.index(self._rounds[-1].dealer) if self._rounds else self._first_dealer
        seats = lap(len(everyone), self._variant.direction, last)
        in_line = (everyone[seat] for seat in (seats if self._rounds else (last, *seats)))
        return names, names.index(next(name for name in in_line if name in names))

    def _begin(self, table: Table) -> Round:
        if last := self.current:
            self._earlier_losses.update(self._latest_losers())
            seal(last)
        self._rounds.append(start(table, self._round_seed(table.number)))
        return self._rounds[-1]

    def _progress(self) -> str:
        if self._length is None:
            return f"{counted(self._finished(), 'round')} played"
        return f"{self._finished()} of {counted(self._length, 'round')} played"

    def __copy__(self) -> "Match":
        return copy.deepcopy(self)  # A shallow copy would share the rounds.

    def __repr__(self) -> str:
        return f"<Match of {self._variant} for {', '.join(self._players)}: {self._progress()}>"

    def __str__(self) -> str:
        scores, remaining = self.scores, self.remaining
        rows = [
            (
                name,
                f"lost {scores[name]}",
                "" if name in remaining else "withdrew" if name in self._withdrawn else "out",
            )
            for name in sorted(scores, key=lambda name: (name not in remaining, scores[name]))
        ]
        lines = [f"{self._variant}: {self._progress()}", *(f"  {row}" for row in columns(rows))]
        if self.is_over():
            winners = self.winners()
            verb = "wins" if len(winners) == 1 else "share"
            lines.append(f"{listed(winners)} {verb} the match")
        return "\n".join(lines)
