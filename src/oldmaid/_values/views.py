"""What one player may know of a game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

import attrs

from .._base.cards import Card, check_cards, codes_of
from .._base.errors import SetupError
from .._base.frozen import FrozenDict, builder
from .._rules.players import check_players, seat_of
from .._rules.variant_data import variant_data
from .._rules.variants import Variant
from .._words.refusals import refusal
from .._words.sentences import view_text
from .._words.translator import ENGLISH
from . import move_checks
from .events import Dealt, Draw, Event, face_up_pairs, laid_face_up
from .outcome import Outcome
from .turn import Offer, Turn


def _history(events: Iterable[Event]) -> Sequence[Event]:
    return tuple(events)


def _hand(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(check_cards(cards)))


@attrs.frozen(kw_only=True)
class View:
    """A snapshot of all that one player may know. It holds no link to the game or its seed.

    ``str(view)`` is the table as text. To build a view, pass either ``turn`` or ``outcome``.

    :param player: The viewer. None is a spectator.
    :param variant: The rules.
    :param players: The names, clockwise.
    :param dealer: Who dealt.
    :param hand: The viewer's cards, sorted.
    :param card_counts: How many cards each player holds.
    :param pair_counts: How many pairs each player has laid down.
    :param history: The events as the viewer saw them, at the same indices for every viewer.
    :param turn: The next draw, in a game in progress. Read it back by calling `turn`.
    :param outcome: The result, in a finished game. Read it back by calling `outcome`.
    :raises SetupError: if an argument has the wrong type, or does not fit the players.
    """

    player: str | None
    variant: Variant
    players: tuple[str, ...] = attrs.field(converter=check_players)
    dealer: str
    hand: tuple[Card, ...] = attrs.field(converter=_hand)
    # Kept as tuples by seat. Two dicts would slow every view, and few bots look at them.
    _card_counts: Mapping[str, int] | tuple[int, ...] = attrs.field(alias="card_counts")
    _pair_counts: Mapping[str, int] | tuple[int, ...] = attrs.field(alias="pair_counts")
    history: Sequence[Event] = attrs.field(default=(), converter=_history, repr=False)
    _turn: Turn | None = attrs.field(default=None, alias="turn")
    _outcome: Outcome | None = attrs.field(default=None, alias="outcome")

    def __attrs_post_init__(self) -> None:
        if (self._turn is None) == (self._outcome is None):
            raise SetupError("a view needs either turn= or outcome=, and not both")
        for name in (self.dealer, self.player or self.dealer):
            seat_of(name, self.players, SetupError)
        for field in ("_card_counts", "_pair_counts"):
            counts = getattr(self, field)
            if isinstance(counts, Mapping):
                counts = [counts[name] for name in self.players if name in counts]
            if not isinstance(counts, list | tuple) or len(counts) != len(self.players):
                raise SetupError(f"a view's {field[1:]} must have a number for every player")
            object.__setattr__(self, field, tuple(counts))

    @property
    def card_counts(self) -> Mapping[str, int]:
        """How many cards each player holds."""
        return self._by_player(self._card_counts)

    @property
    def pair_counts(self) -> Mapping[str, int]:
        """How many pairs each player has laid down."""
        return self._by_player(self._pair_counts)

    def _by_player(self, counts: Iterable[Any]) -> Mapping[str, int]:
        return FrozenDict(zip(self.players, counts, strict=True))

    def is_over(self) -> bool:
        """Whether the game had ended when the view was made."""
        return self._turn is None

    def turn(self) -> Turn:
        """The next draw.

        :raises GameOverError: once the game is over.
        """
        if self._turn is None:
            raise refusal("round_over")
        return self._turn

    def outcome(self) -> Outcome:
        """The result.

        :raises GameNotOverError: until the game is over.
        """
        if self._outcome is None:
            raise refusal("round_not_over")
        return self._outcome

    def face_up_pairs(self) -> Mapping[str, tuple[tuple[Card, ...], ...]]:
        """The pairs that lie face up, in the order laid, for each player who has any."""
        pairs: dict[str, tuple[tuple[Card, ...], ...]] = {}
        for name, pair in laid_face_up(self.history):
            pairs[name] = (*pairs.get(name, ()), pair)
        return FrozenDict(pairs)

    def true_pairs(self) -> tuple[tuple[Card, Card], ...]:
        """The pairs in the viewer's hand, sorted: what ``lay_pairs(None)`` would lay."""
        deck = self.variant.deck
        hand = sorted(map(deck.find, self.hand))
        if not any(isinstance(event, Draw) for event in self.history):
            # Of a hand that is still as it was dealt, the order says which of three cards stays.
            deals = (each for each in self.history if isinstance(each, Dealt))
            dealt = [deck.find(card) for each in deals for card in each.cards or ()]
            hand = dealt if sorted(dealt) == hand else hand
        return move_checks.true_pairs(deck, hand)

    def check_lay(
        self, pairs: Iterable[tuple[Card | str, Card | str]] | None, *, at: int | None = None
    ) -> tuple[tuple[Card, Card], ...]:
        """Check, as the referee would, that the viewer may lay these pairs.

        :return: The pairs, looked up in the deck. For None, that is `true_pairs`.
        :raises StaleMoveError, GameOverError, WrongPlayerError, CardError, IllegalMoveError:
            as `Round.lay_pairs` does.
        """
        turn = self.turn()
        if at is not None:
            move_checks.check_at(at, turn.id)
        seat = move_checks.check_may_lay(self.player, turn.laying, self.variant, self.players)
        if pairs is None:
            return self.true_pairs()
        hand = list(map(self.variant.deck.find, self.hand))
        return move_checks.check_pairs(pairs, self.variant, self.players[seat], hand)

    def check_offer(
        self, offer: Offer | None, *, at: int | None = None
    ) -> tuple[tuple[Card, ...] | None, Card | None]:
        """Check, as the referee would, that the viewer may make this offer.

        :return: The order and the raised card, looked up in the deck.
        :raises StaleMoveError, GameOverError, WrongPlayerError, CardError, IllegalMoveError:
            as `Round.offer` does.
        """
        turn, deck = self._own_turn("offer", at), self.variant.deck
        hand = [deck.find(card) for card in self.hand]
        return move_checks.check_offer(offer, deck, turn.offerer, hand, offered=turn.offered)

    def check_draw(self, position: SupportsIndex | None, *, at: int | None = None) -> int | None:
        """Check, as the referee would, that the viewer may make this draw.

        :return: The position as an ``int``, or None for a blind draw.
        :raises StaleMoveError, GameOverError, WrongPlayerError, IllegalMoveError:
            as `Round.draw` does.
        """
        chooses_blind = position is None and self.turn().choices
        turn = self._own_turn("choose" if chooses_blind else "draw", at)
        return None if position is None else move_checks.check_position(position, turn.size)

    def _own_turn(self, action: str, at: int | None) -> Turn:
        turn = self.turn()
        move_checks.check_turn(turn, action, self.player, at, self.players)
        return turn

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON values, safe to send to the viewer. Cards are given as codes."""
        return {
            "player": self.player,
            "variant": variant_data(self.variant),
            "players": list(self.players),
            "dealer": self.dealer,
            "hand": codes_of(self.hand),
            "card_counts": dict(self.card_counts),
            "pair_counts": dict(self.pair_counts),
            "history": [event.to_dict() for event in self.history],
            "turn": self._turn and self._turn.to_dict(),
            "outcome": self._outcome and self._outcome.to_dict(),
        }

    def __str__(self) -> str:
        return view_text(self, face_up_pairs(self.history), self.player, ENGLISH)

    def _repr_svg_(self) -> str:
        from .. import svg  # The one import that points upwards, so it waits for a notebook.

        return svg.render(self)


new_view = builder(View)
