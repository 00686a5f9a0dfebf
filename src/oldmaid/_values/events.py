"""What happens in a round.

Fields that hold cards are left out of every repr, so that logging an event leaks nothing.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from .._base.cards import Card, check_card, check_cards, code_of, codes_of, pair_codes
from .._base.checks import show
from .._base.errors import SetupError
from .._base.frozen import FrozenDict, builder
from .._rules.players import check_names
from .._words.sentences import (
    chosen_text,
    dealt_text,
    draw_text,
    laid_text,
    offered_text,
    passed_text,
)
from .._words.translator import ENGLISH


def _cards(cards: Iterable[Card] | None) -> tuple[Card, ...] | None:
    return None if cards is None else check_cards(cards)


def _pairs(pairs: Iterable[Iterable[Card]] | None) -> tuple[tuple[Card, ...], ...] | None:
    return None if pairs is None else tuple(map(check_cards, pairs))


def check_hands(hands: Mapping[str, Iterable[Card]]) -> Mapping[str, tuple[Card, ...]]:
    return FrozenDict({name: check_cards(cards) for name, cards in hands.items()})


def _takers(to: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(to, Mapping) or sorted(check_names(to)) != sorted(check_names(to.values())):
        raise SetupError(f"to= must give each giver one hand back, and {show(to)} does not")
    return FrozenDict(to)


@attrs.frozen(kw_only=True)
class Dealt:
    """A player was dealt a hand. A round's history opens with one of these for each player.

    :param player: Who was dealt to.
    :param count: How many cards they got.
    :param cards: The cards in the order dealt, which only that player sees.
    """

    player: str
    count: int
    cards: tuple[Card, ...] | None = attrs.field(default=None, converter=_cards, repr=False)

    def seen_by(self, player: str | None) -> "Dealt":
        """The event with None for what that player, or a spectator, may not see."""
        return self if player == self.player else new_dealt(player=self.player, count=self.count)

    def describe(self) -> str:
        """A sentence that names every card that the event holds."""
        return dealt_text(self, ENGLISH)

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with ``"type": "dealt"``."""
        return _to_dict(self, "dealt", cards=codes_of(self.cards))

    def __str__(self) -> str:
        return self.seen_by(None).describe()


@attrs.frozen(kw_only=True)
class PairsLaid:
    """A player laid down pairs: those that they were dealt or, later, a false pair.

    With ``manual_pairs`` there is one for each chance to lay, even if it was of no pairs.

    :param player: Who laid them.
    :param count: How many pairs.
    :param pairs: The cards, which only that player sees unless they are face up.
    :param out: The player, if this emptied their hand.
    :param face_up: Whether everyone sees the cards.
    """

    player: str
    count: int
    pairs: tuple[tuple[Card, ...], ...] | None = attrs.field(
        default=None, converter=_pairs, repr=False
    )
    out: tuple[str, ...] = attrs.field(default=(), converter=check_names)
    face_up: bool = False

    def seen_by(self, player: str | None) -> "PairsLaid":
        """The event with None for what that player, or a spectator, may not see."""
        if player == self.player or self.face_up:
            return self
        return new_laid(player=self.player, count=self.count, out=self.out)

    def describe(self) -> str:
        """A sentence that names every card that the event holds."""
        return laid_text(self, ENGLISH)

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with ``"type": "pairs_laid"``."""
        pairs = None if self.pairs is None else pair_codes(self.pairs)
        return _to_dict(self, "pairs_laid", pairs=pairs, out=list(self.out))

    def __str__(self) -> str:
        return self.seen_by(None).describe()


@attrs.frozen(kw_only=True)
class Chosen:
    """The drawer chose whom to draw from, in a variant with ``choose_offerer``. It is all public.

    :param drawer: Who chose.
    :param offerer: Whom they chose.
    """

    drawer: str
    offerer: str

    def seen_by(self, player: str | None) -> "Chosen":
        """The event itself, as it hides nothing."""
        return self

    def describe(self) -> str:
        """The event as a sentence."""
        return chosen_text(self, ENGLISH)

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with ``"type": "chosen"``."""
        return _to_dict(self, "chosen")

    def __str__(self) -> str:
        return self.describe()


@attrs.frozen(kw_only=True)
class Offered:
    """A player held out their fan.

    :param offerer: Whose fan it is.
    :param drawer: Who is to draw from it.
    :param size: How many cards it has.
    :param raised_at: The position of the raised card, if there is one.
    :param raised: The raised card, which only the offerer sees.
    :param order: The order that the offerer chose, which only they see. None if it is shuffled.
    """

    offerer: str
    drawer: str
    size: int
    raised_at: int | None = None
    raised: Card | None = attrs.field(default=None, converter=check_card, repr=False)
    order: tuple[Card, ...] | None = attrs.field(default=None, converter=_cards, repr=False)

    def seen_by(self, player: str | None) -> "Offered":
        """The event with None for what that player, or a spectator, may not see."""
        if player == self.offerer:
            return self
        return new_offered(
            offerer=self.offerer, drawer=self.drawer, size=self.size, raised_at=self.raised_at
        )

    def describe(self) -> str:
        """A sentence that names every card that the event holds."""
        return offered_text(self, ENGLISH)

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with ``"type": "offered"``."""
        return _to_dict(self, "offered", raised=code_of(self.raised), order=codes_of(self.order))

    def __str__(self) -> str:
        return self.seen_by(None).describe()


@attrs.frozen(kw_only=True)
class Draw:
    """A player took a card from a fan.

    :param drawer: Who took it.
    :param offerer: Whose fan it was.
    :param position: Where in the fan it lay, from 0.
    :param raised_at: The position of the raised card, if there was one.
    :param card: The card, which only those two players see.
    :param paired: Whether the referee laid it down in a pair. Never so with ``manual_pairs``.
    :param partner: The card that it paired with, which only the drawer sees.
    :param out: Who was left with no cards, the offerer first.
    :param face_up: Whether it made a pair that was laid face up, so that everyone sees both cards.
    """

    drawer: str
    offerer: str
    position: int
    raised_at: int | None = None
    card: Card | None = attrs.field(default=None, converter=check_card, repr=False)
    paired: bool = False
    partner: Card | None = attrs.field(default=None, converter=check_card, repr=False)
    out: tuple[str, ...] = attrs.field(default=(), converter=check_names)
    face_up: bool = False

    def seen_by(self, player: str | None) -> "Draw":
        """The event with None for what that player, or a spectator, may not see."""
        if player == self.drawer or (self.face_up and self.paired):
            return self
        if player == self.offerer and self.partner is None:
            return self
        return new_draw(
            drawer=self.drawer,
            offerer=self.offerer,
            position=self.position,
            raised_at=self.raised_at,
            card=self.card if player == self.offerer else None,
            paired=self.paired,
            out=self.out,
        )

    def describe(self) -> str:
        """A sentence that names every card that the event holds."""
        return draw_text(self, ENGLISH)

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with ``"type": "draw"``."""
        card, partner = code_of(self.card), code_of(self.partner)
        return _to_dict(self, "draw", card=card, partner=partner, out=list(self.out))

    def __str__(self) -> str:
        return self.seen_by(None).describe()


@attrs.frozen(kw_only=True)
class Passed:
    """Whole hands changed places; see `Round.pass_hands`.

    :param to: Who took the hand of each giver, in the order of the givers' seats.
    :param hands: The new hand of each taker, sorted, which only that player sees.
    """

    to: Mapping[str, str] = attrs.field(converter=_takers)
    hands: Mapping[str, tuple[Card, ...]] = attrs.field(
        default=FrozenDict(), converter=check_hands, repr=False
    )

    def seen_by(self, player: str | None) -> "Passed":
        """The event with no hand but that player's own. A spectator sees none."""
        own = {name: hand for name, hand in self.hands.items() if name == player}
        return new_passed(to=self.to, hands=FrozenDict(own))

    def describe(self) -> str:
        """A sentence that names every card that the event holds."""
        return passed_text(self, ENGLISH)

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with ``"type": "passed"``."""
        hands = {name: codes_of(hand) for name, hand in self.hands.items()}
        return _to_dict(self, "passed", to=dict(self.to), hands=hands)

    def __str__(self) -> str:
        return self.seen_by(None).describe()


Event: TypeAlias = Dealt | PairsLaid | Chosen | Offered | Draw | Passed
MoveEvent: TypeAlias = Chosen | Offered | Draw | PairsLaid | Passed

new_dealt, new_laid, new_chosen = builder(Dealt), builder(PairsLaid), builder(Chosen)
new_offered, new_draw, new_passed = builder(Offered), builder(Draw), builder(Passed)


def laid_face_up(history: Sequence[Event]) -> Iterator[tuple[str, tuple[Card, ...]]]:
    """Each pair that everyone has seen, with who laid it."""
    for event in history:
        if isinstance(event, PairsLaid) and event.face_up:
            yield from ((event.player, pair) for pair in event.pairs or ())
        elif isinstance(event, Draw) and event.face_up and event.card and event.partner:
            yield event.drawer, (event.card, event.partner)


def face_up_pairs(history: Sequence[Event]) -> list[tuple[Card, ...]]:
    return [pair for _, pair in laid_face_up(history)]


def _to_dict(event: Event, tag: str, **converted: object) -> dict[str, Any]:
    return {"type": tag, **attrs.asdict(event, recurse=False), **converted}
