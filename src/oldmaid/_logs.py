"""The history of a round as each viewer saw it, kept up to date a move at a time."""

from collections.abc import Iterable, Sequence

from ._events import Draw, Event, Offered
from ._history import Links
from ._state import State
from ._table import Table, opening

# Indices into a list of logs, after those of the seats.
SPECTATOR, HOST = -2, -1

# How many moves the logs cover, how many events each holds, and the logs.
Logs = tuple[int, int, Sequence[Links]]


def logs_at(table: Table, state: State, logs: Logs | None) -> Logs:
    """Bring logs up to `state`, redacting only the events that they lack."""
    if logs is None:
        events = opening(table)
        logs = 0, len(events), _extended(table, [None] * (len(table.players) + 2), events)
    covered, length, links = logs
    missing = []
    step = state
    while step.moves > covered:
        assert step.move is not None
        assert step.previous is not None
        missing.append(step.move)
        step = step.previous
    return state.moves, length + len(missing), _extended(table, links, reversed(missing))


def without_last(logs: Logs) -> Logs:
    covered, length, links = logs
    return covered - 1, length - 1, [log and log[0] for log in links]


def _extended(table: Table, logs: Sequence[Links], events: Iterable[Event]) -> Sequence[Links]:
    names = table.players
    for event in events:
        public = event.seen_by(None)
        longer: list[Links] = [(log, public) for log in logs]
        longer[HOST] = logs[HOST], event
        if isinstance(event, Draw):
            insiders: tuple[str, ...] = event.drawer, event.offerer
        else:
            insiders = (event.offerer if isinstance(event, Offered) else event.player,)
        for name in insiders:
            seat = names.index(name)
            longer[seat] = logs[seat], event.seen_by(name)
        logs = longer
    return logs
