"""A hidden history in a form that is quick to change: an integer for each kind.

Everyone knows how many cards went where, so the *places* in a history are public: a card that a
seat kept at the deal, a pair that it laid face down, a draw, and a card that it holds now. The
secret is which kind fills each place. A kind's *track* is the set of its places, as bits.

Between two kinds, places are tied in *groups* that must change kind together. A card that is kept
and later drawn ties those two places. So do two cards that meet in a hand, which must be of one
kind if they pair, and of different kinds if they do not. Swapping a whole group between two tracks
keeps every draw legal.

A track does not say which card of its kind is which, so some stand for more histories than others.
That number is its *weight*. It is zero if the viewer would have seen other faces than they did.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import inf, log

from .evidence import Evidence, invalid_view_error

# What a seat holds of two kinds. A single card is given by the number of its group instead.
_NEITHER, _BOTH = -1, -2


def bits_of(number: int) -> list[int]:
    """The indices of the set bits, from the lowest."""
    indices = []
    while number:
        highest = number.bit_length() - 1
        indices.append(highest)
        number ^= 1 << highest
    indices.reverse()
    return indices


@lru_cache(maxsize=4096)
def cached_bits_of(number: int) -> tuple[int, ...]:
    """`bits_of` for sets that the walk meets again and again, such as seats, but not steps."""
    return tuple(bits_of(number))


class Places:
    """Which bit of a track stands for which place.

    From the lowest, there is a bit for each seat's card now, for each seat's card after the deal,
    for each pair laid face down, and for each step. The secret card has a seat after the players'.
    """

    def __init__(self, evidence: Evidence) -> None:
        deal, deck = evidence.deal, evidence.deck
        self.evidence = evidence
        self.seats = seats = len(deal.kept) + 1
        self.seat_of_pair = [seat for seat, laid in enumerate(deal.laid) for _ in range(laid // 2)]
        self.first_pair = 2 * seats
        self.first_step = self.first_pair + len(self.seat_of_pair)
        self.now = (1 << seats) - 1
        self.kept = self.now << seats
        self.kept_by_seat = [1 << seats + seat for seat in range(seats)]
        self.pairs = (1 << self.first_step) - (1 << self.first_pair)
        self.seen_steps = [0] * len(evidence.kinds)  # By kind.
        for time, step in enumerate(evidence.steps):
            if step.card is not None:
                self.seen_steps[deck.kind_of[step.card]] |= 1 << self.first_step + time
        self.seen = sum(self.seen_steps) | (0 if deal.viewer is None else 1 << seats + deal.viewer)
        # A move ends with the bits that it flips in a track: its own, and those of its two seats.
        self.moves = [
            (giver, taker, paired, (1 << giver) ^ (1 << taker) ^ (1 << self.first_step + time))
            for time, (giver, taker, paired, _, _) in enumerate(evidence.steps)
        ]
        self._face_up = [deal.groups[kind.group][0].face_up for kind in evidence.kinds]
        # The others were all laid down at the deal, in the viewer's sight.
        self.open_kinds = [
            number
            for number, kind in enumerate(evidence.kinds)
            if kind.unseen or kind.in_hand is not None
        ]

    def any_deal(self) -> list[int]:
        """A track for each kind, with the places of the deal filled.

        Pairs go to the kinds with most cards to spare, and single cards to the seats with most
        room. That finds a deal whenever there is one (the Gale-Ryser theorem).
        """
        deal, kinds = self.evidence.deal, self.evidence.kinds
        tracks, spare = [0] * len(kinds), [len(kind.unseen) for kind in kinds]
        for place in bits_of(self.pairs):
            number = spare.index(max(spare))
            tracks[number] |= 1 << place
            spare[number] -= 2
        room = [*deal.kept, int(deal.has_secret)]
        for number, kind in enumerate(kinds):
            keepers = sorted(range(self.seats), key=room.__getitem__, reverse=True)[: spare[number]]
            for seat in keepers:
                room[seat] -= 1
            if deal.viewer is not None and kind.in_hand is not None:
                keepers.append(deal.viewer)
            for seat in keepers:
                tracks[number] |= 1 << seat | 1 << self.seats + seat
        if any(room) or min(spare) < 0:
            raise invalid_view_error()
        return tracks

    def groups(self, one: int, other: int, times: Sequence[int]) -> list[tuple[int, int]]:
        """The groups that two tracks may swap, as (gain, group).

        The gain is how many more cards of the deal `one` would have. The group is the bits to flip
        in both tracks. `times` are the steps of both, in order.
        """
        seats, moves, seen, kept = self.seats, self.moves, self.seen, self.kept
        groups: list[int] = []
        held = [_NEITHER] * seats
        for seat in cached_bits_of((one & other & kept) >> seats):
            held[seat] = _BOTH
        for seat in cached_bits_of(((one ^ other) & kept) >> seats):
            held[seat] = len(groups)
            groups.append(self.kept_by_seat[seat] | 1 << seat)
        for time in times:
            giver, taker, paired, change = moves[time]
            group = held[giver]
            if group == _BOTH:  # Either card could go. The one that stays is tied to the choice.
                group = held[giver] = len(groups)
                groups.append(change)
            else:
                held[giver] = _NEITHER
                groups[group] ^= change
            met = held[taker]
            if met < 0:  # The card stays, or pairs with one of two and so decides which stays.
                held[taker] = group
                continue
            held[taker] = _NEITHER if paired else _BOTH
            if met != group:
                groups[group] ^= groups[met]
                groups[met] = 0
                while met in held:
                    held[held.index(met)] = group
        free = []
        for group in groups:
            if group and not group & seen:
                dealt = group & kept
                free.append(((dealt & other).bit_count() - (dealt & one).bit_count(), group))
        for place in cached_bits_of((one ^ other) & self.pairs):
            free.append((2 if other >> place & 1 else -2, 1 << place))
        return free

    def times_and_weight(self, number: int, track: int) -> tuple[list[int], float]:
        """The steps in a kind's track, and the logarithm of its weight, less a constant."""
        times, kept = bits_of(track >> self.first_step), track >> self.seats
        weight = 0.0
        # Four cards of a kind in one hand can be split into pairs in 3 ways, five in 3 * 5, and so
        # on. All those ways are the same deal, which must count only once.
        last_seat, cards = -1, 0
        for pair in cached_bits_of((track & self.pairs) >> self.first_pair):
            seat = self.seat_of_pair[pair]
            cards = cards + 2 if seat == last_seat else 1 + 2 * (kept >> seat & 1)
            last_seat = seat
            weight -= log(cards)
        # Of the cards that a seat was dealt, the one that it did not show must have come last.
        if any(shown := self._face_up[number]):
            for seat in cached_bits_of(kept & (self.now >> 1)):  # The secret card shows nothing.
                weight -= log(1 + shown[seat])
        if track & self.seen_steps[number]:
            weight += self._log_chance_of_faces(number, times)
        return times, weight

    def faces_held(self, number: int, track: int, times: list[int]) -> dict[int, int | None]:
        """For each seat that holds the kind now, its card, or None if that has not been seen."""
        held = self._faces_dealt(number)
        for time in times:
            giver, taker, _, card, _ = self.evidence.steps[time]
            held[taker] = held[giver] if card is None else card
        return {seat: held[seat] for seat in bits_of(track & self.now)}

    def _faces_dealt(self, number: int) -> list[int | None]:
        viewer, in_hand = self.evidence.deal.viewer, self.evidence.kinds[number].in_hand
        held: list[int | None] = [None] * self.seats
        if viewer is not None:
            held[viewer] = in_hand
        return held

    def _log_chance_of_faces(self, number: int, times: list[int]) -> float:
        """The chance that the cards shown would be those. A card keeps its face as it moves."""
        held, unseen = self._faces_dealt(number), list(self.evidence.kinds[number].unseen)
        total = 0.0
        for time in times:
            giver, taker, _, card, partner = self.evidence.steps[time]
            if card is not None:
                for seat, face in ((giver, card), (-1 if giver == taker else taker, partner)):
                    if face is None or held[seat] == face:
                        continue
                    if held[seat] is not None or face not in unseen:
                        return -inf
                    total += log(unseen.count(face) / len(unseen))
                    unseen.remove(face)
                    held[seat] = face
            held[taker] = held[giver]
        return total
