"""Asking a variant's house rules whether the round ends, who draws from whom, and who wins.

The referee first works out the next state as usual. It then shows each rule in turn a spectator's
view of that state, and lets the rule end the round, or replace the turn or the winners. As a rule
sees nothing but that view, no choice of its can depend on a hidden card.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice

from .._base.checks import MAX_CARDS, check_type, show
from .._base.errors import SetupError
from .._base.text import isolate_bidi
from .._rules.house_rule import ask
from .._rules.players import seat_of
from .._rules.turns import TurnSeats
from .._values.views import View
from .judging import false_pairs
from .setup import Setup
from .state import End, State


def is_asked(setup: Setup, state: State) -> bool:
    return bool(setup.winner_rules if state.end else setup.turn_rules and not state.laying)


def apply_house_rules(setup: Setup, states: Sequence[State], view: Callable[[], View]) -> None:
    """Amend the last of the states, which is not in the round's own list yet."""
    state = states[-1]
    if not state.end:
        _decide_turn(setup, state, view)
    if state.end and not false_pairs(setup, states):
        _decide_winners(setup, state, view)


def _decide_turn(setup: Setup, state: State, view: Callable[[], View]) -> None:
    for rule, method in setup.turn_rules:
        seats = state.seats
        if method == "ends":
            if ask(rule, method, view(), _check_ends):
                state.end = End(is_early=True, decided_by=rule.name)
                return
        elif method == "drawer":
            seat = ask(rule, method, view(), partial(_check_seat, setup, state, None))
            if seat is not None and seat != seats.drawer:
                new = setup.turns.with_drawer(state.with_cards, seat)
                state.seats = TurnSeats(new.offerer, seat, new.next_seat, seats.usual or seats)
        else:
            seat = ask(rule, method, view(), partial(_check_seat, setup, state, seats.drawer))
            if seat is not None:
                state.seats = seats.with_offerer(seat, "rule")


def _check_ends(answer: object) -> bool:
    """As with a rule's other methods, None changes nothing."""
    return answer is not None and check_type(answer, bool, "the answer")


def _check_seat(setup: Setup, state: State, drawer: int | None, name: object) -> int | None:
    if name is None:
        return None
    seat = seat_of(name, setup.players, SetupError)
    if not state.hands[seat]:
        raise SetupError(f"{isolate_bidi(setup.players[seat])} has no cards")
    if seat == drawer:
        raise SetupError(f"{isolate_bidi(setup.players[seat])} cannot draw from their own hand")
    return seat


def _decide_winners(setup: Setup, state: State, view: Callable[[], View]) -> None:
    for rule in setup.winner_rules:
        usual = view()
        winners = ask(rule, "winners", usual, partial(_check_winners, setup.players))
        if winners is not None and winners != usual.outcome().winners:
            assert state.end is not None
            state.end = End(state.end.is_early, rule.name, winners)


def _check_winners(players: tuple[str, ...], names: object) -> tuple[str, ...] | None:
    if names is None:
        return None
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise SetupError(f"the winners must be a list of names, not {show(names)}")
    seats = [seat_of(name, players, SetupError) for name in islice(names, MAX_CARDS + 1)]
    if len(seats) > MAX_CARDS:
        raise SetupError("the list of winners does not end")
    return tuple(players[seat] for seat in sorted(set(seats)))
