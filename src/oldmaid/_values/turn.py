"""Whose move it is, and how an offerer holds out their fan."""

from collections.abc import Iterable
from typing import Any, Literal

import attrs

from .._base.cards import Card
from .._base.checks import MAX_CARDS, check_list
from .._base.errors import IllegalMoveError
from .._base.frozen import builder
from .._rules.players import check_names
from .._words.sentences import turn_text
from .._words.translator import ENGLISH


@attrs.frozen(kw_only=True)
class Turn:
    """The draw that comes next, and who must move now. All of it is public.

    :param id: A number to pass as ``at=``. It changes with every move, except that all who
        lay pairs after the deal share one. Each round of a match starts a billion further on, so
        it passes 32 bits in round 4.
    :param offerer: Who holds out their fan.
    :param drawer: Who takes a card.
    :param size: How many cards the fan has. Positions run from 0 to ``size - 1``.
    :param raised_at: The position of the raised card, if there is one.
    :param offered: Whether the offerer has made their one offer for this draw.
    :param laying: With ``manual_pairs``, who has yet to lay their pairs. While anyone has,
        ``offerer``, ``drawer`` and ``size`` may still change.
    :param choices: With ``choose_offerer``, whom the drawer may choose to draw from, until they
        have. Until then, ``offerer`` and ``size`` are provisional.
    """

    id: int
    offerer: str
    drawer: str
    size: int
    raised_at: int | None = None
    offered: bool = False
    laying: tuple[str, ...] = attrs.field(default=(), converter=check_names)
    choices: tuple[str, ...] = attrs.field(default=(), converter=check_names)

    @property
    def action(self) -> Literal["lay", "choose", "offer", "draw"]:
        """The kind of move that comes next."""
        if self.laying:
            return "lay"
        if self.choices:
            return "choose"
        return "draw" if self.offered else "offer"

    @property
    def due(self) -> tuple[str, ...]:
        """Who is to make that move. Only laying can be due from several players at once."""
        return self.laying or (self.drawer if self.offered or self.choices else self.offerer,)

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return attrs.asdict(self) | {"laying": list(self.laying), "choices": list(self.choices)}

    def __str__(self) -> str:
        return turn_text(self, ENGLISH)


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


new_turn, new_offer = builder(Turn), builder(Offer)
