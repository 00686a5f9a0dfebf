"""The luck of a fan that has been arranged, or has a raised card."""

from .._base import chance
from .._rules.turns import OFFERER
from .state import State
from .table import Table


class Baits:
    """Where one seed puts raised cards, and the cards behind them."""

    def __init__(self, seed: int) -> None:
        self._raised_key = chance.word(seed, chance.BAIT)
        self._behind_key = chance.word(seed, chance.BEHIND_BAIT)

    def raised_at(self, state: State) -> int:
        """Where the raised card goes in a shuffled fan."""
        return chance.below(len(state.hands[state.seats[OFFERER]]), self._raised_key, state.moves)

    def index_at(self, position: int, table: Table, state: State) -> int:
        """Which card of the offerer's sorted hand lies at a position of the offered fan."""
        offer, hand, id_of = state.offer, state.hands[state.seats[OFFERER]], table.deck.id_of
        assert offer is not None
        if offer.order:
            return hand.index(id_of[offer.order[position]])
        assert offer.raised is not None
        assert offer.raised_at is not None
        raised = hand.index(id_of[offer.raised])
        if position == offer.raised_at:
            return raised
        bits = chance.word(self._behind_key, state.draws)
        index = chance.shuffled_at(position - (position > offer.raised_at), len(hand) - 1, bits)
        return index + (index >= raised)
