"""The pages that are open on a table: what they say, what they are sent, and when bots move.

A transport drives a room by plain calls: `enter` and `leave` for each page, `hear` for each
message, and `tick` as time passes. Nothing here waits, so changes never overlap.
"""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import oldmaid

from screen import Notices, Screen
from table import HostedTable

WELCOME = 10  # Seconds for which everyone is told that a person is back.
WARNING = 2 / 3  # The part of the table's patience after which a person is warned.
READING_TIME = 180  # Seconds more for a person who is reading the rules for the first time.
LONGEST_TICK = 2  # Seconds.

Send = Callable[[dict[str, Any]], None]


@dataclass(eq=False)
class Visitor:
    """One open page. A person may have several."""

    screen: Screen
    send: Send
    is_reading: bool = False  # Whether the rules cover the table.


class Room:
    def __init__(
        self,
        hosted: HostedTable,
        language: str,
        prompts: dict[str, str],
        pause: float = 1.2,
        patience: float = 30,
    ) -> None:
        """Bots think for `pause` seconds, and may stand in for a person after `patience`."""
        self.hosted, self.language, self.prompts = hosted, language, prompts
        self.pause, self.patience = max(pause, 0.01), patience
        self.visitors: list[Visitor] = []
        self.heard_at: dict[str, float] = {}  # When each person last gave a sign of being there.
        self.know_rules: set[str] = set()  # The people who have closed the rules.
        self.unwatched_at = time.monotonic()  # When nobody last had the table in sight.
        self.shown = self.notices()

    def enter(self, name: str, send: Send) -> Visitor:
        visitor = Visitor(Screen(self.hosted, name, self.language), send)
        self.visitors.append(visitor)
        self.heard_at[name] = time.monotonic()
        send(visitor.screen.message(self.notices()) | {"prompts": self.prompts})
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)

    def hear(self, visitor: Visitor, text: str) -> None:
        hosted, name = self.hosted, visitor.screen.you
        try:
            match parsed(text):
                case {"type": "here"}:  # A tap that is not yet a move.
                    self.heard_at[name] = time.monotonic()
                    self._keep_notices_current()
                    return
                case {"type": "reading", "rules": bool(is_reading)}:
                    visitor.is_reading = is_reading
                    if not is_reading:
                        self.know_rules.add(name)
                        self.heard_at[name] = time.monotonic()
                    self._keep_notices_current()
                    return
                case {"type": "dismiss", "result": str(result_id)}:
                    hosted.dismiss(name, result_id)
                case {"type": "skip", "part": str(part)}:
                    hosted.skip(name, part)
                case {"type": "let_bot_play", "for": str(absent)}:
                    if absent in self.notices().late and name in hosted.playing():
                        hosted.let_bot_stand_in(absent)
                case {"type": "take_seat_back"}:
                    hosted.take_seat_back(name)
                case _:
                    hosted.move(name, text)
        except oldmaid.StaleMoveError:
            pass  # A double click.
        except oldmaid.OldMaidError as error:
            visitor.send({"error": error.to_dict() | {"message": visitor.screen.say(error)}})
        else:
            self.publish()

    @property
    def tick_interval(self) -> float:
        """How many seconds to wait before the next tick."""
        return LONGEST_TICK if self.hosted.save_failed else min(self.pause / 4, LONGEST_TICK)

    def tick(self) -> None:
        """Let the bots move once they have had time to think, if anyone is there to see it."""
        now = time.monotonic()
        if all(visitor.is_reading for visitor in self.visitors):
            self.unwatched_at = now
        has_thought = now - max(self.hosted.changed_at, self.unwatched_at) >= self.pause
        if has_thought and self.hosted.move_automatically():
            self.publish()
        self._keep_notices_current()

    def notices(self) -> Notices:
        hosted, now = self.hosted, time.monotonic()
        returned = [name for name, then in hosted.returned_at.items() if now - then < WELCOME]
        # Only another player can call in a bot, so someone who plays alone is never hurried.
        awaited = hosted.awaited() if len(hosted.playing()) > 1 else []
        idle = {name: now - self._idle_from(name) for name in awaited}
        return Notices(
            warned=[name for name in awaited if idle[name] > WARNING * self.patience],
            late=[name for name in awaited if idle[name] > self.patience],
            back=[name for name in returned if name not in hosted.table.bots],
        )

    def publish(self) -> None:
        self.shown = self.notices()
        for visitor in self.visitors:
            visitor.send(visitor.screen.message(self.shown))

    def _idle_from(self, name: str) -> float:
        """A first reader gets longer, but not for ever: they may have left the rules open."""
        since = max(self.hosted.changed_at, self.heard_at.get(name, 0))
        is_reading = any(each.is_reading for each in self.visitors if each.screen.you == name)
        return since + READING_TIME if is_reading and name not in self.know_rules else since

    def _keep_notices_current(self) -> None:
        if self.notices() != self.shown:
            self.publish()


def parsed(text: str) -> object:
    """The JSON in a message, or None. What is not the page's own goes on to wire.apply."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
