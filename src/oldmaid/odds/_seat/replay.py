"""Turning a hidden history into a real `Round`.

The history is played with blank cards, of which each gets its face when the viewer sees it. The
rest get theirs at random. The hands are then dealt, and the view's moves replayed by the referee.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, count
from typing import NamedTuple, TypeVar

import attrs

from ..._base import randomness
from ..._base.cards import Card
from ..._base.errors import SetupError
from ..._referee.internals import replay_draw, replay_offer, start
from ..._referee.round import Round
from ..._referee.setup import IDS_PER_ROUND, check_seating, given_setup
from ..._values.events import Chosen, Dealt, Draw, Event, Offered, PairsLaid, Passed
from ..._values.turn import Offer
from ..._values.views import View
from ...house_rules import with_code
from .evidence import Evidence, Step, first_drawer, invalid_view_error, split_history

T = TypeVar("T")


class RandomStream:
    """Random choices that one key decides."""

    def __init__(self, key: int) -> None:
        self._key, self._steps = key, count()

    def pick(self, items: Sequence[T]) -> T:
        return items[randomness.random_below(len(items), self._key, next(self._steps))]

    def weighted(self, choices: Sequence[tuple[T, float]]) -> T:
        totals = list(accumulate(weight for _, weight in choices))
        return choices[self.index(totals)][0]

    def index(self, running_totals: Sequence[float]) -> int:
        share = randomness.random_below(2**52, self._key, next(self._steps)) / 2**52
        return bisect(running_totals, share * running_totals[-1], hi=len(running_totals) - 1)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        key = randomness.random_bits(self._key, next(self._steps))
        return [items[index] for index in randomness.shuffled(range(len(items)), key)]


@attrs.define(eq=False)
class BlankCard:
    face: int | None = None


class DealtKind:
    """The cards of one kind, but for those that were shown at the deal.

    :param counts: How many each seat was dealt. A seat with an odd number kept the last.
    :param number: Which kind of its group it is, if that is settled.
    """

    def __init__(self, group: int, counts: Sequence[int], number: int | None = None) -> None:
        self.group, self.number = group, number
        self.dealt = {seat: [BlankCard() for _ in range(n)] for seat, n in enumerate(counts) if n}
        self.held = {seat: cards[-1] for seat, cards in self.dealt.items() if len(cards) % 2}

    def make_step(self, step: Step, evidence: Evidence) -> BlankCard:
        """Move this kind's card, and give the faces that the viewer saw. Returns the card."""
        card = self.held.pop(step.giver)
        partner = self.held.pop(step.taker) if step.paired else None
        if not step.paired:
            self.held[step.taker] = card
        if step.card is not None:
            self.number, card.face = evidence.deck.kind_of[step.card], step.card
        if step.partner is not None:
            (partner or self.held[len(evidence.deal.kept)]).face = step.partner
        return card


class HiddenHistory(NamedTuple):
    kinds: list[DealtKind]
    drawn: list[BlankCard]  # By step.


class Replayer:
    def __init__(self, view: View, evidence: Evidence) -> None:
        self.view, self.evidence = view, evidence
        self.variant = with_code(view.variant)  # A view that was read has only its rules' names.
        check_seating(view.players, self.variant)
        self.deals, self.lays, self.moves = split_history(view)

    def round_of(self, history: HiddenHistory, seed: int) -> Round:
        """A round with this history, and with this seed for the moves to come."""
        rng = RandomStream(randomness.random_bits(seed, randomness.GUESS))
        self._give_faces(history.kinds, rng)
        game, by_id = self._start(self._hands(history.kinds, rng), seed), self.evidence.deck.by_id
        self._replay(game, [by_id[_face(card)].code for card in history.drawn], rng)
        return game

    def _give_faces(self, kinds: list[DealtKind], rng: RandomStream) -> None:
        known = {kind.number for kind in kinds}
        spare = defaultdict(list)
        for number in rng.shuffled(range(len(self.evidence.kinds))):
            if number not in known:
                spare[self.evidence.kinds[number].group].append(number)
        for kind in kinds:
            if kind.number is None:
                kind.number = spare[kind.group].pop()
            faces = rng.shuffled(self.evidence.kinds[kind.number].unseen)
            if (viewer := self.evidence.deal.viewer) is not None:
                kind.dealt.pop(viewer, None)
            cards = [card for cards in kind.dealt.values() for card in cards]
            for card in cards:
                if card.face is not None:
                    faces.remove(card.face)
            for card in cards:
                if card.face is None:
                    card.face = faces.pop()

    def _hands(self, kinds: list[DealtKind], rng: RandomStream) -> dict[str, list[int]]:
        view, deck = self.view, self.evidence.deck
        shown = {event.player: event.pairs or () for event in self.lays}
        hands = {}
        for seat, name in enumerate(view.players):
            pairs = (rng.shuffled(pair) for pair in rng.shuffled(shown.get(name, ())))
            cards = [deck.find(card) for pair in pairs for card in pair]
            cards += [_face(card) for kind in kinds for card in kind.dealt.get(seat, ())]
            # Any order will do in which each kind's own cards come as listed.
            in_kind = defaultdict(list)
            for card in reversed(cards):
                in_kind[deck.kind_of[card]].append(card)
            hands[name] = [in_kind[deck.kind_of[card]].pop() for card in rng.shuffled(cards)]
        for dealt in self.deals:
            if dealt.cards:
                hands[dealt.player] = list(map(deck.find, dealt.cards))
        return hands

    def _start(self, hands: dict[str, list[int]], seed: int) -> Round:
        view = self.view
        number = 1 if view.is_over() else (view.turn().id - 1) // IDS_PER_ROUND + 1
        dealer, drawer = view.players.index(view.dealer), first_drawer(view, self.moves)
        # A view does not say who was chosen to start, and a house rule may have turned that choice
        # into any other, or ended the round for it. So try each, until the round begins alike.
        for first in (drawer, *range(len(view.players))):
            with suppress(SetupError):
                game = start(given_setup(self.variant, hands, dealer, None, number, first), seed)
                if _begins_alike(game, view, self.moves):
                    return game
        raise invalid_view_error()

    def _replay(self, game: Round, drawn: list[str], rng: RandomStream) -> None:
        draws = 0
        for event, following in zip(self.moves, [*self.moves[1:], None], strict=False):
            if isinstance(event, Draw):
                replay_draw(game, event.drawer, event.position, drawn[draws])
                draws += 1
                continue
            if isinstance(event, Chosen):
                game.choose(event.offerer, by=event.drawer)
                continue
            assert isinstance(event, Offered)
            raised: Card | str | None = event.raised
            if event.raised_at is not None and raised is None:
                taken = drawn[draws] if isinstance(following, Draw) else None
                if isinstance(following, Draw) and following.position == event.raised_at:
                    raised = taken
                else:
                    raised = rng.pick(
                        [card for card in game.hand(event.offerer) if card.code != taken]
                    )
            replay_offer(
                game, event.offerer, Offer(order=event.order, raised=raised), event.raised_at
            )


def _face(card: BlankCard) -> int:
    assert card.face is not None
    return card.face


def _begins_alike(game: Round, view: View, moves: Sequence[Event]) -> bool:
    """Whether a round that has just been dealt can go on with the view's first move, if any."""
    if game.is_over():
        return not moves and view.is_over() and game.outcome() == view.outcome()
    turn = game.turn()
    if not moves:
        return not view.is_over() and turn == view.turn()
    first = moves[0]
    assert not isinstance(first, Dealt | PairsLaid | Passed)
    if isinstance(first, Chosen):
        return turn.drawer == first.drawer and first.offerer in turn.choices
    return (turn.drawer, turn.offerer) == (first.drawer, first.offerer) and not turn.choices
