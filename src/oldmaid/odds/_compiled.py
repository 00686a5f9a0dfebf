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

from .. import _chance
from .._turns import first_seat, lap, turn_table
from .._variants import Variant, pack_of

F = TypeVar("F", bound=Callable[..., Any])

_GAMMA, _MIX_1, _MIX_2 = u64(_chance.GAMMA), u64(_chance.MIX_1), u64(_chance.MIX_2)
_DEAL, _FAN = _chance.DEAL, _chance.FAN
_ONE = u64(1)


def play_blind(variant: Variant, players: int, seed: int, games: range) -> tuple[int, list[int]]:
    """The number of draws in these games of a simulation, and how often each seat is the holder."""
    pack, order = pack_of(variant), lap(players, variant.direction, 0)
    seats = [order[place % players] for place in range(len(pack.ids))]
    if variant.secret_card:
        seats[-1] = players  # A hand of its own, which nobody plays.
    holds = np.zeros(players, np.int64)
    draws = _play(
        u64(_chance.word(seed, _chance.SIMULATION)),
        games.start,
        games.stop,
        np.array([1 << pack.kind_of[card] for card in pack.ids], u64),
        np.array([run.stop for run in _chance.batches(len(pack.ids))], u64),
        np.array(seats, np.uint8),
        np.array(turn_table(players, variant.direction, variant.turn_order), np.uint8),
        np.uint8(first_seat(players, variant.direction, variant.turn_order, 0)),
        holds,
    )
    return int(draws), holds.tolist()


def _compiled(function: F) -> F:
    try:
        return cast(F, numba.njit(function, nogil=True, cache=True))
    except RuntimeError:  # There is no folder in which to keep the cache.
        return cast(F, numba.njit(function, nogil=True))


def _instruction(emit: Callable[[Any, Any, Any, Any], Any]) -> Callable[[u64, u64], u64]:
    """A function of two words, written in LLVM's instructions."""

    def typed(typing_context: Any, first: Any, second: Any) -> Any:
        return numba.uint64(numba.uint64, numba.uint64), (
            lambda context, builder, signature, args: emit(context, builder, *args)
        )

    typed.__name__ = emit.__name__
    return cast(Callable[[u64, u64], u64], intrinsic(typed))


@_instruction
def _scale(context: Any, builder: Any, bits: Any, bound: Any) -> Any:
    """``bits * bound >> 64``."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(bits, wide), builder.zext(bound, wide))
    return builder.trunc(builder.lshr(product, wide(64)), bits.type)


@_instruction
def _count(context: Any, builder: Any, bits: Any, start: Any) -> Any:
    """``start + bits.bit_count()``."""
    return builder.add(start, builder.ctpop(bits))


@_instruction
def _nth_bit(context: Any, builder: Any, bits: Any, index: Any) -> Any:
    """The set bit with `index` set bits below it: one instruction where the processor has it."""
    word = bits.type
    if "+bmi2" not in context.codegen().magic_tuple()[2].split(","):
        signature = numba.uint64(numba.uint64, numba.uint64)
        return context.compile_internal(builder, _nth_bit_anywhere, signature, [bits, index])
    deposit = builder.module.declare_intrinsic(
        "llvm.x86.bmi.pdep.64", fnty=ir.FunctionType(word, [word, word])
    )
    return builder.call(deposit, [builder.shl(word(1), index), bits])


def _nth_bit_anywhere(bits: u64, index: u64) -> u64:
    for _ in range(index):
        bits &= bits - _ONE
    return bits & ~(bits - _ONE)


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
    first_seat: np.uint8,
    holds: NDArray[np.int64],
) -> int:
    pile, hands = deck.copy(), np.zeros(len(holds) + 1, u64)
    all_draws = 0
    for game in range(start, stop):
        seed = _word(key, game)

        # The shuffle of _chance.shuffled, whose digits come here from multiplying, not dividing.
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
            cards = _count(hands[player], cards)
            holders |= u64(hands[player] != 0) << u64(player)

        fan_key, seat, draws = _word(seed, _FAN), first_seat, 0
        while cards > _ONE:
            offerer, drawer = turns[holders, seat, 0], turns[holders, seat, 1]
            seat = turns[holders, seat, 2]
            fan, hand = hands[offerer], hands[drawer]
            card = _nth_bit(fan, _scale(_word(fan_key, draws), _count(fan, u64(0))))
            hands[offerer], hands[drawer] = fan ^ card, hand ^ card
            cards -= u64(2) * u64(hand & card != 0)
            if fan == card:
                holders ^= _ONE << u64(offerer)
            if hand == card:
                holders ^= _ONE << u64(drawer)
            draws += 1
        all_draws += draws
        holds[turns[holders, seat, 0]] += 1
    return all_draws
