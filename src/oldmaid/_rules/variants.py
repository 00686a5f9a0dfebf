"""Rules as values: a deck and a few options."""

from collections.abc import Collection, Iterable
from typing import TypedDict, Unpack

import attrs

from .._base.cards import Card
from .._base.checks import MAX_FORFEIT, check_type, show
from .._base.errors import SetupError
from .._words.names import OTHER_NAMES, find_named, simplified
from .._words.refusals import check_member, check_number, check_typed, lobby_error
from .._words.translator import listed
from .deck_index import DeckIndex, snapshot
from .decks import Deck, StandardDeck
from .house_rule import HouseRule, check_rules, rule_names
from .players import MAX_PLAYERS, MIN_PLAYERS
from .turns import Direction, TurnOrder

_FLAGS = ("holder_wins", "elimination", "secret_card", "face_up", "manual_pairs", "choose_offerer")


class _Changes(TypedDict, total=False):
    name: str
    deck: Deck
    direction: Direction | str
    turn_order: TurnOrder | str
    holder_wins: bool
    elimination: bool
    secret_card: bool
    face_up: bool
    manual_pairs: bool
    holder_title: str
    forfeit: str | None
    house_rules: Iterable[HouseRule]
    max_players: int
    choose_offerer: bool
    odd_count: int


def _check_direction(value: Direction | str) -> Direction:
    return check_member(value, Direction, "direction")


def _check_turn_order(value: TurnOrder | str) -> TurnOrder:
    return check_member(value, TurnOrder, "turn_order")


def _check_max_players(count: int) -> int:
    return check_number(count, "max_players", MIN_PLAYERS, MAX_PLAYERS)


def _check_odd_count(count: int) -> int:
    return check_number(count, "odd_count", 1, 2)  # Three odd cards could pass round for ever.


@attrs.frozen
class Variant:
    """A way to play. Variants with the same name, cards, pairs and options are equal.

    :param name: What to call it.
    :param deck: A deck that leaves ``odd_count`` cards over, or one fewer with a secret card. The
        variant keeps a frozen, sorted copy, so ``variant.deck`` is not the object that you
        passed. Only the members of `SidedDeck` are promised, and its two sides may be swapped.
    :param direction: Which way the deal and the turn go. Its value, such as ``"right"``, will do.
    :param turn_order: What a player does on their turn. Its value will do too.
    :param holder_wins: Whether the holder of the last card wins, and all others lose.
    :param elimination: Whether a match drops its losers instead of counting points.
    :param secret_card: Whether one card is set aside unseen, which makes its partner the odd one.
    :param face_up: Whether everyone sees both cards of every pair. False pairs are then refused.
    :param manual_pairs: Whether players lay their own pairs, with `Round.lay_pairs`. They can then
        miss a pair, or lay a false one by mistake.
    :param holder_title: What the holder of the last card is called.
    :param forfeit: What losing costs, in words.
    :param house_rules: Up to 32 `HouseRule` objects, each with its own name. They are asked in
        this order, and compared by name.
    :param max_players: The most players that it may be dealt to, up to 20.
    :param choose_offerer: Whether the drawer chooses whom to draw from, with `Round.choose`.
    :param odd_count: How many cards are left with no partner, 1 or 2. That counts a secret card's
        partner. With two, play goes on until one player holds both.
    :raises SetupError: if the deck or an option cannot make a game.
    """

    name: str
    deck: DeckIndex = attrs.field(converter=snapshot)
    direction: Direction = attrs.field(
        default=Direction.LEFT, converter=_check_direction, kw_only=True
    )
    turn_order: TurnOrder = attrs.field(
        default=TurnOrder.DRAW_FROM_PREVIOUS, converter=_check_turn_order, kw_only=True
    )
    holder_wins: bool = attrs.field(default=False, kw_only=True)
    elimination: bool = attrs.field(default=False, kw_only=True)
    secret_card: bool = attrs.field(default=False, kw_only=True)
    holder_title: str = attrs.field(default="Old Maid", kw_only=True)
    forfeit: str | None = attrs.field(default=None, kw_only=True)
    face_up: bool = attrs.field(default=False, kw_only=True)
    manual_pairs: bool = attrs.field(default=False, kw_only=True)
    house_rules: tuple[HouseRule, ...] = attrs.field(
        default=(), converter=check_rules, eq=rule_names, kw_only=True
    )
    max_players: int = attrs.field(default=8, converter=_check_max_players, kw_only=True)
    choose_offerer: bool = attrs.field(default=False, kw_only=True)
    odd_count: int = attrs.field(default=1, converter=_check_odd_count, kw_only=True)

    def __attrs_post_init__(self) -> None:
        check_typed(self.name, "a variant's name", "name")
        for flag in _FLAGS:
            check_type(getattr(self, flag), bool, flag)
        check_typed(self.holder_title, "holder_title", "holder_title")
        if self.forfeit is not None:
            check_typed(self.forfeit, "forfeit", "forfeit", MAX_FORFEIT)
        odd = [self.deck.kinds[kind][0] for kind in self.deck.odd_kinds]
        if self.secret_card and len(odd) == len(self.deck.kinds):
            message = "with secret_card=True the deck needs a kind whose cards all pair"
            raise lobby_error("no_card_to_hide", message)
        if (found := len(odd) + self.secret_card) != self.odd_count:
            message = self._advice_on(odd)
            raise lobby_error("odd_cards_clash", message, found=found, wanted=self.odd_count)

    def _advice_on(self, odd: list[Card]) -> str:
        """What to do about a deck that leaves these cards over, which are too many or too few."""
        or_two = ", or set odd_count=2" if len(odd) + self.secret_card == 2 else ""
        if self.odd_count == 2:
            left = f"{listed(odd)} over" if odd else "no odd card"
            wanted = "one card over, besides the secret one" if self.secret_card else "two over"
            return f"the deck leaves {left}; with odd_count=2 it must leave {wanted}"
        if self.secret_card:
            return (
                f"with secret_card=True every card must pair, but the deck leaves {listed(odd)}; "
                f"change the deck{or_two}"
            )
        if not odd:
            return "the deck leaves no odd card; take one out, add one, or set secret_card=True"
        return (
            f"the deck leaves {len(odd)} odd cards, {listed(odd)}; "
            f"it must leave exactly one{or_two}"
        )

    def replace(self, **changes: Unpack[_Changes]) -> "Variant":
        """A copy with some of the constructor's arguments changed, given as keywords.

        :raises SetupError: if there is no such argument, or the constructor refuses it.
        """
        if unknown := sorted(changes.keys() - _Changes.__optional_keys__):
            choices = ", ".join(_Changes.__annotations__)
            raise SetupError(f"a variant has no option {unknown[0]!r}; it has {choices}")
        return attrs.evolve(self, **changes)

    def card(self, card: Card | str) -> Card:
        """Look up a card in the deck, as a person may have typed it.

        :raises CardError: if the deck has no such card.
        """
        return self.deck.card(card)

    def may_be_odd(self, card: Card | str) -> bool:
        """Whether this card could be left over, going by the rules alone.

        That is any queen in Classic, and any card at all when one is set aside in secret.

        :raises CardError: if the deck has no such card.
        """
        deck = self.deck
        return deck.may_be_odd[deck.card(card)] or self.secret_card

    @staticmethod
    def named(name: str) -> "Variant":
        """The built-in variant of that name, whatever its case, accents, spaces and hyphens.

        National names count too, such as "le pouilleux", "ババ抜き" and "Svarte Petter".

        :raises SetupError: if there is none. The message lists the choices.
        """
        if variant := find_named(check_typed(name, "a variant's name", "variant"), _BY_NAME):
            return variant
        choices = [variant.name for variant in VARIANTS]
        message = f"there is no variant named {show(name)}; choose from {', '.join(choices)}"
        raise lobby_error("unknown_variant", message, choices=choices, given=show(name))

    def __str__(self) -> str:
        return self.name


def losers(
    variant: Variant,
    players: Iterable[str],
    holders: Collection[str],
    offenders: Collection[str] = (),
) -> tuple[str, ...]:
    """Who loses a round: those found with a false pair, or else those with cards or the others."""
    if offenders:
        return tuple(name for name in players if name in offenders)
    return tuple([name for name in players if (name in holders) != variant.holder_wins])


CLASSIC = Variant("Classic", StandardDeck(without="QC"))
BLACK_PETER = Variant(
    "Black Peter",
    StandardDeck(without="JC"),
    holder_title="Black Peter",
    forfeit="a dab of soot on the nose",
)
REVERSE = CLASSIC.replace(name="Reverse", holder_wins=True)
PAPAZ_KACTI = Variant(
    "Papaz kaçtı", StandardDeck(without="KC KD KH"), direction=Direction.RIGHT, elimination=True
)
PASS_RIGHT = CLASSIC.replace(name="Pass right", direction=Direction.RIGHT)
BABANUKI = Variant("Babanuki", StandardDeck(jokers=1), turn_order=TurnOrder.OFFER_TO_NEXT)
JIJINUKI = Variant("Jijinuki", StandardDeck(), turn_order=TurnOrder.OFFER_TO_NEXT, secret_card=True)
POUILLEUX = Variant(
    "Pouilleux", StandardDeck(without="JC", match_colour=True), turn_order=TurnOrder.DRAW_FROM_NEXT
)

VARIANTS = (CLASSIC, BLACK_PETER, REVERSE, PAPAZ_KACTI, PASS_RIGHT, BABANUKI, JIJINUKI, POUILLEUX)

_BY_NAME = {
    simplified(name): variant
    for variant in VARIANTS
    for name in (variant.name, *OTHER_NAMES.get(variant.name, ()))
}
