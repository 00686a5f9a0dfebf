"""One match with its people and bots, kept on disk. It knows nothing of sockets."""

import copy
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import oldmaid
from oldmaid import Match, Player, Round, records, wire
from oldmaid.bots import Baiter, Bluffer, Gullible, Wary


class Result(NamedTuple):
    """A finished round, and the match as it stood then."""

    number: int
    match: Match


class Table:
    """No await comes between a move and its save, so it needs no lock."""

    def __init__(self, match: Match, people: list[str], path: Path, seeds: Iterator[int]) -> None:
        self.match, self.people, self.path = match, people, path
        self.bots: dict[str, Player] = {
            name: (Bluffer, Gullible, Baiter, Wary)[seat % 4](next(seeds))
            for seat, name in enumerate(match.players)
        }
        self.absent: set[str] = set()  # The people whom a bot is standing in for.
        self.unread: dict[str, Result] = {}  # Each person keeps a result until they dismiss it.
        self.save_failed = False
        self.moved_at = time.monotonic()
        self._results = 0
        self._post_result()

    @property
    def game(self) -> Round:
        return self.match.current or self.match.next_round()

    def due(self) -> str | None:
        if self.game.is_over():
            return None
        turn = self.game.turn()
        return turn.drawer if turn.offered else turn.offerer

    def is_bot(self, name: str) -> bool:
        return name not in self.people or name in self.absent

    def move(self, name: str, message: str) -> None:
        self._saved(lambda: wire.apply(self.game, message, by=name))
        self.absent.discard(name)

    def let_bot_move(self, name: str) -> None:
        message = wire.ask(self.bots[name], self.game.view(name))
        self._saved(lambda: wire.apply(self.game, message, by=name))

    def dismiss(self, name: str, number: object) -> None:
        """Put away one person's result. If nobody has dealt since, deal."""
        result = self.unread.get(name)
        if result is None or result.number != number:
            return  # A double click.
        if self.game.is_over() and not self._saved(self._deal):
            return
        if self.unread[name] is result:  # A round can be over as soon as it is dealt.
            del self.unread[name]

    def _deal(self) -> None:
        if (old := self.match).is_over():
            seed = oldmaid.secret_seed()
            self.match = Match(old.players, old.variant, rounds=old.rounds, seed=seed)
        self.match.next_round()

    def _saved(self, change: Callable[[], None]) -> bool:
        """Make a change and save it, or take it back. So nobody sees what a crash could undo."""
        before = copy.copy(self.match)
        change()
        try:
            records.save(self.match, self.path)
        except OSError as error:
            if not self.save_failed:
                print(f"Moves cannot be saved, so they are taken back: {error}", flush=True)
            self.match, self.save_failed = before, True
            return False
        self.save_failed, self.moved_at = False, time.monotonic()
        self._post_result()
        return True

    def _post_result(self) -> None:
        if self.game.is_over():
            self._results += 1
            self.unread = dict.fromkeys(self.people, Result(self._results, copy.copy(self.match)))
