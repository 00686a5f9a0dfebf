"""Counting deals with polynomials, and from that the exact chance of each state after a deal.

A kind of n cards splits among the seats in some way, and the seats that get an odd number hold one.
The splits with one mask make a polynomial: a term for each split, whose exponents are the cards
that each seat gets, and whose coefficient is the number of ways. Multiply the polynomials of all
kinds, and the term whose exponents are the hand sizes counts the deals with those masks.

Only that one term is wanted. So the masks are taken in two halves, each half is multiplied out for
every way to share kinds among its masks, and the halves meet in a dot product.

`_exact` says what a state is. Odds from one seat use the same arithmetic for a count of their own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import comb, factorial, prod
from operator import sub
from typing import NamedTuple

from .._referee.setup import hand_sizes
from .._rules.variants import Variant
from ._refusals import Budget, too_large_error

# Limits on the work: the estimate of states, and the terms multiplied.
_MAX_ESTIMATE = 2_500_000
_MAX_TERMS = 6_000_000

# Exponents are packed in one integer, 11 bits a seat. Taking them from the hand sizes, with the top
# bit of each field set as a guard, shows in one subtraction whether any seat has too many cards.
_BITS = 11
Polynomial = dict[int, float]

# Which size of kind (an index into the deck's sizes), a mask, and its polynomial.
_Option = tuple[int, int, Polynomial]


def packed(counts: Iterable[int]) -> int:
    return sum(count << _BITS * seat for seat, count in enumerate(counts))


def exponent(term: int, seat: int) -> int:
    return term >> _BITS * seat & (1 << _BITS) - 1


def arrangements(counts: Sequence[int]) -> int:
    return factorial(sum(counts)) // prod(map(factorial, counts))


class Polynomials:
    """Arithmetic for seats that have room for so many cards each."""

    def __init__(self, room: Sequence[int], budget: Budget) -> None:
        self.budget = budget
        self._seats = len(room)
        self._guards = packed([1 << _BITS - 1] * len(room))
        self._room = packed(room) + self._guards

    def splits(self, size: int) -> dict[int, Polynomial]:
        """The ways to deal a kind of this size, by the mask of the seats that get an odd number."""
        slots = size + self._seats - 1
        self.budget.spend(comb(slots, size) * 100)  # A split costs far more than a term.
        by_mask: dict[int, Polynomial] = defaultdict(dict)
        for bars in combinations(range(slots), self._seats - 1):
            split = [b - a - 1 for a, b in zip((-1, *bars), (*bars, slots), strict=True)]
            mask = sum(count % 2 << seat for seat, count in enumerate(split))
            by_mask[mask][packed(split)] = float(arrangements(split))
        return by_mask

    def times(self, first: Polynomial, second: Polynomial) -> Polynomial:
        """The product, less the terms that would overfill a seat."""
        self.budget.spend(len(first) * len(second) + 20)
        product: Polynomial = defaultdict(float)
        for cards, ways in first.items():
            for more_cards, more_ways in second.items():
                product[cards + more_cards] += ways * more_ways
        guards, room = self._guards, self._room
        return {cards: ways for cards, ways in product.items() if room - cards & guards == guards}


def one_kind(mask: int) -> int:
    """What a kind that these seats hold adds to a state."""
    return 1 << 8 * mask


def deal_chances(variant: Variant, players: int) -> dict[int, dict[int, float]]:
    """By the number of pairs left, the chance of each state when seat 0 has dealt."""
    hands = hand_sizes(variant, players, 0)
    sizes = Counter(map(len, variant.deck.kinds))
    decks = [(sizes, 1.0)]
    if variant.secret_card:  # A card fewer, from a kind of any size.
        cards = sum(hands) + 1
        decks = [
            (sizes - Counter([size]) + Counter([size - 1]), size * count / cards)
            for size, count in sizes.items()
        ]
    if sum(_estimate(deck, players) for deck, _ in decks) > _MAX_ESTIMATE:
        raise too_large_error()
    deals, counter = arrangements(hands), _DealCounter(hands)
    chances: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for deck, chance in decks:
        for state, held, ways in counter.states(deck):
            chances[held // 2][state] += ways / deals * chance
    return chances


def _masks(size: int, players: int) -> list[int]:
    """The sets of seats that can be left holding a kind of this size."""
    counts = range(size % 2, size + 1, 2)
    return [mask for mask in range(2**players) if mask.bit_count() in counts]


def _estimate(deck: Counter[int], players: int) -> int:
    """Roughly the most states there can be. The deal fixes whether each hand is odd or even."""
    shares = prod(comb(n + len(_masks(size, players)) - 1, n) for size, n in deck.items())
    return shares * players >> players - 1


def _most_shares(options: list[_Option], counts: tuple[int, ...]) -> int:
    masks = Counter(index for index, _, _ in options)
    return prod(comb(count + masks[index], count) for index, count in enumerate(counts))


class _Share(NamedTuple):
    """Some kinds, shared among some masks."""

    used: tuple[int, ...]  # How many kinds of each size.
    state: int
    held: int  # How many cards they leave in hands.
    odd_hands: int  # A mask.
    repeats: int  # The product of the factorials of the masks' counts.
    ways: Polynomial


class _DealCounter:
    def __init__(self, hands: list[int]) -> None:
        self.polynomials = Polynomials(hands, Budget(_MAX_TERMS, too_large_error))
        self.hands = packed(hands)
        self.odd_hands = sum(count % 2 << seat for seat, count in enumerate(hands))

    def states(self, deck: Counter[int]) -> Iterator[tuple[int, int, float]]:
        """Each state, how many cards it has, and how many deals give it."""
        counts = tuple(deck.values())
        options = [
            (index, mask, ways)
            for index, size in enumerate(deck)
            for mask, ways in self.polynomials.splits(size).items()
        ]
        # Cut the options where the halves have the fewest shares between them.
        options.sort(key=lambda option: (-counts[option[0]], option[0]))
        cut = min(
            range(len(options)),
            key=lambda cut: (
                _most_shares(options[:cut], counts) + _most_shares(options[cut:], counts)
            ),
        )
        partners = defaultdict(list)
        for right in self.shares(options[cut:], counts):
            partners[right.used, right.odd_hands].append(right)
        orders = prod(map(factorial, counts))
        for left in self.shares(options[:cut], counts):
            rest = tuple(map(sub, counts, left.used))
            wanted = {self.hands - cards: ways for cards, ways in left.ways.items()}
            for right in partners[rest, left.odd_hands ^ self.odd_hands]:
                both = wanted.keys() & right.ways.keys()
                self.polynomials.budget.spend(len(both))
                if ways := sum([wanted[cards] * right.ways[cards] for cards in both]):
                    ways *= orders // (left.repeats * right.repeats)
                    yield left.state + right.state, left.held + right.held, ways

    def shares(self, options: list[_Option], counts: tuple[int, ...]) -> list[_Share]:
        shares = [_Share((0,) * len(counts), 0, 0, 0, 1, {0: 1.0})]
        for index, mask, factor in sorted(options, key=lambda option: -len(option[2])):
            for used, state, held, odd_hands, repeats, ways in shares[:]:
                for count in range(1, counts[index] - used[index] + 1):
                    if not (ways := self.polynomials.times(ways, factor)):
                        break
                    used = (*used[:index], used[index] + 1, *used[index + 1 :])
                    state += one_kind(mask) if mask else 0
                    held += mask.bit_count()
                    odd_hands ^= mask
                    repeats *= count
                    shares.append(_Share(used, state, held, odd_hands, repeats, ways))
        return shares
