"""One match with its people and bots. It knows nothing of sockets."""

import copy
import time
from collections.abc import Iterator
from contextlib import contextmanager

import oldmaid
from oldmaid import Match, Player, Round, wire
from oldmaid.bots import Baiter, Bluffer, Gullible, Wary

from saving import Folder, Result


class Table:
    """No await comes between a change and its save, so changes never overlap."""

    def __init__(
        self, match: Match, people: list[str], folder: Folder, seeds: Iterator[int | None]
    ) -> None:
        self.match, self.people, self.folder = match, people, folder
        self.state = folder.load_state()
        self.bots: dict[str, Player] = {
            name: (Bluffer, Gullible, Baiter, Wary)[seat % 4](next(seeds))
            for seat, name in enumerate(match.players)
        }
        self.save_failed = False
        self.changed_at = time.monotonic()  # Of the match or of a seat.
        self.returned_at: dict[str, float] = {}  # When each person took their seat back.

    @property
    def game(self) -> Round:
        return self.match.current or self.match.next_round()

    def is_bot(self, name: str) -> bool:
        return name not in self.people or name in self.state.stand_ins

    def due(self) -> tuple[str, ...]:
        return () if self.game.is_over() else self.game.turn().due

    def task(self, name: str) -> str | None:
        """What to ask of this player now. With one card, there is no choice of which to raise."""
        if name not in self.due():
            return None
        turn = self.game.turn()
        return None if turn.action == "offer" and turn.size == 1 else turn.action

    def awaited(self) -> list[str]:
        """The people whose move the table is waiting for."""
        return [name for name in self.due() if self.task(name) and not self.is_bot(name)]

    def move(self, name: str, message: str) -> None:
        with self._saved():
            wire.apply(self.game, message, by=name)
        self.take_seat_back(name)

    def move_automatically(self) -> bool:
        """Make each move that is due and needs no person. Say whether there was any."""
        names = [name for name in self.due() if name not in self.awaited()]
        if names:
            with self._saved():
                for name in names:
                    if self.is_bot(name):  # When pairs are due, a bot lays the true ones.
                        message = wire.ask(self.bots[name], self.game.view(name))
                        wire.apply(self.game, message, by=name)
                    else:
                        self.game.offer(None, by=name)
        return bool(names)

    def let_bot_stand_in(self, name: str) -> None:
        with self._saved():
            self.state.stand_ins.append(name)

    def take_seat_back(self, name: str) -> None:
        if name in self.state.stand_ins:
            with self._saved():
                self.state.stand_ins.remove(name)
            self.returned_at[name] = time.monotonic()

    def result_for(self, name: str) -> Result | None:
        """The result of the round on the table, or else the latest that this person has to read."""
        if self.game.is_over():
            view = self.game.view().to_dict()
            view["history"] = []  # It is long, and a result needs only the outcome.
            return Result(self.state.match_number, self.match.to_dict(), view)
        unread = self.state.unread.get(name)
        return unread[-1] if unread else None

    def dismiss(self, name: str, result_id: str) -> None:
        """Put away a result that one person has read. If its round is still on the table, deal."""
        result = self.result_for(name)
        if result is None or result.id != result_id:
            return  # A double click.
        if self.game.is_over():
            with self._saved():
                self._keep_result(read_by=name)
                self._deal()
        else:
            with self._saved(restart_clock=False):
                self.state.unread[name].pop()

    def may_skip(self, name: str) -> bool:
        """Whether this person has left a match in which only bots are still playing."""
        remaining = self.match.remaining
        only_bots = all(map(self.is_bot, remaining))
        return only_bots and name not in remaining and not self.match.is_over()

    def skip_to_end(self, name: str) -> None:
        if self.may_skip(name):
            with self._saved():
                self._keep_result(read_by=name)
                while not self.match.is_over():
                    game = self.match.next_round()
                    oldmaid.play(game, {player: self.bots[player] for player in game.players})

    def _keep_result(self, read_by: str) -> None:
        """Before a finished round leaves the table, keep its result for everyone else."""
        if self.game.is_over() and (result := self.result_for(read_by)):
            for name in self.people:
                if name != read_by:
                    self.state.unread.setdefault(name, []).append(result)

    def _deal(self) -> None:
        if (old := self.match).is_over():
            self.match = Match(old.players, old.variant, rounds=old.rounds)
            self.state.match_number += 1
        self.match.next_round()

    @contextmanager
    def _saved(self, restart_clock: bool = True) -> Iterator[None]:
        """Save a change, or take it back. So nobody sees what a crash could undo."""
        match, state = copy.copy(self.match), copy.deepcopy(self.state)
        yield
        try:
            # The state goes first: a crash in between may repeat a result, but cannot lose one.
            self.folder.save_state(self.state)
            self.folder.save_match(self.match)
        except OSError as error:
            if not self.save_failed:
                print(f"Moves cannot be saved, so they are taken back: {error}", flush=True)
            self.match, self.state, self.save_failed = match, state, True
        else:
            self.save_failed = False
            if restart_clock:
                self.changed_at = time.monotonic()
