"""How a round ended."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from .._base.cards import Card, Pairs, check_card, check_cards, code_of, codes_of, pair_codes
from .._base.errors import SetupError
from .._base.frozen import FrozenDict, builder
from .._base.text import html_table
from .._rules.players import check_names
from .._words.sentences import hand_text, outcome_text
from .._words.translator import ENGLISH
from .events import check_hands


def _pair(cards: Iterable[Card]) -> tuple[Card, Card]:
    checked = check_cards(cards)
    if len(checked) != 2:
        raise SetupError(f"a pair has two cards, not {len(checked)}")
    return checked[0], checked[1]


def _pairs_by_player(pairs: Mapping[str, Iterable[Iterable[Card]]]) -> Mapping[str, Pairs]:
    return FrozenDict({name: tuple(map(_pair, own)) for name, own in pairs.items()})


def _places(places: Mapping[str, int]) -> Mapping[str, int]:
    return FrozenDict(places)


@attrs.frozen(kw_only=True)
class Outcome:
    """The result of a round. All of it is public, and names are in the order of the seats.

    :param losers: Who lost.
    :param winners: Everyone else.
    :param holder: Who holds the last card, or both odd cards. None when a false pair was found, or
        a house rule ended the round.
    :param odd_cards: The cards that are left, for each player who has any.
    :param offenders: Who laid a false pair, if one was found.
    :param false_pairs: The false pairs of each offender, which are shown at last.
    :param places: The order of going out, numbered 1, 1, 3 on a tie.
    :param secret_card: The card that was set aside, if the variant has one.
    :param forfeit: What losing costs, if the variant says.
    :param holder_title: What the variant calls the holder.
    :param decided_by: The name of the last house rule that ended the round or changed who wins, if
        any did.
    :param missed_pairs: With ``manual_pairs``, how many pairs the holder still has.
    """

    losers: tuple[str, ...] = attrs.field(converter=check_names)
    winners: tuple[str, ...] = attrs.field(converter=check_names)
    holder: str | None = None
    odd_cards: Mapping[str, tuple[Card, ...]] = attrs.field(
        default=FrozenDict(), converter=check_hands
    )
    offenders: tuple[str, ...] = attrs.field(default=(), converter=check_names)
    places: Mapping[str, int] = attrs.field(default=FrozenDict(), converter=_places)
    secret_card: Card | None = attrs.field(default=None, converter=check_card)
    forfeit: str | None = None
    holder_title: str = "Old Maid"
    false_pairs: Mapping[str, tuple[tuple[Card, Card], ...]] = attrs.field(
        default=FrozenDict(), converter=_pairs_by_player
    )
    decided_by: str | None = None
    missed_pairs: int = 0

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON values, with ``"type": "outcome"``, and cards as their codes."""
        return {
            "type": "outcome",
            **attrs.asdict(self, recurse=False),
            "losers": list(self.losers),
            "winners": list(self.winners),
            "odd_cards": {name: codes_of(cards) for name, cards in self.odd_cards.items()},
            "offenders": list(self.offenders),
            "false_pairs": {name: pair_codes(own) for name, own in self.false_pairs.items()},
            "places": dict(self.places),
            "secret_card": code_of(self.secret_card),
        }

    def __str__(self) -> str:
        return outcome_text(self, ENGLISH)

    def _repr_html_(self) -> str:
        names = sorted((*self.winners, *self.losers), key=lambda name: self.places.get(name, 0))
        rows = [
            (
                name,
                self.places.get(name, ""),
                "loses" if name in self.losers else "wins",
                hand_text(self.odd_cards.get(name, ()), ENGLISH),
            )
            for name in names
        ]
        return html_table(str(self), ("player", "place", "result", "holds"), rows)


new_outcome = builder(Outcome)
