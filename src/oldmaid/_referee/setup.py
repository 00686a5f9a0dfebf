"""Setting up a round: who sits where, and what they were dealt."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Final, SupportsIndex

from .._base import randomness
from .._base.cards import sorted_pairs
from .._base.checks import check_type, show
from .._base.errors import SetupError
from .._base.text import counted
from .._rules.deck_index import DeckIndex
from .._rules.house_rule import HouseRule, NameOnly, decides
from .._rules.players import check_players, seat_of
from .._rules.turns import TurnSeats, seats_after, turn_table
from .._rules.variants import Variant
from .._values.events import Dealt, PairsLaid, new_dealt, new_laid
from .._words.refusals import lobby_error
from .._words.translator import listed

# Turn ids count moves, and each round of a match starts this far on from the last.
IDS_PER_ROUND = 10**9
_ABOUT_THE_TURN = ("ends", "drawer", "offerer")  # In the order that a rule is asked.


class Setup:
    """All that stays the same through a round. Players are seat numbers, and cards are ids."""

    def __init__(
        self,
        variant: Variant,
        players: tuple[str, ...],
        dealer: int,
        dealt: Sequence[Sequence[int]],
        secret: int | None,
        number: int,
        first: int | None,
    ) -> None:
        self.variant: Final = variant
        self.deck: Final = variant.deck
        self.lays_or_chooses: Final = variant.manual_pairs or variant.choose_offerer
        self.players: Final = players
        self.dealer: Final = dealer
        self.dealt: Final = dealt
        self.secret: Final = secret
        self.number: Final = number  # Which round of its match this is, from 1.
        self.first_id: Final = (number - 1) * IDS_PER_ROUND + 1
        self.turns: Final = turn_table(len(players), variant.direction, variant.turn_order)
        self.first: Final = first  # The first drawer, if one was chosen.
        self._opening: tuple[Dealt | PairsLaid, ...] | None = None
        # The house rules that need asking, and about what.
        self.turn_rules: list[tuple[HouseRule, str]] = []
        self.winner_rules: list[HouseRule] = []
        for rule in variant.house_rules:
            self.turn_rules += [(rule, each) for each in _ABOUT_THE_TURN if decides(rule, each)]
            self.winner_rules += [rule] if decides(rule, "winners") else []

    def first_turn(self, with_cards: int) -> TurnSeats:
        return self.turns.first(with_cards, self.dealer, self.first)

    def opening(self) -> tuple[Dealt | PairsLaid, ...]:
        """The events of the deal, which only a history needs."""
        if self._opening is None:
            self._opening = _opening(self)
        return self._opening


def check_seating(players: SupportsIndex | Iterable[str], variant: Variant) -> tuple[str, ...]:
    """The names at a table, having checked that this variant may be played by them."""
    names = check_players(players, check_type(variant, Variant, "the variant").max_players)
    for rule in variant.house_rules:
        if isinstance(rule, NameOnly):
            raise SetupError(
                f"the house rule {show(rule.name)} was read from a view, which has only its name; "
                "to play, supply its code with variant.replace(house_rules=[...])"
            )
    return names


def chosen_seat(name: str | None, players: tuple[str, ...]) -> int | None:
    return None if name is None else seat_of(name, players, SetupError)


def dealer_seat(dealer: str | None, players: tuple[str, ...]) -> int:
    return chosen_seat(dealer, players) or 0


def cards_to_deal(variant: Variant, players: int) -> int:
    """How many cards go into hands, having checked that there are enough."""
    count = len(variant.deck.ids) - variant.secret_card
    if count < players:
        message = (
            f"{counted(count, 'card')} cannot be dealt to {players} players; "
            "use a larger deck or a smaller table"
        )
        raise lobby_error("deck_too_small", message, count=players)
    return count


def hand_sizes(variant: Variant, players: int, dealer: int) -> list[int]:
    """How many cards each seat is dealt."""
    count, order = cards_to_deal(variant, players), seats_after(players, variant.direction, dealer)
    return [len(range(count)[share]) for share in _shares(count, order)]


@cache
def _shares(count: int, order: tuple[int, ...]) -> tuple[slice, ...]:
    """The places in the pile that go to each seat."""
    return tuple(slice(order.index(seat), count, len(order)) for seat in sorted(order))


def shuffled_setup(
    variant: Variant,
    players: tuple[str, ...],
    dealer: int,
    seed: int,
    number: int = 1,
    first: int | None = None,
) -> Setup:
    """Shuffle, and deal singly from the dealer's neighbour. A secret card is the last one."""
    seats = len(players)
    count = cards_to_deal(variant, seats)
    deck, key = variant.deck, randomness.random_bits(seed, randomness.DEAL)
    pile = randomness.shuffled(deck.ids, key)
    # A secret card of the odd kind would leave no odd card at all, so shuffle again.
    while variant.secret_card and deck.kind_of[pile[-1]] in deck.odd_kinds:
        key = randomness.derived_seed(key, randomness.DEAL, 0)
        pile = randomness.shuffled(deck.ids, key)
    dealt = [pile[share] for share in _shares(count, seats_after(seats, variant.direction, dealer))]
    secret = pile[-1] if variant.secret_card else None
    return Setup(variant, players, dealer, dealt, secret, number, first)


def given_setup(
    variant: Variant,
    hands: Mapping[str, Sequence[int]],
    dealer: int,
    secret: int | None = None,
    number: int = 1,
    first: int | None = None,
) -> Setup:
    """Take hands as they are. The rest of the deck counts as laid down, so it must pair up."""
    deck, dealt = variant.deck, list(hands.values())
    rest = _left_over(deck, dealt)
    unpaired = deck.unpaired(rest)
    if len(unpaired) != variant.secret_card:
        kinds = dict.fromkeys(deck.by_id[_alike(deck, card, deck.ids)[0]] for card in unpaired)
        spare = ", but for the one secret card" if variant.secret_card else ""
        left = f"cards like {listed(kinds)}" if kinds else "none"
        raise SetupError(f"the cards in nobody's hand must pair up{spare}; they leave {left} over")
    aside = _alike(deck, unpaired[0], rest) if unpaired else []
    if aside and deck.kind_of[aside[0]] in deck.odd_kinds:
        face = listed([deck.by_id[aside[0]]])
        raise SetupError(f"a card like {face} must be in a hand, as it cannot be the secret card")
    if secret is not None:
        if secret not in aside:
            face = listed([deck.by_id[secret]])
            raise SetupError(f"{face} cannot be the secret card with these hands")
        aside = [secret]
    return Setup(variant, tuple(hands), dealer, dealt, aside[0] if aside else None, number, first)


def _alike(deck: DeckIndex, card: int, among: Sequence[int]) -> list[int]:
    """The cards that could take one's place, as they pair with the same cards."""
    return [other for other in among if deck.first_partner[other] == deck.first_partner[card]]


def _left_over(deck: DeckIndex, dealt: list[Sequence[int]]) -> list[int]:
    held = sorted(chain.from_iterable(dealt))
    if tuple(held) == deck.ids:
        return []
    rest = Counter(deck.ids)
    rest.subtract(held)
    for card, count in rest.items():
        if count < 0:
            face = listed([deck.by_id[card]])
            raise SetupError(f"{face} is listed twice, or more often than the deck holds it")
    return list(rest.elements())


def _opening(setup: Setup) -> tuple[Dealt | PairsLaid, ...]:
    deck, face_up = setup.deck, setup.variant.face_up
    deals, lays = [], []
    for seat in seats_after(len(setup.players), setup.variant.direction, setup.dealer):
        name, cards = setup.players[seat], deck.look_up(setup.dealt[seat])
        deals.append(new_dealt(player=name, count=len(cards), cards=cards))
        if not setup.variant.manual_pairs and (pairs := deck.pairs_in(setup.dealt[seat])):
            if face_up:  # The order of the deal would hint at who holds a third card of a kind.
                pairs = sorted_pairs(pairs)
            out = (name,) if 2 * len(pairs) == len(cards) else ()
            lays.append(
                new_laid(player=name, count=len(pairs), pairs=pairs, out=out, face_up=face_up)
            )
    return (*deals, *lays)
