"""A Game of one's own, written from scratch: Old Maid for two, with a draw pile.

Each player is dealt five cards. Whoever gives up a card takes one from the pile, and so does anyone
whose hand is empty. The loops, the bots and the pictures accept it, as they accept any Game.
"""

import random
from typing import SupportsIndex

import oldmaid
from oldmaid import Card, Dealt, Draw, Event, Offer, Offered, Outcome, PairsLaid, Turn, View, svg
from oldmaid.bots import Bluffer, Learner

HAND_SIZE = 5


class DrawPile:
    variant = oldmaid.CLASSIC.replace(name="Draw pile")

    def __init__(self, dealer: str, other: str, seed: int | None = None) -> None:
        self.players = (dealer, other)
        self._random = random.Random(seed)
        self._pile = list(self.variant.deck.cards)
        self._random.shuffle(self._pile)
        self._hands: dict[str, list[Card]] = {dealer: [], other: []}
        self._pairs = {dealer: 0, other: 0}
        self._history: list[Event] = []
        self._offerer, self._drawer = dealer, other
        self._fan: list[Card] = []  # Empty until it is offered.
        self._raised_at: int | None = None
        for name in self.players * HAND_SIZE:
            self._take_from_pile(name)

    def is_over(self) -> bool:
        return not all(self._hands.values())

    def turn(self) -> Turn:
        if self.is_over():
            raise oldmaid.GameOverError("the game is over")
        return Turn(
            id=len(self._history),
            offerer=self._offerer,
            drawer=self._drawer,
            size=len(self._hands[self._offerer]),
            raised_at=self._raised_at,
            offered=bool(self._fan),
        )

    def outcome(self) -> Outcome:
        if not self.is_over():
            raise oldmaid.GameNotOverError("the game is not over")
        winner, loser = sorted(self.players, key=lambda name: len(self._hands[name]))
        odd_cards = {loser: self._hands[loser]}
        return Outcome(losers=[loser], winners=[winner], holder=loser, odd_cards=odd_cards)

    def view(self, player: str | None = None) -> View:
        return View(
            player=player,
            variant=self.variant,
            players=self.players,
            dealer=self.players[0],
            hand=self._hands.get(player or "", []),
            card_counts={name: len(hand) for name, hand in self._hands.items()},
            pair_counts=self._pairs,
            history=[event.seen_by(player) for event in self._history],
            turn=None if self.is_over() else self.turn(),
            outcome=self.outcome() if self.is_over() else None,
        )

    def offer(
        self, offer: Offer | None = None, *, by: str | None = None, at: int | None = None
    ) -> None:
        # A view checks a move as the referee would, and raises the same errors.
        view = self.view(self._offerer if by is None else by)
        order, raised = view.check_offer(offer, at=at)
        self._fan = list(order or self._random.sample(view.hand, len(view.hand)))
        self._raised_at = None if raised is None else self._fan.index(raised)
        self._history.append(
            Offered(
                offerer=self._offerer,
                drawer=self._drawer,
                size=len(self._fan),
                raised_at=self._raised_at,
                raised=raised,
                order=order,
            )
        )

    def draw(
        self, position: SupportsIndex | None = None, *, by: str | None = None, at: int | None = None
    ) -> Draw:
        chosen = self.view(self._drawer if by is None else by).check_draw(position, at=at)
        if not self._fan:
            self.offer()
        if chosen is None:
            chosen = self._random.randrange(len(self._fan))
        card = self._fan[chosen]
        self._hands[self._offerer].remove(card)
        partner = self._receive(self._drawer, card)
        emptied = [name for name in (self._offerer, self._drawer) if not self._hands[name]]
        place = len(self._history)  # The draw goes here, once the pile has settled who is out.
        self._take_from_pile(self._offerer)
        if not self._hands[self._drawer]:
            self._take_from_pile(self._drawer)
        draw = Draw(
            drawer=self._drawer,
            offerer=self._offerer,
            position=chosen,
            raised_at=self._raised_at,
            card=card,
            paired=partner is not None,
            partner=partner,
            out=[name for name in emptied if not self._hands[name]],
        )
        self._history.insert(place, draw)
        self._offerer, self._drawer = self._drawer, self._offerer
        self._fan, self._raised_at = [], None
        return draw

    def _take_from_pile(self, name: str) -> None:
        """Take a card if there is one, and another if its pair leaves the hand empty."""
        while self._pile:
            card = self._pile.pop()
            self._history.append(Dealt(player=name, count=1, cards=[card]))
            if partner := self._receive(name, card):
                out = [] if self._hands[name] or self._pile else [name]
                laid = PairsLaid(player=name, count=1, pairs=[[card, partner]], out=out)
                self._history.append(laid)
            if self._hands[name]:
                return

    def _receive(self, name: str, card: Card) -> Card | None:
        """Add a card to a hand, or lay it down with its partner, which is returned."""
        hand, key = self._hands[name], self.variant.deck.pair_key
        for held in hand:
            if key(held) == key(card):
                hand.remove(held)
                self._pairs[name] += 1
                return held
        hand.append(card)
        return None


if __name__ == "__main__":
    game = DrawPile("Ana", "Ben", seed=7)
    players: dict[str, oldmaid.Player] = {"Ana": Bluffer(1), "Ben": Learner(2)}
    for _ in range(3):
        print(oldmaid.step(game, players))
    print(game.view("Ana"))
    print(f"As a picture, that is {len(svg.render(game.view('Ana')))} characters of SVG")
    print(oldmaid.play(game, players))
