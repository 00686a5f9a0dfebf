"""What `Tracker` reads from a history: where the odd cards may be, and whether play has stalled."""

from collections.abc import Collection
from itertools import chain
from math import fsum

from .._base.cards import Card
from .._rules.variants import Variant
from .._values.events import Dealt, Draw, PairsLaid, Passed
from .._values.views import View

_STALLED_AFTER = 500  # In draws. Seeded games depend on it, and few that move on go half as long.


def has_stalled(view: View) -> bool:
    draws = 0
    for event in reversed(view.history):
        if isinstance(event, Draw):
            if event.paired:
                return False
            draws += 1
            if draws == _STALLED_AFTER:
                return True
        elif isinstance(event, PairsLaid) and event.count:
            return False
    return False


def suspects_in(variant: Variant) -> list[Collection[Card]]:
    """For each odd card, the cards that it may be. Nothing tells a secret card's partner apart."""
    deck = variant.deck
    known: list[Collection[Card]] = [
        {card for card in deck.kinds[kind] if deck.may_be_odd[card]} for kind in deck.odd_kinds
    ]
    return [*known, ()] if variant.secret_card else known


def follow(view: View, suspects: Collection[Card]) -> dict[str, float]:
    """For each hand that the viewer may choose, about how likely a card from it is the odd one.

    Each hand has a weight, which stands for each of its cards. A draw that pairs changes no weight,
    as the odd card did not move. One that does not pair mixes a card into the drawer's hand.
    """
    if any(card in suspects for card in view.hand):
        return {}  # Another would only pair with it.
    weights = dict.fromkeys(view.players, 1.0)
    for index, event, paired, size in _recent_moves(view):
        if isinstance(event, Passed):
            # The viewer knows the hand that they gave.
            if suspects and view.player and view.player in event.to:
                if _held_one(view, suspects, index):
                    weights = {name: float(name == view.player) for name in weights}
                else:
                    weights[view.player] = 0
            weights |= {taker: weights[giver] for giver, taker in event.to.items()}
        elif event.card in suspects and paired:  # So the one that is left is in neither hand.
            weights = {name: float(name not in (event.drawer, event.offerer)) for name in weights}
        elif event.card in suspects:
            weights = {name: float(name == event.drawer) for name in weights}
        elif not paired:
            is_cleared = event.card and suspects
            # The odd card never pairs, so a card that did not is about twice as likely to be it.
            moved = 0 if is_cleared else 2 * weights[event.offerer]
            weights[event.drawer] = (weights[event.drawer] * (size - 1) + moved) / size
    counts = view.card_counts
    # Unlike that of sum(), this result is the same in every Python.
    total = fsum(
        weights[name] * counts[name] for name in weights if name != view.player or not suspects
    )
    return {name: weights[name] / total for name in view.turn().choices} if total else {}


def _held_one(view: View, suspects: Collection[Card], index: int) -> bool:
    """Whether one of these was unpaired in the viewer's hand, before that event of the history."""
    me = view.player or ""
    came_or_went: list[Card | None] = []
    for event in view.history[:index]:
        if isinstance(event, Dealt) and event.player == me:
            came_or_went += event.cards or ()
        elif isinstance(event, PairsLaid) and event.player == me:
            came_or_went += chain.from_iterable(event.pairs or ())
        elif isinstance(event, Draw) and me in (event.drawer, event.offerer):
            came_or_went.append(event.card)  # A pair that it makes leaves one fewer, not one more.
        elif isinstance(event, Passed) and me in event.to:
            came_or_went = list(event.hands.get(me, ()))
    return sum(card in suspects for card in came_or_went) % 2 == 1


_MEMORY = 200  # In events. Older ones say little, and would make a long round slow.


def _recent_moves(view: View) -> list[tuple[int, Draw | Passed, bool, int]]:
    """Each pass and draw, after its index in the history.

    A draw also has whether it made a pair, and how many cards the drawer had on taking the card.
    """
    sizes = dict(view.card_counts)
    moves: list[tuple[int, Draw | Passed, bool, int]] = []
    laid_by = None  # With manual_pairs, a draw's pair is the event after it.
    for index in reversed(range(len(view.history))[-_MEMORY:]):
        event = view.history[index]
        if isinstance(event, Draw):
            size = sizes[event.drawer] + 2 * event.paired
            # A game of one's own may move cards with no event, and so upset the count.
            moves.append((index, event, event.paired or laid_by == event.drawer, max(size, 1)))
            sizes[event.drawer] = size - 1
            sizes[event.offerer] += 1
            laid_by = None
        elif isinstance(event, PairsLaid) and event.count:
            sizes[event.player] += 2 * event.count
            laid_by = event.player
        elif isinstance(event, Passed):
            moves.append((index, event, False, 0))
            sizes |= {giver: sizes[taker] for giver, taker in event.to.items()}
            laid_by = None
    return moves[::-1]
