"""All that records and the narrator may ask of a match, beyond its public members."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .._base.errors import SetupError
from .._referee.round import Round
from .._referee.setup import Setup, hand_sizes
from .._words.scoreboard import Scoreboard
from .match import Match


class Snapshot(NamedTuple):
    """What a record needs of a match."""

    rounds: list[Round]  # Every round that has been dealt.
    first_dealer: str
    withdrawals: dict[int, list[str]]  # Who left, by the number of rounds that had been dealt.
    cache: dict[int, Any]  # The match's own, for the text of rounds that can no longer change.


def snapshot_of(match: Match) -> Snapshot:
    rounds = [match._deals[number + 1].game for number in range(match._count.value)]
    withdrawals: dict[int, list[str]] = {}
    for name, number in match._withdrawn.items():
        withdrawals.setdefault(number, []).append(name)
    return Snapshot(
        rounds=rounds,
        first_dealer=rounds[0].dealer if rounds else match.players[match._first_dealer],
        withdrawals=withdrawals,
        cache=match._record_cache,
    )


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
