"""What a seed decides after the deal: the order of each fan, and blind draws and choices."""

from .._base.randomness import (
    BAIT,
    BEHIND_BAIT,
    CHOICE,
    FAN,
    random_below,
    random_bits,
    shuffled_at,
)
from .setup import Setup
from .state import State


class Chance:
    """Each answer depends on nothing but the seed and its arguments."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._fan_key, self._choice_key = random_bits(seed, FAN), random_bits(seed, CHOICE)
        self._bait_key, self._behind_key = random_bits(seed, BAIT), random_bits(seed, BEHIND_BAIT)

    def choice(self, choices: tuple[str, ...], draws: int) -> str:
        """Whom a blind drawer chooses, after so many draws."""
        return choices[random_below(len(choices), self._choice_key, draws)]

    def raised_at(self, size: int, moves: int) -> int:
        """Where the raised card goes in a shuffled fan, after so many moves."""
        return random_below(size, self._bait_key, moves)

    def draw(self, position: int | None, setup: Setup, now: State) -> tuple[int, int]:
        """The position in the fan, which is blind for None, and that card's index in the hand."""
        offer, hand = now.offer, now.hands[now.seats.offerer]
        size = len(hand)
        # The high bits shuffle the fan, and the low bits say where a blind draw falls.
        bits = random_bits(self._fan_key, now.draws)
        blind = bits % size
        if position is None:
            position = blind
        if offer and offer.order:
            return position, hand.index(setup.deck.id_of[offer.order[position]])
        if offer is None or offer.raised is None or offer.raised_at is None:
            return position, shuffled_at((position - blind) % size, size, bits)
        raised = hand.index(setup.deck.id_of[offer.raised])
        if position == offer.raised_at:
            return position, raised
        # Shuffle the other cards, stepping over the raised one in both the fan and the hand.
        bits = random_bits(self._behind_key, now.draws)
        index = shuffled_at(position - (position > offer.raised_at), size - 1, bits)
        return position, index + (index >= raised)
