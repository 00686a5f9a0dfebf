"""Counting the deals that fit what one viewer saw of them.

The viewer knows how many cards each seat kept and laid down. A share says, for each kind, which
seats kept one; kinds of one group are not told apart. The deals that give a share are counted by
multiplying a polynomial for each kind, whose exponents are the cards that each seat laid face down.
"""

from collections.abc import Iterator
from functools import reduce
from math import comb, prod
from operator import or_
from typing import NamedTuple

from .._deals import Polynomial, Polynomials, exponent, packed
from .._refusals import Budget, too_many_deals_error
from .evidence import Deal, Group

_MAX_TERMS = 5_000_000
_STEP = 12  # What a step of the search costs, in terms.
_CACHE_BYTES = 3_000_000


class Option(NamedTuple):
    """One way for a kind to lie after the deal."""

    group: int
    seat_mask: int  # The seats that keep one. The bit after the last seat is the secret card.
    kept: int  # The unseen cards that it leaves with each seat, packed.
    ways: Polynomial


class Shares(NamedTuple):
    options: list[Option]
    weights: dict[tuple[int, ...], float]  # By the option that each kind takes, in order.

    def approximate_bytes(self) -> int:
        kinds = len(next(iter(self.weights), ()))
        terms = sum(3 + len(option.ways) for option in self.options)
        return 1000 + len(self.weights) * (150 + 8 * kinds) + 150 * terms


# Every later view of a round has the same deal. Counts differ hugely in size, so the cache is
# bounded by bytes, which `lru_cache` cannot do.
_cache: dict[Deal, tuple[Shares, int]] = {}


def polynomials_for(deal: Deal) -> Polynomials:
    return Polynomials(
        [*deal.laid, 0], Budget(_MAX_TERMS * deal.budget_factor, too_many_deals_error)
    )


def count_deals(deal: Deal) -> Shares:
    if cached := _cache.get(deal):
        return cached[0]
    shares = _count_deals(deal)
    size = shares.approximate_bytes()
    if size <= _CACHE_BYTES:
        if size + sum(each for _, each in _cache.copy().values()) > _CACHE_BYTES:
            _cache.clear()
        _cache[deal] = shares, size
    return shares


def _count_deals(deal: Deal) -> Shares:
    polynomials = polynomials_for(deal)
    options = [
        option
        for index, (group, _) in enumerate(deal.groups)
        for option in _options(deal, index, group, polynomials)
    ]
    return Shares(options, dict(_Search(deal, options, polynomials).shares()))


def _options(deal: Deal, index: int, group: Group, polynomials: Polynomials) -> Iterator[Option]:
    seats = range(len(deal.kept) + 1)
    room = (*deal.kept, deal.has_secret)
    own = 1 << deal.viewer if group.in_hand and deal.viewer is not None else 0
    splits = polynomials.splits(group.unseen)
    # Those that keep the fewest cards come first, so that the search shares their long products.
    for mask in sorted(splits, key=int.bit_count):
        bits = [mask >> seat & 1 for seat in seats]
        if any(bit > most for bit, most in zip(bits, room, strict=True)):
            continue
        # Of the cards that a seat was dealt, the one that it did not show must have come last.
        last = 1 / prod(1 + shown * bit for shown, bit in zip(group.face_up, bits, strict=False))
        kept = packed(bits)
        laid = {cards - kept: ways for cards, ways in splits[mask].items()}
        if ways := polynomials.times(laid, {0: last}):
            yield Option(index, mask | own, kept, ways)


# The next option, how many kinds of its group are yet to be placed, and the cards still to keep.
_Place = tuple[int, int, int]


class _Reach(NamedTuple):
    """What one kind can leave in hands, by any of some options."""

    fewest: int
    most: int
    seats: int  # Packed, with 1 for each seat that it can leave a card with.


class _Search:
    def __init__(self, deal: Deal, options: list[Option], polynomials: Polynomials) -> None:
        self.options, self.polynomials = options, polynomials
        self.sizes = [size for _, size in deal.groups]
        self.kept, self.laid = packed([*deal.kept, deal.has_secret]), packed(deal.laid)
        self.seats = range(len(deal.kept) + 1)
        self._reaches: dict[tuple[int, int], _Reach] = {}

    def shares(self) -> Iterator[tuple[tuple[int, ...], float]]:
        if len({option.group for option in self.options}) < len(self.sizes):
            return
        choices = self.choices()
        start = 0, self.sizes[0], self.kept
        stack: list[tuple[_Place, tuple[int, ...], Polynomial, float]] = [
            (start, (), {0: 1.0}, 1.0)
        ]
        while stack:
            place, taken, ways, orders = stack.pop()
            index, left, _ = place
            if index == len(self.options):
                yield taken, ways[self.laid] * orders
                continue
            factor, multiplied = self.options[index].ways, 0
            for count, following in choices.get(place, ()):
                self.polynomials.budget.spend(_STEP)
                weight = orders * comb(left, count)
                if 0 in factor:  # The option lays no card down, so it is a plain number.
                    weight *= factor[0] ** count
                else:
                    for _ in range(count - multiplied):
                        ways = self.polynomials.times(ways, factor)
                    multiplied = count
                stack.append((following, taken + (index,) * count, ways, weight))

    def choices(self) -> dict[_Place, list[tuple[int, _Place]]]:
        """How many kinds can take each option, such that the rest can still fill every hand."""
        layers: list[dict[_Place, list[tuple[int, _Place]]]] = []
        places = {(0, self.sizes[0], self.kept)}
        for _ in self.options:
            layers.append(
                {place: list(self.following(place)) for place in places if self.may_fit(place)}
            )
            places = {after for steps in layers[-1].values() for _, after in steps}
        choices: dict[_Place, list[tuple[int, _Place]]] = {(len(self.options), 0, 0): []}
        for layer in reversed(layers):
            for place, steps in layer.items():
                if useful := [step for step in steps if step[1] in choices]:
                    choices[place] = useful
        return choices

    def may_fit(self, place: _Place) -> bool:
        """A quick test of whether the kinds that are left could make up the cards still to keep."""
        index, left, kept = place
        cards = [exponent(kept, seat) for seat in self.seats]
        group = self.options[index].group
        kinds = [(left, self.reach(group, index))]
        kinds += [
            (self.sizes[later], self.reach(later, 0)) for later in range(group + 1, len(self.sizes))
        ]
        self.polynomials.budget.spend(_STEP * (len(kinds) + 2))
        least = sum(count * reach.fewest for count, reach in kinds)
        most = sum(count * reach.most for count, reach in kinds)
        room = sum(count * reach.seats for count, reach in kinds)
        return least <= sum(cards) <= most and all(
            cards[seat] <= exponent(room, seat) for seat in self.seats
        )

    def reach(self, group: int, start: int) -> _Reach:
        if (group, start) not in self._reaches:
            kept = [option.kept for option in self.options[start:] if option.group == group]
            sizes = [cards.bit_count() for cards in kept]
            self._reaches[group, start] = _Reach(min(sizes), max(sizes), reduce(or_, kept))
        return self._reaches[group, start]

    def following(self, place: _Place) -> Iterator[tuple[int, _Place]]:
        index, left, kept = place
        option, later = self.options[index], self.options[index + 1 : index + 2]
        keepers = [seat for seat in self.seats if exponent(option.kept, seat)]
        most = min([left, *(exponent(kept, seat) for seat in keepers)])
        self.polynomials.budget.spend(_STEP * (most + 3))
        if later and later[0].group == option.group:
            for count in range(most + 1):
                yield count, (index + 1, left - count, kept - count * option.kept)
        elif most == left:
            size = self.sizes[later[0].group] if later else 0
            yield left, (index + 1, size, kept - left * option.kept)
