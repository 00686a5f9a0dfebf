"""Checking that the deck and the fans are shuffled."""

from .._referee.round import Round
from .._rules.cards import Card
from .._values.events import Dealt, Draw
from .._values.protocols import Game
from .._values.views import View
from ._reports import require

_TOO_LUCKY = 1e-9


class Shuffles:
    """Guesses at cards as if they were not shuffled, and fails a game if it is right too often."""

    def __init__(self) -> None:
        # For each fault, how likely it is that luck made every guess right. A wrong one clears it.
        self._luck: dict[str, float | None] = {}
        self._deals: dict[object, object] = {}

    def note_deal(self, game: Game) -> None:
        """Guess that the hands are those of the last game with these rules, size and dealer."""
        table = game.variant, len(game.players), game.players.index(game.view().dealer)
        hands = [game.view(name).hand for name in game.players]
        # The library shuffles for a Round, so only its seed can be at fault: hands may be chosen.
        deal = game.seed if isinstance(game, Round) else hands
        if table in self._deals:
            self._guess(
                deal == self._deals[table],
                1 / len(game.variant.deck.cards),
                "every seed deals the same hands",
                "pass the seed on, and shuffle the deck with random.Random(seed). If your game "
                "starts from chosen hands, give it two sets of them, and let seed % 2 pick one",
            )
        self._deals[table] = deal

    def note_draw(self, draw: Draw, offerers_view: View) -> None:
        """Guess the card as if the fan were in one of the orders that hands are kept in."""
        for order, fan in (
            ("sorted order", list(offerers_view.hand)),
            ("the order that its cards came", _as_they_came(offerers_view)),
        ):
            self._guess(
                fan[draw.position] == draw.card,
                fan.count(fan[draw.position]) / len(fan),
                f"the fan is always in {order}, so the drawer can tell where a card is",
                "shuffle the fan whenever the offer is None or has no order",
            )

    def _guess(self, is_right: bool, chance: float, fault: str, mend: str) -> None:
        luck = self._luck.get(fault, 1.0)
        luck = self._luck[fault] = luck * chance if luck and is_right else None
        require(luck is None or luck > _TOO_LUCKY, fault, mend)


def _as_they_came(view: View) -> list[Card]:
    came: list[Card | None] = []
    for event in view.history:
        if isinstance(event, Dealt):
            came += event.cards or ()
        elif isinstance(event, Draw):
            came.append(event.card)
    last_came = {card: index for index, card in enumerate(came)}
    return sorted(view.hand, key=lambda card: last_came.get(card, -1))
