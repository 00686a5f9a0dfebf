"""Blind play in machine code: the very games that `Round` plays.

A hand never holds two cards of a kind, so it is one integer with a bit for each kind, and XOR both
adds a card and lays down a pair. The turn order comes as a table from `_rules.turns`. The random
numbers are those of `_base.randomness`, used in the same way as the referee uses them.

Numba turns a mix of signed and unsigned 64-bit integers into floats, hence all the ``u64()``.
"""

import contextlib
import functools
from collections.abc import Callable
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy import uint64 as u64
from numpy.typing import NDArray

from ..._base import randomness
from ..._rules.turns import seats_after, turn_table
from ..._rules.variants import Variant

F = TypeVar("F", bound=Callable[..., object])

ENABLED = not numba.config.DISABLE_JIT  # As plain Python this would be slower than Round.

_GAMMA, _MIX_1, _MIX_2 = u64(randomness.GAMMA), u64(randomness.MIX_1), u64(randomness.MIX_2)
_DEAL, _FAN, _CHOICE = randomness.DEAL, randomness.FAN, randomness.CHOICE
_ONE = u64(1)
_NOBODY, _UNDECIDED = -1, -2
_SLOW_PDEP = ("bdver4", "znver1", "znver2")  # Excavator, Zen 1 and Zen 2.


class _Rules(NamedTuple):
    """A variant and a table, in the types that Numba takes."""

    deck: NDArray[u64]  # For each card, the bit of its kind.
    odd_kinds: u64
    batch_ends: NDArray[u64]  # See `randomness.batches`.
    seat_of_place: NDArray[np.uint8]  # Who is dealt each place in the pile.
    # A turn is the offerer, the drawer and the next seat.
    turns: NDArray[np.uint8]  # By the mask of the seats with cards, and then by the seat on turn.
    first_turns: NDArray[np.uint8]  # By that mask.


def play_blind(
    variant: Variant,
    players: int,
    seed: int,
    games: range,
    first: int | None,
    rows: NDArray[np.int32] | None = None,
) -> tuple[int, list[int]]:
    """The number of draws in these games of a simulation, and how often each seat is the holder.

    :param rows: An array to fill with the columns of `results`, in seats, if they are wanted.
    """
    key = u64(randomness.random_bits(seed, randomness.SIMULATION))
    holds = np.zeros(players, np.int64)
    rules, choose_offerer = _rules(variant, players, first), variant.choose_offerer or None
    arguments = rules, choose_offerer, key, games.start, games.stop, holds, rows
    if not _uncached_loop.signatures:  # Once Numba's cache has failed, it is not tried again.
        try:
            return _cached_loop()(*arguments), holds.tolist()
        except Exception:  # Unpickling a damaged file can raise anything.
            with contextlib.suppress(Exception):
                numba.njit(_play, cache=True).recompile()  # Empty it, for the next run to refill.
    return _uncached_loop(*arguments), holds.tolist()


def _rules(variant: Variant, players: int, first: int | None) -> _Rules:
    deck, order = variant.deck, seats_after(players, variant.direction, 0)
    seats = [order[place % players] for place in range(len(deck.ids))]
    if variant.secret_card:
        seats[-1] = players  # A hand of its own, which nobody plays.
    turns = turn_table(players, variant.direction, variant.turn_order)
    masks, as_row = range(2**players), attrgetter("offerer", "drawer", "next_seat")
    return _Rules(
        deck=np.array([1 << deck.kind_of[card] for card in deck.ids], u64),
        odd_kinds=u64(sum(1 << kind for kind in deck.odd_kinds)),
        batch_ends=np.array([run.stop for run in randomness.batches(len(deck.ids))], u64),
        seat_of_place=np.array(seats, np.uint8),
        turns=np.array([list(map(as_row, turns[mask])) for mask in masks], np.uint8),
        first_turns=np.array([as_row(turns.first(mask, 0, first)) for mask in masks], np.uint8),
    )


@functools.cache
def _cached_loop() -> Callable[..., int]:
    return cast(Callable[..., int], numba.njit(_play, nogil=True, cache=True))


def _compiled(function: F) -> F:
    return cast(F, numba.njit(function, nogil=True, forceinline=True))


@_compiled
def _scale(bits: u64, bound: u64) -> u64:
    """``bits * bound >> 64``, for a bound below 2**32."""
    half = u64(32)
    return (bits >> half) * bound + ((bits & u64(0xFFFFFFFF)) * bound >> half) >> half


@_compiled
def _count(bits: u64) -> u64:
    count = u64(0)
    while bits:  # LLVM knows this loop, and makes it one instruction.
        bits &= bits - _ONE
        count += _ONE
    return count


@_compiled
def _index(bit: u64) -> u64:
    """Which bit it is, from the lowest."""
    return _count(bit - _ONE)


def _nth_bit_anywhere(bits: u64, index: u64) -> u64:
    for step in range(4):  # Most fans are small, and these steps have no branch to mispredict.
        bits &= bits - u64(u64(step) < index)
    for _ in range(4, index):
        bits &= bits - _ONE
    return bits & ~(bits - _ONE)


def _emit_nth_bit(context: Any, builder: Any, signature: object, args: Any) -> object:
    """x86's pdep finds the bit in one instruction. It is slow where it is microcoded."""
    _, processor, features = context.codegen().magic_tuple()
    if "+bmi2" not in features.split(",") or processor in _SLOW_PDEP:
        return context.compile_internal(builder, _nth_bit_anywhere, signature, args)
    bits, index = args
    int64 = bits.type
    deposit = builder.module.declare_intrinsic(
        "llvm.x86.bmi.pdep.64", fnty=ir.FunctionType(int64, [int64, int64])
    )
    return builder.call(deposit, [builder.shl(int64(1), index), bits])


def _type_nth_bit(typing_context: object, bits: object, index: object) -> tuple[object, object]:
    return numba.uint64(numba.uint64, numba.uint64), _emit_nth_bit


# The set bit that has `index` set bits below it.
_nth_bit = cast(Callable[[u64, u64], u64], intrinsic(_type_nth_bit))


@_compiled
def _random_bits(key: u64, step: int) -> u64:
    z = key + (u64(step) + _ONE) * _GAMMA
    z = (z ^ z >> u64(30)) * _MIX_1
    z = (z ^ z >> u64(27)) * _MIX_2
    return z ^ z >> u64(31)


@_compiled
def _random_card(fan: u64, key: u64, step: int) -> u64:
    return _nth_bit(fan, _scale(_random_bits(key, step), _count(fan)))


@_compiled
def _deal(rules: _Rules, key: u64, pile: NDArray[u64], hands: NDArray[u64]) -> None:
    """The shuffle of `randomness.shuffled`, whose digits come here from multiplying, not dividing.

    Each place is dealt as soon as it is settled.
    """
    for place in range(len(pile)):
        pile[place] = rules.deck[place]
    hands.fill(0)
    size = u64(len(pile))
    for step in range(len(rules.batch_ends)):
        bits, end = _random_bits(key, step), rules.batch_ends[step]
        while size > end:
            pick = _scale(bits, size)
            bits *= size
            size -= _ONE
            hands[rules.seat_of_place[size]] ^= pile[pick]
            pile[pick] = pile[size]
    hands[rules.seat_of_place[0]] ^= pile[0]


def _play(
    rules: _Rules,
    choose_offerer: Literal[True] | None,
    key: u64,
    start: int,
    stop: int,
    holds: NDArray[np.int64],
    rows: NDArray[np.int32] | None,
) -> int:
    """Play these games, add each holder to `holds`, and return the number of draws.

    Where an argument is None, Numba compiles a loop without the code that needs it. So a game pays
    nothing for rows or for a choice that it does not have, as it would with a plain flag.
    """
    players, turns, all_draws = len(holds), rules.turns, 0
    pile, hands = rules.deck.copy(), np.zeros(players + 1, u64)
    if rows is not None:
        # By seat and kind, who was dealt the card that it holds. Only the odd kinds are read.
        dealt_to = np.zeros((players, 64), np.int8)
    for game in range(start, stop):
        seed = _random_bits(key, game)
        deal_key = _random_bits(seed, _DEAL)
        _deal(rules, deal_key, pile, hands)
        while hands[players] & rules.odd_kinds:  # The secret card may not be of an odd kind.
            deal_key = _random_bits(_random_bits(deal_key, _DEAL), 0)
            _deal(rules, deal_key, pile, hands)

        with_cards = u64(0)
        for player in range(players):
            with_cards |= u64(hands[player] != 0) << u64(player)

        low, high, first_out = u64(0), u64(0), _UNDECIDED
        if rows is not None:
            odd = rules.odd_kinds | hands[players]
            # With one odd card, these two kinds are the same.
            low, high = _index(_nth_bit(odd, u64(0))), _index(_nth_bit(odd, _count(odd) - _ONE))
            for player in range(players):
                dealt_to[player, low] = dealt_to[player, high] = player
                if not hands[player]:
                    first_out = player if first_out == _UNDECIDED else _NOBODY

        fan_key, choice_key, draws = _random_bits(seed, _FAN), _random_bits(seed, _CHOICE), 0
        offerer, drawer = rules.first_turns[with_cards, 0], rules.first_turns[with_cards, 1]
        seat = rules.first_turns[with_cards, 2]
        while with_cards & (with_cards - _ONE):  # More than one seat has cards.
            if choose_offerer is not None:
                others = with_cards ^ (_ONE << u64(drawer))
                choice = _scale(_random_bits(choice_key, draws), _count(with_cards) - _ONE)
                offerer = np.uint8(_index(_nth_bit(others, choice)))
            fan, hand = hands[offerer], hands[drawer]
            card = _random_card(fan, fan_key, draws)
            hands[offerer], hands[drawer] = fan ^ card, hand ^ card
            if rows is not None:
                dealt_to[drawer, _index(card)] = dealt_to[offerer, _index(card)]
                if first_out == _UNDECIDED and card in (fan, hand):
                    first_out = offerer if fan == card else drawer
            if fan == card:
                with_cards ^= _ONE << u64(offerer)
            if hand == card:
                with_cards ^= _ONE << u64(drawer)
            offerer, drawer = turns[with_cards, seat, 0], turns[with_cards, seat, 1]
            seat = turns[with_cards, seat, 2]
            draws += 1

        holder = np.int64(offerer)  # The table names the one seat that still has cards.
        all_draws += draws
        holds[holder] += 1
        if rows is not None:
            one, other = dealt_to[holder, low], dealt_to[holder, high]
            rows[game - start] = draws, holder, one if one == other else _NOBODY, first_out
    return all_draws


_uncached_loop = numba.njit(_play, nogil=True)
