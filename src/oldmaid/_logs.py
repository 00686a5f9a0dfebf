"""The history of a round as each viewer saw it, kept up to date a move at a time."""

from collections.abc import Sequence

from ._events import Draw, Offered
from ._history import Links
from ._state import State
from ._table import Table, opening

# Indices into a list of logs, after those of the seats.
SPECTATOR, HOST = -2, -1

# How many moves the logs cover, how many events each holds, and the logs.
Logs = tuple[int, int, Sequence[Links]]


def logs_at(table: Table, state: State, known: Logs | None) -> Logs:
    """Bring logs up to `state`, redacting only the events that they lack."""
    covered, length, logs = known or _opening_logs(table)
    missing, step = [], state
    while step.previous and step.moves > covered:
        missing.append(step.move)
        step = step.previous
    names = table.players
    for event in reversed(missing):
        assert event is not None
        public = event.seen_by(None)
        longer: list[Links] = [(log, public) for log in logs]
        if isinstance(event, Draw):
            seat = names.index(event.offerer)
            longer[seat] = logs[seat], event.seen_by(event.offerer)
            mover = event.drawer
        else:
            mover = event.offerer if isinstance(event, Offered) else event.player
        seat = names.index(mover)  # Whoever makes a move sees all of it.
        longer[seat], longer[HOST] = (logs[seat], event), (logs[HOST], event)
        logs = longer
    return state.moves, length + len(missing), logs


def without_last(known: Logs) -> Logs:
    covered, length, logs = known
    return covered - 1, length - 1, [log and log[0] for log in logs]


def _opening_logs(table: Table) -> Logs:
    events = opening(table)
    logs: list[Links] = [None] * (len(table.players) + 2)
    for seat, event in events:
        own, hosts, public = logs[seat], logs[HOST], event.seen_by(None)
        logs = [(log, public) for log in logs]
        logs[seat], logs[HOST] = (own, event), (hosts, event)
    return 0, len(events), logs
