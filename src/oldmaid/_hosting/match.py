"""A series of rounds, played for points or by elimination."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

import attrs

from .._base import randomness
from .._base.checks import check_int
from .._base.errors import LimitError, SetupError
from .._base.frozen import FrozenDict
from .._base.text import html_table, isolate_bidi, visible_text
from .._referee.internals import DealCount, forget_histories, history_length, losers_of, start
from .._referee.round import Round
from .._referee.setup import (
    Setup,
    cards_to_deal,
    check_seating,
    chosen_seat,
    dealer_seat,
    shuffled_setup,
)
from .._rules.players import check_name, name_taken, seat_of
from .._rules.turns import seats_after
from .._rules.variants import CLASSIC, Variant
from .._words import scoreboard
from .._words.refusals import lobby_error, refusal
from .._words.scoreboard import Scoreboard
from .._words.translator import ENGLISH
from .custom_games import refuse_custom_game

MAX_ROUNDS = 10_000
MAX_JOINS = 1000


class Change(NamedTuple):
    action: Literal["join", "withdraw"]
    player: str
    dealt: int  # How many rounds had been dealt by then.


@attrs.frozen
class _Roster:
    """Who has a seat. A join or a withdrawal replaces it whole."""

    players: tuple[str, ...]  # Everyone who has ever had one.
    looks: frozenset[str]  # How their names look, as no two may look alike.
    withdrawn: frozenset[str] = frozenset()
    changes: tuple[Change, ...] = ()


class Deal(NamedTuple):
    """A round, and what had happened before it."""

    game: Round
    # Only the latest round can change, so it alone is scored afresh on every call.
    scores: Mapping[str, int]
    late_points: Mapping[str, int]  # The part of each score that was for joining late.
    # The number of each player's latest round, this one included. For those who started the match
    # and have had none, it is 0. Newcomers are left out until they are dealt in.
    last_rounds: Mapping[str, int]
    news_before: int  # The news of a match is each round's history and then its outcome.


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
        self._starters = names = check_seating(players, variant)
        cards_to_deal(variant, len(names))
        self._variant = variant
        self._length = _check_length(rounds, variant, len(names))
        self._seed = randomness.check_seed(seed)
        self._first_dealer = dealer_seat(dealer, names)
        self._roster = _Roster(names, frozenset(map(visible_text, names)))
        # By number, from 1. A deal is part of the match only once the count has reached it.
        self._deals: dict[int, Deal] = {}
        self._count = DealCount()
        # Where a record gives someone who joined another score than rule 19 would: by how many
        # rounds had been dealt and by name, the score that they start the next one on.
        self._saved_scores: dict[tuple[int, str], int] = {}
        self._record_cache: dict[int, Any] = {}  # See internals.Snapshot.

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who started the match or has joined it, clockwise."""
        return self._roster.players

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
        """Each player's points: one for each round that they lost, and any from `join`."""
        return FrozenDict(self._points()[0])

    @property
    def remaining(self) -> tuple[str, ...]:
        """Who has neither withdrawn nor been eliminated."""
        roster, game = self._roster, self.current
        if self._variant.elimination and game:
            return self._survivors(game, roster.withdrawn)
        return tuple([name for name in roster.players if name not in roster.withdrawn])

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

    def join(self, player: str) -> None:
        """Give someone the last seat, or their old one if they left. They play from the next deal.

        Whoever comes back takes a point for each round that was dealt without them. A newcomer
        starts on the highest score of anyone who has played. The match keeps its length.

        :raises SetupError: if the name is not valid or is in use, the table is full, or the deck is
            too small; or if the last round or an elimination match's first is dealt, unless they
            left during the latest round. Each has its own :doc:`code <wire>`.
        :raises GameOverError: once the match is over.
        """
        roster, dealt = self._roster, self._count.value
        seen_as = visible_text(check_name(player))
        self._check_in_progress()
        has_left = player in roster.players and player not in self.remaining
        if seen_as in roster.looks and not has_left:
            raise name_taken(player)
        if game := self.current:
            if dealt == self._length and player not in game.players:
                raise refusal("last_round_dealt")
            withdrawn = roster.withdrawn - {player}
            if self._variant.elimination and player not in self._survivors(game, withdrawn):
                raise refusal("elimination_begun")
        if len(self.remaining) == self._variant.max_players:
            raise refusal("table_full", limit=self._variant.max_players)
        if sum(change.action == "join" for change in roster.changes) == MAX_JOINS:
            raise refusal("too_many_joins", limit=MAX_JOINS)
        cards_to_deal(self._variant, len(self.remaining) + 1)
        self._roster = _Roster(
            players=roster.players if player in roster.players else (*roster.players, player),
            looks=roster.looks | {seen_as},
            withdrawn=roster.withdrawn - {player},
            changes=(*roster.changes, Change("join", player, dealt)),
        )

    def withdraw(self, player: str) -> None:
        """Take a player out of the match: they are not dealt in again, and cannot win.

        Their cards stay in a round in progress, which a `Table` plays out for them.

        :raises WrongPlayerError: if the name is not in the match, or has left it.
        :raises GameOverError: once the match is over.
        """
        seat_of(player, self.players)
        self._check_in_progress()
        if player not in self.remaining:
            raise refusal("already_left", player=player)
        roster = self._roster
        changes = (*roster.changes, Change("withdraw", player, self._count.value))
        self._roster = attrs.evolve(roster, withdrawn=roster.withdrawn | {player}, changes=changes)

    def to_dict(self) -> dict[str, Any]:
        """The scoreboard as JSON values. It has no seed and no card, so anyone may see it."""
        board = attrs.asdict(self._scoreboard(), recurse=False)
        del board["leaving"]
        return {key: list(each) if type(each) is tuple else each for key, each in board.items()}

    def _scoreboard(self) -> Scoreboard:
        remaining, (scores, late_points) = self.remaining, self._points()
        gone = [name for name in self.players if name not in remaining]
        latest_first = sorted(gone, key=lambda name: -self._last_rounds().get(name, 0))
        eliminated = tuple(name for name in latest_first if name not in self._roster.withdrawn)
        return Scoreboard(
            variant=self._variant.name,
            players=self.players,
            rounds=self._length,
            round=self._count.value,
            played=self._finished(),
            scores=scores,
            late_points=late_points,
            remaining=remaining,
            eliminated=eliminated,
            withdrawn=tuple(name for name in gone if name in self._roster.withdrawn),
            winners=self.winners() if self.is_over() else None,
            leaving=tuple(name for name in self._latest_losers() if name in eliminated),
        )

    def _seat_among(self, names: tuple[str, ...], name: str | None) -> int | None:
        if chosen_seat(name, self.players) is not None and name not in names:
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

    def _survivors(self, game: Round, withdrawn: frozenset[str]) -> tuple[str, ...]:
        """Who is still in an elimination match, whose latest round this is."""
        present = tuple([name for name in game.players if name not in withdrawn])
        losers = self._latest_losers()
        return tuple(name for name in present if name not in losers) or present

    def _last_rounds(self) -> Mapping[str, int]:
        dealt = self._count.value
        return self._deals[dealt].last_rounds if dealt else dict.fromkeys(self.players, 0)

    def _settled_scores(self) -> dict[str, int]:
        """Each score, without what those who have joined will take at the next deal."""
        scores = dict.fromkeys(self.players, 0)
        if dealt := self._count.value:
            scores.update(self._deals[dealt].scores)
        for name in self._latest_losers():
            scores[name] += 1
        return scores

    def _points(self) -> tuple[dict[str, int], dict[str, int]]:
        """Each score, and the part of it that is for joining late, by rule 19."""
        dealt, last_rounds, settled = self._count.value, self._last_rounds(), self._settled_scores()
        scores = settled.copy()
        late_points = dict(self._deals[dealt].late_points) if dealt else {}
        # Newcomers are last, as their score depends on that of anyone who has come back.
        for name in sorted(self.remaining, key=lambda name: name not in last_rounds):
            if name in last_rounds:
                score = settled[name] + dealt - last_rounds[name]
            else:
                score = max(scores[other] for other in last_rounds)
            if (points := self._saved_scores.get((dealt, name), score) - settled[name]) > 0:
                scores[name] += points
                late_points[name] = late_points.get(name, 0) + points
        return scores, late_points

    def _round_seed(self, number: int) -> int:
        return randomness.derived_seed(self._seed, randomness.MATCH, number)

    def _next_seating(self) -> tuple[tuple[str, ...], int]:
        """Who plays the next round, and which of them deals."""
        everyone, names, game = self.players, self.remaining, self.current
        last = everyone.index(game.dealer) if game else self._first_dealer
        seats = seats_after(len(everyone), self._variant.direction, last)
        in_line = (everyone[seat] for seat in (seats if game else (last, *seats)))
        return names, names.index(next(name for name in in_line if name in names))

    def _begin(self, setup: Setup) -> Round:
        last = self._deals.get(setup.number - 1)
        game = start(setup, self._round_seed(setup.number), self._count)
        news = last.news_before + history_length(last.game) + 1 if last else 0
        last_rounds = {**self._last_rounds(), **dict.fromkeys(setup.players, setup.number)}
        self._deals[setup.number] = Deal(game, *self._points(), last_rounds, news)
        self._count.value = setup.number  # This one change makes the deal happen.
        if last:
            forget_histories(last.game)  # Few will read them again.
        return game

    def __copy__(self) -> "Match":
        return copy.deepcopy(self)  # A shallow copy would share the rounds.

    def __repr__(self) -> str:
        variant, players = isolate_bidi(self._variant.name), ENGLISH.series(self.players)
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


def _check_length(rounds: int | None, variant: Variant, players: int) -> int | None:
    if not variant.elimination:
        try:
            return check_int(players if rounds is None else rounds, "rounds", 1, MAX_ROUNDS)
        except SetupError as error:
            raise lobby_error("bad_rounds", error, limit=MAX_ROUNDS) from None
    if rounds is not None:
        message = (
            f"{isolate_bidi(variant.name)} is played by elimination, so it takes no rounds=; "
            "for points, use variant.replace(elimination=False)"
        )
        raise lobby_error("rounds_with_elimination", message)
    return None
