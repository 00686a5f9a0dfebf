"""Any sequence of moves, legal or not, against a plain model of the rules."""

import pickle
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from helpers import everything, future, is_pair, refused, who
from oldmaid import (
    Chosen,
    Dealt,
    Direction,
    Draw,
    Offer,
    OldMaidError,
    PairsLaid,
    Passed,
    SetupError,
    TurnOrder,
    deal,
)
from sample_rules import Unreliable
from strategies import deals, random_move, randoms

JUNK = [-1, 600, 1.0, True, "ZZ", "", b"QS", (), object]


class Model:
    """The position that a history leads to, worked out with lists."""

    def __init__(self, game, first, opening):
        self.variant = variant = game.variant
        self.key = variant.deck.pair_key
        self.ring = game.players[:: 1 if variant.direction is Direction.LEFT else -1]
        self.hands = {name: [] for name in game.players}
        self.laid = {name: [] for name in game.players}
        self.reached = game.dealer
        if variant.turn_order is not TurnOrder.OFFER_TO_NEXT:
            self.reached = self.after(game.dealer)[0]
        self.first, self.laying, self.false_pairs = first, [], {}
        self.chosen = None  # The drawer who has chosen, and whom.
        for event in opening:
            self.apply(event)
        if variant.manual_pairs:
            self.laying = [name for name in game.players if len(self.hands[name]) > 1]
        for event in game.history[len(opening) :]:
            self.settle_who_starts()
            self.apply(event)
        self.settle_who_starts()

    def settle_who_starts(self):
        if self.first and not self.laying and sum(map(bool, self.hands.values())) > 1:
            self.turn()

    def has_pair(self, cards):
        return any(is_pair(self.variant, *two) for two in combinations(cards, 2))

    def after(self, name):
        seat = self.ring.index(name) + 1
        return self.ring[seat:] + self.ring[:seat]

    def turn(self):
        """The player on turn, the offerer and the drawer."""
        if self.first:
            holders = [
                name for name in (self.first, *self.after(self.first)[:-1]) if self.hands[name]
            ]
            offers = self.variant.turn_order is TurnOrder.OFFER_TO_NEXT
            self.reached, self.first = holders[-1 if offers else 0], None
        me = next(name for name in (self.reached, *self.after(self.reached)) if self.hands[name])
        others = [name for name in self.after(me)[:-1] if self.hands[name]]
        return {
            TurnOrder.DRAW_FROM_PREVIOUS: (me, others[-1], me),
            TurnOrder.OFFER_TO_NEXT: (me, me, others[0]),
            TurnOrder.DRAW_FROM_NEXT: (me, others[0], me),
        }[self.variant.turn_order]

    def others(self, drawer):
        return [name for name, hand in self.hands.items() if hand and name != drawer]

    def choices(self):
        """Whom the drawer has yet to choose among, where there are no house rules."""
        others = self.others(self.turn()[2])
        return others if self.variant.choose_offerer and others[1:] and not self.chosen else []

    def who(self):
        _, offerer, drawer = self.turn()
        return self.chosen[1] if self.chosen else offerer, drawer

    def lay(self, name, cards):
        for card in cards:
            self.hands[name].remove(card)
            self.laid[name].append(card)

    def apply(self, event):
        match event:
            case Dealt():
                self.hands[event.player] += event.cards
            case PairsLaid():
                self.lay(event.player, [card for pair in event.pairs for card in pair])
                for pair in event.pairs:
                    if not is_pair(self.variant, *pair):
                        assert not self.variant.face_up
                        self.false_pairs.setdefault(event.player, []).append(pair)
                if self.variant.manual_pairs:
                    self.laying.remove(event.player)
                if self.chosen and not self.variant.house_rules:
                    drawer, offerer = self.chosen
                    stands = self.hands[offerer] and self.hands[drawer] and self.turn()[2] == drawer
                    self.chosen = self.chosen if stands else None
            case Chosen():
                assert self.variant.choose_offerer
                assert event.offerer in self.others(event.drawer)
                assert self.variant.house_rules or event.offerer in self.choices()
                self.chosen = event.drawer, event.offerer
            case Passed():
                assert not self.laying
                assert all(self.hands[name] for name in event.to)
                self.hands |= {taker: self.hands[giver] for giver, taker in event.to.items()}
                assert event.hands == {name: tuple(sorted(self.hands[name])) for name in event.to}
            case Draw():
                assert not self.laying
                assert self.variant.house_rules or not self.choices()
                me, (offerer, drawer), self.chosen = self.turn()[0], self.who(), None
                if self.variant.house_rules:  # They may choose any two who have cards.
                    offerer, drawer = event.offerer, event.drawer
                    assert (offerer != drawer, bool(self.hands[drawer])) == (True, True)
                assert (event.offerer, event.drawer) == (offerer, drawer)
                assert event.position < len(self.hands[offerer])
                self.hands[offerer].remove(event.card)
                self.hands[drawer].append(event.card)
                if event.paired:
                    assert is_pair(self.variant, event.card, event.partner)
                    self.lay(drawer, [event.card, event.partner])
                assert event.out == tuple(n for n in (offerer, drawer) if not self.hands[n])
                self.reached = self.after(me)[0]
                if self.variant.manual_pairs:
                    assert not event.paired
                    self.laying = [drawer]


class Referee(RuleBasedStateMachine):
    @initialize(game=deals(), rng=randoms)
    def start(self, game, rng):
        self.first, self.opening = rng.choice([None, rng.choice(game.players)]), game.history
        options = {"seed": game.seed, "dealer": game.dealer, "first": self.first}
        rules = [*game.variant.house_rules, Unreliable()] if game.variant.house_rules else []
        self.game = deal(game.players, game.variant.replace(house_rules=rules), **options)
        self.before_each_move = []
        self.bystanders = []

    @precondition(lambda self: not self.game.is_over())
    @rule(rng=randoms, count=st.integers(1, 12))
    def legal_moves(self, rng, count):
        for _ in range(count):
            if not self.game.is_over():
                self.before_each_move.append(everything(self.game))
                random_move(self.game, rng)

    @precondition(lambda self: self.game.variant.house_rules and not self.game.is_over())
    @rule(rng=randoms)
    def move_while_a_rule_is_broken(self, rng):
        game, unreliable = self.game, self.game.variant.house_rules[-1]
        before, destined = everything(game), future(game)
        unreliable.broken, error = True, None
        try:
            random_move(game, rng)
        except SetupError as caught:
            error = caught
        unreliable.broken = False
        if error:
            assert "'Unreliable' failed" in str(error)
            assert (everything(game), future(game)) == (before, destined)
        else:  # No rule was asked.
            if game.is_over():
                assert game.outcome().offenders
            else:
                assert game.turn().laying or not isinstance(game.history[-1], Draw | PairsLaid)
            self.before_each_move.append(before)

    @rule(rng=randoms)
    def wild_move(self, rng):
        game = self.game
        name = rng.choice(game.players)

        def card():
            return rng.choice(rng.choice([game.hand(name) or JUNK, game.variant.deck.cards, JUNK]))

        at = rng.choice([None, None, len(self.before_each_move) + 1, 0, *JUNK[2:4]])
        by = rng.choice([None, name, name, "Zed"])
        position = rng.choice([0, 1, 5, *JUNK])
        offer = rng.choice([Offer(raised=card()), Offer(order=[card(), card()]), None, card()])
        move = rng.choice(
            [
                lambda: game.draw(position, by=by, at=at),
                lambda: game.choose(rng.choice([name, None, *JUNK]), by=by, at=at),
                lambda: game.offer(offer, by=by, at=at),
                lambda: game.lay_false_pair(card(), card(), by=by, at=at),
                lambda: game.pass_hands(rng.choice([{name: by}, {name: by, by: name}, by]), at=at),
                lambda: game.lay_pairs(rng.choice([[(card(), card())], [card()], card()]), by=by),
            ]
        )
        before, destined = everything(game), future(game)
        try:
            move()
        except OldMaidError:
            assert (everything(game), future(game)) == (before, destined)
        else:
            self.before_each_move.append(before)

    @rule()
    def undo(self):
        if self.before_each_move:
            self.game.undo()
            assert everything(self.game) == self.before_each_move.pop()
        else:
            with refused(self.game, OldMaidError):
                self.game.undo()

    @rule(pickled=st.booleans())
    def carry_on_in_a_clone(self, pickled):
        old = self.game
        self.game = pickle.loads(pickle.dumps(old)) if pickled else old.copy()
        assert (everything(self.game), future(self.game)) == (everything(old), future(old))
        self.bystanders = [*self.bystanders[-1:], (old, everything(old))]

    @invariant()
    def clones_are_independent(self):
        for game, as_it_was in self.bystanders:
            assert everything(game) == as_it_was

    @invariant()
    def the_model_agrees(self):
        game, model = self.game, Model(self.game, self.first, self.opening)
        for name, hand in model.hands.items():
            assert game.hand(name) == game.view(name).hand == tuple(sorted(hand))
            assert game.variant.manual_pairs or not model.has_pair(hand), "a hand keeps a pair"
            assert game.view().card_counts[name] == len(hand)
            assert game.view().pair_counts[name] * 2 == len(model.laid[name])
        for event in game.view().history:
            if isinstance(event, Draw):
                assert (
                    bool(event.card)
                    == bool(event.partner)
                    == (event.paired and game.variant.face_up)
                )
            elif isinstance(event, PairsLaid):
                assert (event.pairs is not None) == game.variant.face_up
        held = [card for hand in model.hands.values() for card in hand]
        in_play = Counter(held + [card for pile in model.laid.values() for card in pile])
        deck = Counter(game.variant.deck.cards)
        assert in_play <= deck
        assert (deck - in_play).total() == game.variant.secret_card
        odd_count, holders = game.variant.odd_count, [n for n in game.players if model.hands[n]]
        can_go_on = (model.has_pair(held) or len(held) == odd_count) and len(holders) > 1
        is_early = game.is_over() and can_go_on
        assert game.is_over() == (is_early or (not can_go_on and not model.laying))
        if not game.is_over():
            turn = game.turn()
            assert turn.laying == tuple(model.laying)
            if not turn.laying:
                assert game.variant.house_rules or who(game) == model.who()
                assert game.variant.house_rules or list(turn.choices) == model.choices()
                assert list(turn.choices) in ([], model.others(turn.drawer))
                assert turn.size == len(model.hands[turn.offerer])
            return
        outcome = game.outcome()
        assert sorted(outcome.losers + outcome.winners) == sorted(game.players)
        assert outcome.odd_cards == {n: game.hand(n) for n in game.players if game.hand(n)}
        assert [outcome.secret_card] == (list(deck - in_play) or [None])
        while pair := next((two for two in combinations(held, 2) if model.has_pair(two)), None):
            held.remove(pair[0])
            held.remove(pair[1])
        sizes = Counter(map(model.key, deck.elements()))
        odd = [
            card
            for card in held
            if (outcome.secret_card and is_pair(game.variant, card, outcome.secret_card))
            or (sizes[model.key(card)] % 2 and game.variant.deck.may_be_odd[card])
        ]
        is_right = len(held) == len(set(map(model.key, odd))) == odd_count
        found = {} if is_right else model.false_pairs
        assert is_right or found
        assert outcome.holder == (None if found or is_early else holders[0])
        if is_early:
            assert not model.laying
            assert outcome.decided_by
        if not found and outcome.decided_by in (None, "First out ends", "Impatient"):
            assert list(outcome.winners if game.variant.holder_wins else outcome.losers) == holders
        assert set(outcome.offenders) == set(found)
        assert outcome.false_pairs == {name: tuple(pairs) for name, pairs in found.items()}


@pytest.mark.filterwarnings("ignore::hypothesis.errors.HypothesisWarning")
class TestReferee(Referee.TestCase):
    settings = settings(stateful_step_count=20)
