"""A Game of one's own: a wrapper that logs each draw. The loops and bots accept it."""

from typing import SupportsIndex

import oldmaid
from oldmaid import Draw, Offer
from oldmaid.bots import Bluffer, Learner


class Logged:
    def __init__(self, game: oldmaid.Game) -> None:
        self._game = game
        self.variant, self.players = game.variant, game.players
        self.is_over, self.turn = game.is_over, game.turn
        self.outcome, self.view = game.outcome, game.view

    def offer(
        self, offer: Offer | None = None, *, by: str | None = None, at: int | None = None
    ) -> None:
        self._game.offer(offer, by=by, at=at)

    def draw(
        self, position: SupportsIndex | None = None, *, by: str | None = None, at: int | None = None
    ) -> Draw:
        draw = self._game.draw(position, by=by, at=at)
        print("log:", draw)
        return draw


game = Logged(oldmaid.deal(["Ana", "Ben"], seed=7))
print(oldmaid.play(game, {"Ana": Bluffer(1), "Ben": Learner(2)}))
