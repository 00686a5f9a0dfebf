"""What an offerer decides."""

from collections.abc import Iterable

import attrs

from .._base.checks import MAX_CARDS, check_list
from .._base.errors import IllegalMoveError
from .._base.frozen import builder
from .._rules.cards import Card


def _order(cards: str | Iterable[Card | str] | None) -> str | tuple[Card | str, ...] | None:
    if cards is None or isinstance(cards, str):
        return cards
    return check_list(cards, "an offer's order", MAX_CARDS, IllegalMoveError)


@attrs.frozen(kw_only=True)
class Offer:
    """How a player holds out their fan. It names cards, not positions.

    :param order: The whole hand, from position 0 up, as a list or one string. None shuffles it.
    :param raised: A card to raise as bait. Everyone sees its position, and nobody else its face.
    :raises IllegalMoveError: if the order is neither a list nor a string.
    """

    order: str | tuple[Card | str, ...] | None = attrs.field(default=None, converter=_order)
    raised: Card | str | None = None


new_offer = builder(Offer)
