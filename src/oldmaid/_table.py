"""People and bots at a match.

A table keeps nothing but its match and who plays for which seat. All else is worked out from the
match whenever it is asked for, so a host may also call the match or its round directly.

With each bot it notes the last round whose end that bot has heard. Every call that moves first
tells the bots of any rounds that have ended since, and again once it has moved. So it does not
matter who made the last move or the next deal.
"""

import copy
import inspect
from bisect import bisect_right
from collections.abc import Mapping
from typing import Any, NamedTuple

from ._base.checks import check_int, check_type, show
from ._base.errors import SetupError
from ._base.frozen import FrozenDict
from ._hosting.draw_limit import DrawLimit
from ._hosting.internals import deal_of, has_withdrawn, rounds_dealt, rounds_finished
from ._hosting.match import Match
from ._referee.internals import draws_of, history_from, history_length, pairs_laid_in
from ._referee.round import Round
from ._rules.players import seat_of
from ._values import messages
from ._values.events import Event
from ._values.move_checks import check_turn_id
from ._values.moves import Move, ask, call, make
from ._values.outcome import Outcome
from ._values.protocols import Player, require_player
from ._values.views import View
from ._words.refusals import refusal
from .bots import is_built_in


class Seated(NamedTuple):
    bot: Player
    heard: int  # The number of the last round that it has heard the end of, or need not.
    stand_in: bool  # Whether it is keeping the seat for a person.


class Table:
    """People and bots at a match. It has no clock, socket or file, and no undo.

    A table knows every card, so it is for the host. It deals the first round, if that is not dealt.
    ``copy.copy(table)`` is independent, but shares any bots of your own.

    Whoever withdraws from the match can move no more, and the table plays their hand out blind. If
    that ends the match, it does the same for the person who is left.
    Each bot hears `~Player.round_over` once for each round that it is in.

    :param match: The match, at any moment.
    :param bots: The players whom the table moves for, by name. Every other name is a person.
    :raises SetupError: if it is not a match, a bot is not a player, its name is not in the match,
        or a house rule fails.
    :raises GameOverError: if the match ended before any deal.
    """

    def __init__(self, match: Match, bots: Mapping[str, Player] | None = None) -> None:
        self._match = check_type(match, Match, "the match")
        self._seats: dict[str, Seated] = {}
        for name, bot in check_bots(bots).items():
            self.seat(name, bot)
        if match.current is None:
            match.next_round()

    @property
    def match(self) -> Match:
        """The match, for its scores, and to `~Match.join` or `~Match.withdraw`."""
        return self._match

    @property
    def bots(self) -> Mapping[str, Player]:
        """The bot in each seat that has one. It is read-only; change it with `seat`."""
        return FrozenDict({name: seated.bot for name, seated in self._seats.items()})

    @property
    def due(self) -> tuple[str, ...]:
        """The people who are waited for. There are none between rounds, or after the match."""
        game = self._round
        return () if game.is_over() else tuple(filter(self._waits_for, game.turn().due))

    def advance(self, *, deal: bool = True) -> tuple[str, ...]:
        """Let the bots move, and deal each new round, until only people are due.

        :param deal: False stops at the end of a round, so that people can look at it.
        :return: `due`.
        :raises LimitError: if the bots make 10,000 draws without a pair. They can be played on.
        :raises SetupError, IllegalMoveError, CardError: as `step` does.
        """
        check_type(deal, bool, "deal")
        self._move_bots()
        while deal and self._round.is_over() and not self._match.is_over():
            self._match.next_round()
            self._move_bots()
        return self.due

    def step(self, name: str | None = None, *, at: int | None = None) -> bool:
        """Make one move, and never a deal.

        :param name: Whom to make a blind move for, as when their time is up. A blind lay is of the
            true pairs. None makes the next move that nobody is waited for, such as a bot's.
        :param at: The id of the turn that a timer was set for. Once that has passed, nothing moves.
        :return: Whether there was such a move to make.
        :raises WrongPlayerError: if the name is not in the match.
        :raises SetupError: if a bot is async, or a house rule fails.
        :raises IllegalMoveError, CardError: if a bot's answer is refused, with a message that names
            it, or ``at`` is not a number.
        """
        if name is not None:
            seat_of(name, self._match.players)
        turn_id = None if at is None else check_turn_id(at)
        self._tell_bots()
        game = self._round
        if game.is_over():
            return False
        turn = game.turn()
        if turn_id not in (None, turn.id):
            return False
        for mover in turn.due:
            if mover == name or (name is None and not self._waits_for(mover)):
                if name is None and mover in self._seats and mover in self._match.remaining:
                    move = ask(self._seats[mover].bot, turn.action, mover, turn.id, game.view)
                else:
                    move = Move(turn.action, mover)
                make(game, move)
                self._tell_bots()
                return True
        return False

    def apply(
        self, message: dict[str, Any] | str | bytes, *, by: str, false_pairs: bool = False
    ) -> None:
        """Make the move in a message, as `wire.apply <oldmaid.wire.apply>` does.

        It accepts a person whose seat a bot is keeping. The bots do not move until you `advance`.

        :raises WrongPlayerError: if ``by`` is no longer in the match or is not yet dealt in, or
            the move is not theirs.
        :raises IllegalMoveError, StaleMoveError, CardError, SetupError: as ``wire.apply`` does.
        :raises GameOverError: between rounds, and at the end.
        """
        seat_of(by, self._match.players)
        if by not in self._match.remaining:
            raise refusal("already_left", player=by)
        if by not in self._round.players:
            raise refusal("not_dealt_in", player=by)
        messages.apply(self._round, message, by, false_pairs)
        self._tell_bots()

    def view(self, name: str | None) -> View:
        """A player's view of the latest round.

        For None, anyone who is not in that round, or anyone who has withdrawn, it is a spectator's.

        :raises SetupError: if the name is not text.
        """
        game = self._round
        is_playing = _check_viewer(name) in game.players and not has_withdrawn(self._match, name)
        return game.view(name if is_playing else None)

    def news(self, name: str | None, since: int = 0) -> list[Event | Outcome]:
        """Each round's events as someone saw them, and then its outcome.

        News only grows, and reading it changes nothing. Everyone has the same items at the same
        numbers, so keep one count for each client, and add to it the length of each result.

        :param name: Anyone. In rounds that they were not dealt into, they see what a spectator
            does. So does None.
        :param since: How many items they have had.
        :raises SetupError: if the name is not text, or ``since`` is not a whole number from 0 up.
        """
        match, viewer, index = self._match, _check_viewer(name), check_int(since, "since", 0)
        numbers = range(1, rounds_dealt(match) + 1)
        first = bisect_right(numbers, index, key=lambda number: deal_of(match, number).news_before)
        news: list[Event | Outcome] = []
        for number in numbers[first - 1 :]:
            deal = deal_of(match, number)
            news += _news_of(deal.game, max(index - deal.news_before, 0), viewer)
        return news

    def seat(self, name: str, bot: Player | None, *, stand_in: bool = False) -> None:
        """Put a bot in a seat, in place of a person or another bot. None gives it to the person.

        :param stand_in: Whether the bot only keeps the seat for someone who is away. It then moves
            only while some person who is still in has their own seat. Otherwise the table waits for
            the one who is away.
        :raises SetupError: if the name is not in the match, the bot is not a plain player, or
            ``stand_in`` is not a bool.
        """
        seat_of(name, self._match.players, SetupError)
        check_type(stand_in, bool, "stand_in")
        if bot is not None:
            _check_bot(bot, name)
        self._tell_bots()  # One that leaves must first hear of the rounds that it played.
        if bot is None:
            self._seats.pop(name, None)
        else:
            self._seats[name] = Seated(bot, rounds_finished(self._match), stand_in)

    @property
    def _round(self) -> Round:
        return deal_of(self._match, rounds_dealt(self._match)).game

    def _waits_for(self, name: str) -> bool:
        """Whether a person is to make this seat's moves."""
        remaining = self._match.remaining
        if name not in remaining or self._match.is_over():
            return False
        if name not in self._seats:
            return True
        # A stand-in is there so that other people need not wait, so without them it does not move.
        return self._seats[name].stand_in and all(other in self._seats for other in remaining)

    def _move_bots(self) -> None:
        game, limit = self._round, DrawLimit()
        draws, pairs = draws_of(game), pairs_laid_in(game)
        while self.step():
            if draws_of(game) != draws:
                limit.count_draw()
            if pairs_laid_in(game) != pairs:
                limit.count_pair()
            if not limit.left:
                raise limit.error()
            draws, pairs = draws_of(game), pairs_laid_in(game)

    def _tell_bots(self) -> None:
        finished = rounds_finished(self._match)
        for name in list(self._seats):
            # A seat is read afresh each time, as a bot may call the table while it listens.
            while (seated := self._seats.get(name)) and seated.heard < finished:
                # This comes first, so that no interrupt or error can make it hear one twice.
                self._seats[name] = seated._replace(heard=seated.heard + 1)
                game = deal_of(self._match, seated.heard + 1).game
                if name in game.players:
                    call(seated.bot, "round_over", name, game.view)

    def __copy__(self) -> "Table":
        # To deepcopy, an object that is in the memo has been copied already.
        shared = {id(bot): bot for bot in self.bots.values() if not is_built_in(bot)}
        return copy.deepcopy(self, shared)

    def __repr__(self) -> str:
        return f"<Table of {self._match!r}, with bots for {list(self._seats)}>"


def _check_viewer(name: str | None) -> str | None:
    return None if name is None else check_type(name, str, "the name")


def _news_of(game: Round, index: int, viewer: str | None) -> list[Event | Outcome]:
    news: list[Event | Outcome] = [event.seen_by(viewer) for event in history_from(game, index)]
    if game.is_over() and index <= history_length(game):
        news.append(game.outcome())
    return news


def check_bots(bots: Mapping[str, Player] | None) -> dict[str, Player]:
    if not isinstance(bots, Mapping | None):
        raise SetupError(f"the bots must map names to players, not be {show(bots)}")
    return {name: _check_bot(bot, str(name)) for name, bot in (bots or {}).items()}


def _check_bot(bot: Player, name: str) -> Player:
    # It would be refused when it is called, but that may be just after a person's move was made.
    if inspect.iscoroutinefunction(require_player(bot, name).round_over):
        raise SetupError(f"the bot for {show(name)} is async, and a table cannot wait")
    return bot


def seats_of(table: Table) -> dict[str, Seated]:
    """The table's own dict, for a record to read or to fill."""
    return table._seats  # noqa: SLF001 (a public member would be a promise)
