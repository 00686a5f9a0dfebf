"""A sequence of events that is cheap to extend and to share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias, overload

from .events import Event

# A linked list, newest event first. Each view shares all but its newest links with the last.
Links: TypeAlias = "tuple[Links, Event] | None"
# Another, of the events in which one viewer saw more than the public did, each with its index.
Secrets: TypeAlias = "tuple[Secrets, int, Event] | None"

_SHORT_WALK = 64


class History(Sequence[Event]):
    """An immutable sequence that acts as a tuple, and reads its newest events fastest."""

    __slots__ = ("_events", "_length", "_links", "_secrets")

    def __init__(self, links: Links, length: int, secrets: Secrets = None) -> None:
        self._links = links
        self._length = length
        self._secrets = secrets
        self._events: tuple[Event, ...] | None = None

    def _from(self, start: int) -> tuple[Event, ...]:
        """The events from `start` on."""
        if self._events is not None:
            return self._events[start:]
        events, links = [], self._links
        for _ in range(self._length - start):
            assert links is not None
            links, event = links
            events.append(event)
        events.reverse()
        secrets = self._secrets
        while secrets and secrets[1] >= start:
            secrets, index, event = secrets
            events[index - start] = event
        return tuple(events)

    def _all(self) -> tuple[Event, ...]:
        self._events = self._from(0)
        return self._events

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        if isinstance(index, slice):
            start, stop, step = index.indices(self._length)
            if step == 1 and stop == self._length:
                return self._from(start)
        elif self._length - (start := range(self._length)[index]) <= _SHORT_WALK:
            return self._from(start)[0]
        return self._all()[index]

    def __iter__(self) -> Iterator[Event]:
        return iter(self._all())

    def __eq__(self, other: object) -> bool:
        return self._all() == tuple(other) if isinstance(other, History | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._all())

    def __repr__(self) -> str:
        return repr(self._all())

    def __reduce__(self) -> tuple[Any, ...]:
        return as_history, (self._all(),)  # Pickle would recurse down the links.


def as_history(events: Iterable[Event]) -> Sequence[Event]:
    if isinstance(events, History):
        return events
    links: Links = None
    length = 0
    for event in events:
        links, length = (links, event), length + 1
    return History(links, length)
