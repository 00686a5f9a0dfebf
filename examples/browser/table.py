"""An `oldmaid.Table`, with what a page needs besides: results to read, and a save at each change.

It knows nothing of sockets or files.
"""

import copy
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from itertools import chain, cycle
from typing import Any, Self

import oldmaid
from oldmaid import Match, Player, Variant, View, records, wire
from oldmaid.bots import Baiter, Bluffer, Gullible, Wary

from support.seeds import bot_seeds

ANIMALS = list("🐶🐢🐝🐰🦊🐻🐼🐸🐳🐧🐙🦄")

# Keeps what HostedTable.to_dict gave. If it raises OSError, the change is taken back.
Save = Callable[[dict[str, Any]], None]


class DamagedSaveError(ValueError):
    """What was saved is not a whole table."""


def animals(prompts: dict[str, str]) -> Variant:
    return Variant(prompts["animals"], oldmaid.TwinDeck(ANIMALS, odd="👵"))


def with_bots(people: list[str], seats: int, prompts: dict[str, str]) -> list[str]:
    """The names at a table of this size: the people, and then bots."""
    spare = [name for name in prompts["bot_names"].split() if name not in people]
    return people + spare[: max(seats - len(people), 0)]


@dataclass(frozen=True)
class Result:
    """A finished round. It holds no words, as a restart may change the language."""

    match_number: int
    scoreboard: dict[str, Any]  # As it stood after the round.
    view: dict[str, Any]  # A spectator's.

    @property
    def id(self) -> str:
        return f"{self.match_number}.{self.scoreboard['round']}"

    def outcome(self) -> oldmaid.Outcome:
        return wire.read_view(self.view).outcome()


@dataclass
class State:
    """What a table must remember besides its match."""

    match_number: int = 1
    unread: dict[str, list[Result]] = field(default_factory=dict)  # By person, the oldest first.

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        unread = {
            name: [Result(**result) for result in results]
            for name, results in dict(data["unread"]).items()
        }
        for result in chain(*unread.values()):
            result.outcome()  # If it is damaged, say so now, and not when its reader comes.
        return cls(int(data["match_number"]), unread)


def seeded_bots(names: tuple[str, ...], seed: int | None) -> dict[str, Player]:
    """A bot for every seat, as any person may come to need one."""
    kinds, seeds = cycle([Bluffer, Gullible, Baiter, Wary]), bot_seeds(seed)
    return {name: next(kinds)(next(seeds)) for name in names}


class HostedTable:
    def __init__(
        self, table: oldmaid.Table, people: list[str], state: State, save: Save, seed: int | None
    ) -> None:
        self.table, self.people, self.state, self.save = table, people, state, save
        self.spare_bots = seeded_bots(self.match.players, seed)
        for name, bot in self.spare_bots.items():
            # A record from before 3.0 does not say which of its bots stand in.
            if name in table.bots or name not in people:
                self._seat(name, table.bots.get(name, bot))
        self.save_failed = False
        self.changed_at = time.monotonic()  # Of the match or of a seat.
        self.returned_at: dict[str, float] = {}  # When each person took their seat back.

    @classmethod
    def new(cls, match: Match, people: list[str], save: Save, seed: int | None = None) -> Self:
        """Deal a match's first round. Bots take the other seats, and `seed` is for them."""
        return cls(oldmaid.Table(match), people, State(), save, seed)

    @classmethod
    def from_dict(cls, data: dict[str, Any], save: Save, seed: int | None = None) -> Self:
        """The record may be a match's. Then its bots are new, and "stand_ins" may name people."""
        try:
            table, people = records.loads(data["record"], oldmaid.Table), list(data["people"])
            if not people or not set(people) <= set(table.match.players):
                raise ValueError("its people are not in its match")
            hosted = cls(table, people, State.from_dict(data), save, seed)
            for name in data.get("stand_ins", []):
                table.seat(name, hosted.spare_bots[name], stand_in=True)
        except (KeyError, TypeError, ValueError, oldmaid.OldMaidError) as error:
            raise DamagedSaveError(str(error)) from error
        return hosted

    def to_dict(self) -> dict[str, Any]:
        return {"record": records.dumps(self.table), "people": self.people, **asdict(self.state)}

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def view(self) -> View:
        """A spectator's view of the round on the table."""
        return self.table.view(None)

    def stand_ins(self) -> list[str]:
        """The people whom a bot is playing for."""
        return [name for name in self.people if name in self.table.bots]

    def playing(self) -> list[str]:
        """The people who are still in, and have their own seat. Stand-ins move only for them."""
        return [name for name in self.match.remaining if name not in self.table.bots]

    def due(self) -> tuple[str, ...]:
        """Everyone who has a move to make, bots too."""
        return () if self.view.is_over() else self.view.turn().due

    def task(self, name: str) -> str | None:
        """What to ask of this player now. With one card, there is no choice of which to raise."""
        if name not in self.due():
            return None
        turn = self.view.turn()
        return None if turn.action == "offer" and turn.size == 1 else turn.action

    def awaited(self) -> list[str]:
        """The people whose move the table is waiting for."""
        return [name for name in self.table.due if self.task(name)]

    def move(self, name: str, message: str) -> None:
        with self._saved():
            self.table.apply(message, by=name)
        self.take_seat_back(name)

    def move_automatically(self) -> bool:
        """Make each move that is due and needs no person. Say whether there was any."""
        names = [name for name in self.due() if name not in self.awaited()]
        if names:
            with self._saved():
                for name in names:
                    self.table.step(name if name in self.table.due else None)
        return bool(names)

    def let_bot_stand_in(self, name: str) -> None:
        with self._saved():
            self._seat(name, self.spare_bots[name])

    def take_seat_back(self, name: str) -> None:
        if name in self.stand_ins():
            with self._saved():
                self.table.seat(name, None)
            self.returned_at[name] = time.monotonic()

    def result_for(self, name: str) -> Result | None:
        """The result of the round on the table, or else the latest that this person has to read."""
        if self.view.is_over():
            view = self.view.to_dict()
            view["history"] = []  # It is long, and a result needs only the outcome.
            return Result(self.state.match_number, self.match.to_dict(), view)
        unread = self.state.unread.get(name)
        return unread[-1] if unread else None

    def dismiss(self, name: str, result_id: str) -> None:
        """Put away a result that one person has read. If its round is still on the table, deal."""
        result = self.result_for(name)
        if result is None or result.id != result_id:
            return  # A double click.
        if self.view.is_over():
            with self._saved():
                self._keep_result(read_by=name)
                self._deal()
        else:
            with self._saved(restart_clock=False):
                self.state.unread[name].pop()

    def skippable(self) -> str | None:
        """Whether the "match" or the "round" is left to the bots. A stand-in does not count."""
        if not self.match.is_over() and not set(self.people) & set(self.match.remaining):
            return "match"
        view = self.view
        if not view.is_over() and not any(view.card_counts.get(name) for name in self.people):
            return "round"
        return None

    def skip(self, name: str, part: str) -> None:
        """Let the bots play to the end of the match or of the round, if that is still on offer."""
        if part == self.skippable():
            with self._saved():
                self._keep_result(read_by=name)
                self.table.advance(deal=part == "match")

    def _seat(self, name: str, bot: Player) -> None:
        self.table.seat(name, bot, stand_in=name in self.people)

    def _keep_result(self, read_by: str) -> None:
        """Before a finished round leaves the table, keep its result for everyone else."""
        if self.view.is_over() and (result := self.result_for(read_by)):
            for name in self.people:
                if name != read_by:
                    self.state.unread.setdefault(name, []).append(result)

    def _deal(self) -> None:
        if (old := self.match).is_over():
            match = Match(old.players, old.variant, rounds=old.rounds)
            bots, self.table = self.table.bots, oldmaid.Table(match)
            for name, bot in bots.items():
                self._seat(name, bot)
            self.state.match_number += 1
        else:
            self.match.next_round()

    @contextmanager
    def _saved(self, restart_clock: bool = True) -> Iterator[None]:
        """Save a change, or take it back. So nobody sees what a crash could undo."""
        table, state = copy.copy(self.table), copy.deepcopy(self.state)
        yield
        try:
            self.save(self.to_dict())
        except OSError as error:
            if not self.save_failed:
                print(f"Moves cannot be saved, so they are taken back: {error}", flush=True)
            self.table, self.state, self.save_failed = table, state, True
        else:
            self.save_failed = False
            if restart_clock:
                self.changed_at = time.monotonic()
