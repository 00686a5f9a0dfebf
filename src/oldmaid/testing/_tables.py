"""The rounds that the checks play: their tables, the other players, and when to give up."""

import random
from collections.abc import Iterable, Sequence
from typing import Any

from .._base.checks import MIN_PLAYERS, check_players, check_type
from .._referee.round import Round, deal
from .._referee.setup import cards_to_deal
from .._rules.cards import Card
from .._rules.variants import Variant
from .._values.offer import Offer
from .._values.protocols import ChoosingPlayer, Game, PairingPlayer
from .._values.views import View

_PLAYERS_HINT = (
    "\nIf it is meant only for certain names, or for one size of table, pass them as "
    'players=["Ana", "Ben", "Cem"] or players=3'
)


def draw_limit(game: Game) -> int:
    """Several times the longest round. The limit of `play` is too slow, as views keep growing."""
    return max(1000, 5 * len(game.variant.deck.cards) * len(game.players))


def names_to_seat(players: int | Iterable[str] | None, variant: Variant) -> tuple[str, ...]:
    """Check these two arguments of a check. No names means every size of table."""
    check_type(variant, Variant, "the variant")
    names = () if players is None else check_players(players, variant.max_players)
    cards_to_deal(variant, len(names))
    return names


class Trial:
    """One round. Successive seeds vary the dealer and, with no names, go through every size."""

    def __init__(self, variant: Variant, names: Sequence[str], seed: int, **options: Any) -> None:
        self.variant = variant = variant.replace(**options) if options else variant
        most = min(variant.max_players, len(variant.deck.cards) - variant.secret_card)
        sizes = [len(names)] if names else range(MIN_PLAYERS, max(most, MIN_PLAYERS) + 1)
        self.names = names or check_players(sizes[seed % len(sizes)])
        self.dealer = self.names[seed // len(sizes) % len(self.names)]
        self.seed, self.options, self.has_false_pair = seed, options, False
        self.hint = "" if names else _PLAYERS_HINT

    def deal(self, names: Sequence[str] = ()) -> Round:
        game = deal(names or self.names, self.variant, seed=self.seed, dealer=self.dealer)
        cheat = max(game.players, key=lambda name: len(game.hand(name)))
        if self.has_false_pair and not game.is_over() and len(hand := game.hand(cheat)) >= 2:
            if self.variant.manual_pairs:
                game.lay_pairs([(hand[0], hand[-1])], by=cheat)
            else:
                game.lay_false_pair(hand[0], hand[-1], by=cheat)
        return game

    def __str__(self) -> str:
        options = "".join(f", {name}={value}" for name, value in self.options.items())
        table = f"{len(self.names)} players, dealt by {self.dealer}"
        if self.has_false_pair:
            table += ", with a false pair, which can leave the outcome's holder None"
        return f"seed {self.seed}, {self.variant}{options}, {table}"


class Unpredictable(PairingPlayer, ChoosingPlayer):
    """Makes every kind of legal move, at random."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def lay_pairs(self, view: View, /) -> tuple[tuple[Card, Card], ...] | None:
        return self._random.choice([None, view.true_pairs()])

    def choose(self, view: View, /) -> str | None:
        return self._random.choice([None, *view.turn().choices])

    def offer(self, view: View, /) -> Offer | None:
        order = self._random.sample(view.hand, len(view.hand))
        raised = self._random.choice([None, self._random.choice(order)])
        return self._random.choice([None, Offer(raised=raised), Offer(order=order, raised=raised)])

    def draw(self, view: View, /) -> int | None:
        turn = view.turn()
        return self._random.choice([None, turn.raised_at, self._random.randrange(turn.size)])
