"""All that records, tables and the narrator may ask of a match, beyond its public members."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from .._base.errors import SetupError
from .._referee.round import Round
from .._referee.setup import Setup, hand_sizes
from .._words.scoreboard import Scoreboard
from .match import Change, Deal, Match


class Snapshot(NamedTuple):
    """What a record needs of a match."""

    starters: tuple[str, ...]
    first_dealer: str  # As the match was made, whoever then dealt.
    rounds: list[Round]  # Every round that has been dealt.
    changes: dict[int, list[Change]]  # Who came and went, by how many rounds had been dealt.
    late_points: dict[int, dict[str, int]]  # Likewise, the points given to those who came.
    cache: dict[int, Any]  # The match's own, for the text of rounds that can no longer change.


def snapshot_of(match: Match) -> Snapshot:
    changes: dict[int, list[Change]] = {}
    for change in match._roster.changes:
        changes.setdefault(change.dealt, []).append(change)
    return Snapshot(
        starters=match._starters,
        first_dealer=match.players[match._first_dealer],
        rounds=[match._deals[number + 1].game for number in range(match._count.value)],
        changes=changes,
        late_points={dealt: _points_given(match, dealt) for dealt in changes if dealt},
        cache=match._record_cache,
    )


def _points_given(match: Match, number: int) -> dict[str, int]:
    """The points for joining between a round's deal and the next."""
    is_latest = number == match._count.value
    before = match._deals[number].late_points
    after = match._points()[1] if is_latest else match._deals[number + 1].late_points
    given = {name: after.get(name, 0) - before.get(name, 0) for name in match.players}
    return {name: points for name, points in given.items() if points}


def settled_scores(match: Match) -> dict[str, int]:
    return match._settled_scores()


def replay_points(match: Match, given: Mapping[str, int]) -> None:
    """Give those who have joined since the last deal the points that a record has for them.

    A score that today's rule also gives is left to that rule, so that it follows the round.
    """
    settled, last_rounds = match._settled_scores(), match._last_rounds()
    for name in sorted(given, key=lambda name: name not in last_rounds):  # Newcomers last.
        if (score := settled[name] + given[name]) != match.scores[name]:
            match._saved_scores[match._count.value, name] = score


def has_withdrawn(match: Match, name: str | None) -> bool:
    return name in match._roster.withdrawn


def deal_of(match: Match, number: int) -> Deal:
    return match._deals[number]


def rounds_dealt(match: Match) -> int:
    return match._count.value


def rounds_finished(match: Match) -> int:
    return match._finished()


def replay_deal(match: Match, read_setup: Callable[[tuple[str, ...], int], Setup]) -> Round:
    """Begin a recorded round, with the hands as they were dealt.

    :param read_setup: Reads the deal, given who plays and which of them is due to deal.
    """
    if match.is_over():
        raise SetupError("the match was already over")
    if match.current and not match.current.is_over():
        raise SetupError("the round before it is not finished")
    players, due = match._next_seating()
    setup = read_setup(players, due)
    sizes = hand_sizes(match.variant, len(players), setup.dealer)
    if list(map(len, setup.dealt)) != sizes:
        raise SetupError(f"the whole deck must be dealt, in hands of {sizes} cards")
    return match._begin(setup)


def scoreboard_of(match: Match) -> Scoreboard:
    return match._scoreboard()
