"""Blind play in machine code: the very games that `Round` plays, with a bit for each kind.

Numba turns a mix of signed and unsigned 64-bit integers into floats, hence all the ``u64()``.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy import uint64 as u64
from numpy.typing import NDArray

from .._base import chance
from .._rules.turns import first_turns, lap, turn_table
from .._rules.variants import Variant, index_of

F = TypeVar("F", bound=Callable[..., Any])

_GAMMA, _MIX_1, _MIX_2 = u64(chance.GAMMA), u64(chance.MIX_1), u64(chance.MIX_2)
_DEAL, _FAN = chance.DEAL, chance.FAN
_ONE = u64(1)
_SLOW_PDEP = ("bdver4", "znver1", "znver2")  # Excavator, Zen 1 and Zen 2.


def play_blind(
    variant: Variant, players: int, seed: int, games: range, first: int | None = None
) -> tuple[int, list[int]]:
    """The number of draws in these games of a simulation, and how often each seat is the holder."""
    deck, order = index_of(variant), lap(players, variant.direction, 0)
    seats = [order[place % players] for place in range(len(deck.ids))]
    if variant.secret_card:
        seats[-1] = players  # A hand of its own, which nobody plays.
    holds = np.zeros(players, np.int64)
    draws = _play(
        u64(chance.word(seed, chance.SIMULATION)),
        games.start,
        games.stop,
        np.array([1 << deck.kind_of[card] for card in deck.ids], u64),
        np.array([run.stop for run in chance.batches(len(deck.ids))], u64),
        np.array(seats, np.uint8),
        np.array(turn_table(players, variant.direction, variant.turn_order), np.uint8),
        np.array(first_turns(players, variant.direction, variant.turn_order, 0, first), np.uint8),
        holds,
    )
    return int(draws), holds.tolist()


def _compiled(function: F) -> F:
    try:
        return cast(F, numba.njit(function, nogil=True, cache=True))
    except RuntimeError:  # There is no folder in which to keep the cache.
        return cast(F, numba.njit(function, nogil=True))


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


def _nth_bit_anywhere(bits: u64, index: u64) -> u64:
    for step in range(4):  # Steps that do not branch gain a quarter, as most fans are small.
        bits &= bits - u64(u64(step) < index)
    for _ in range(4, index):
        bits &= bits - _ONE
    return bits & ~(bits - _ONE)


def _emit_nth_bit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """x86's pdep doubles the speed of the whole loop, except where it is microcoded."""
    _, processor, features = context.codegen().magic_tuple()
    if "+bmi2" not in features.split(",") or processor in _SLOW_PDEP:
        return context.compile_internal(builder, _nth_bit_anywhere, signature, args)
    bits, index = args
    word = bits.type
    deposit = builder.module.declare_intrinsic(
        "llvm.x86.bmi.pdep.64", fnty=ir.FunctionType(word, [word, word])
    )
    return builder.call(deposit, [builder.shl(word(1), index), bits])


def _type_nth_bit(typing_context: Any, bits: Any, index: Any) -> Any:
    return numba.uint64(numba.uint64, numba.uint64), _emit_nth_bit


# The set bit that has `index` set bits below it.
_nth_bit = cast(Callable[[u64, u64], u64], intrinsic(_type_nth_bit))


@_compiled
def _word(key: u64, step: int) -> u64:
    z = key + (u64(step) + _ONE) * _GAMMA
    z = (z ^ z >> u64(30)) * _MIX_1
    z = (z ^ z >> u64(27)) * _MIX_2
    return z ^ z >> u64(31)


@_compiled
def _play(
    key: u64,
    start: int,
    stop: int,
    deck: NDArray[u64],
    batch_ends: NDArray[u64],
    seat_of_place: NDArray[np.uint8],
    turns: NDArray[np.uint8],
    firsts: NDArray[np.uint8],
    holds: NDArray[np.int64],
) -> int:
    pile, hands = deck.copy(), np.zeros(len(holds) + 1, u64)
    all_draws = 0
    for game in range(start, stop):
        seed = _word(key, game)

        # The shuffle of chance.shuffled, whose digits come here from multiplying, not dividing.
        # Each place is dealt once it is settled, and XOR lays down the pairs.
        for place in range(len(deck)):
            pile[place] = deck[place]
        hands.fill(0)
        deal_key, size = _word(seed, _DEAL), u64(len(deck))
        for step in range(len(batch_ends)):
            bits, end = _word(deal_key, step), batch_ends[step]
            while size > end:
                pick = _scale(bits, size)
                bits *= size
                size -= _ONE
                hands[seat_of_place[size]] ^= pile[pick]
                pile[pick] = pile[size]
        hands[seat_of_place[0]] ^= pile[0]

        cards, holders = u64(0), u64(0)
        for player in range(len(holds)):
            cards += _count(hands[player])
            holders |= u64(hands[player] != 0) << u64(player)

        fan_key, draws = _word(seed, _FAN), 0
        offerer, drawer, seat = firsts[holders, 0], firsts[holders, 1], firsts[holders, 2]
        while cards > _ONE:
            fan, hand = hands[offerer], hands[drawer]
            card = _nth_bit(fan, _scale(_word(fan_key, draws), _count(fan)))
            hands[offerer], hands[drawer] = fan ^ card, hand ^ card
            cards -= u64(2) * u64(hand & card != 0)
            if fan == card:
                holders ^= _ONE << u64(offerer)
            if hand == card:
                holders ^= _ONE << u64(drawer)
            offerer, drawer = turns[holders, seat, 0], turns[holders, seat, 1]
            seat = turns[holders, seat, 2]
            draws += 1
        all_draws += draws
        holds[offerer] += 1
    return all_draws
