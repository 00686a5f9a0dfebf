"""The pages that are open on a table: what they say, what they are sent, and when bots move.

A transport drives a room by plain calls: `enter` and `leave` for each page, `hear` for each
message, and `tick` as time passes. Nothing here waits, so changes never overlap.
"""

import json
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import oldmaid

from screen import Notices, Screen
from table import Table

WELCOME = 10  # Seconds for which everyone is told that a person is back.
LONGEST_TICK = 2  # Seconds.

Send = Callable[[dict[str, Any]], None]


class Visitor(NamedTuple):
    """One open page. A person may have several."""

    screen: Screen
    send: Send


class Room:
    def __init__(
        self,
        table: Table,
        language: str,
        prompts: dict[str, str],
        pause: float = 1.2,
        patience: float = 30,
    ) -> None:
        """Bots think for `pause` seconds, and may stand in for a person after `patience`."""
        self.table, self.language, self.prompts = table, language, prompts
        self.pause, self.patience = max(pause, 0.01), patience
        self.visitors: list[Visitor] = []
        self.shown = self.notices()

    def enter(self, name: str, send: Send) -> Visitor:
        visitor = Visitor(Screen(self.table, name, self.language, self.prompts), send)
        self.visitors.append(visitor)
        send(visitor.screen.message(self.notices()))
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)

    def hear(self, visitor: Visitor, text: str) -> None:
        table, name = self.table, visitor.screen.you
        try:
            match parsed(text):
                case {"type": "dismiss", "result": str(result_id)}:
                    table.dismiss(name, result_id)
                case {"type": "skip_to_end"}:
                    table.skip_to_end(name)
                case {"type": "let_bot_play", "for": str(absent)}:
                    if absent in self.notices().late:
                        table.let_bot_stand_in(absent)
                case {"type": "take_seat_back"}:
                    table.take_seat_back(name)
                case _:
                    table.move(name, text)
        except oldmaid.StaleMoveError:
            pass  # A double click.
        except oldmaid.OldMaidError as error:
            visitor.send({"error": error.to_dict() | {"message": visitor.screen.say(error)}})
        else:
            self.publish()

    @property
    def tick_interval(self) -> float:
        """How many seconds to wait before the next tick."""
        return LONGEST_TICK if self.table.save_failed else min(self.pause / 4, LONGEST_TICK)

    def tick(self) -> None:
        """Let the bots move once they have had time to think, and keep the notices current."""
        has_thought = time.monotonic() - self.table.changed_at >= self.pause
        if (has_thought and self.table.move_automatically()) or self.notices() != self.shown:
            self.publish()

    def notices(self) -> Notices:
        table, now = self.table, time.monotonic()
        returned = [name for name, then in table.returned_at.items() if now - then < WELCOME]
        return Notices(
            late=table.awaited() if now - table.changed_at > self.patience else [],
            back=[name for name in returned if not table.is_bot(name)],
        )

    def publish(self) -> None:
        self.shown = self.notices()
        for screen, send in self.visitors:
            send(screen.message(self.shown))


def parsed(text: str) -> object:
    """The JSON in a message, or None. What is not the page's own goes on to wire.apply."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
