"""Change only what a viewer cannot know, and nothing that they get may change."""

import json
import pickle

import attrs
import pytest
from hypothesis import given

from helpers import NAMES, cards, cards_in, finished, known_to, table
from oldmaid import (
    JIJINUKI,
    Card,
    Chosen,
    Draw,
    Offer,
    Offered,
    OldMaidError,
    PairsLaid,
    Passed,
    Round,
    deal,
    records,
    svg,
)
from sample_rules import Unreliable, rule
from strategies import random_move, randoms, rounds


def disguised(game, viewer, rng):
    """The same moves with the unseen cards swapped about, other fans and another seed."""
    deck, known = game.variant.deck, known_to(game, viewer)
    kinds = {}
    for card in deck.cards:
        kinds.setdefault(deck.pair_key(card), []).append(card)
    swap = {card: card for card in deck.cards}
    if len(swap) == len(deck.cards) and not any(map(deck.side, deck.cards)):
        by_size = {}
        for kind in kinds.values():
            if known.isdisjoint(kind):
                by_size.setdefault(len(kind), []).append(kind)
        moved = [
            pair
            for alike in by_size.values()
            for pair in zip(alike, rng.sample(alike, len(alike)), strict=True)
        ]
        moved += [([c for c in k if c not in known],) * 2 for k in kinds.values() if known & {*k}]
        for old, new in moved:
            swap |= dict(zip(old, rng.sample(new, len(new)), strict=True))
    count = len(game.players)
    dealt = {event.player: [swap[card] for card in event.cards] for event in game.history[:count]}
    hands = {name: dealt[name] for name in game.players}
    if game.variant.face_up:  # Nor may the order in which others' pairs came to them show.
        for name in set(hands) - {viewer}:
            hands[name].sort(key=deck.pair_key)
    first = json.loads(records.dumps(game)).get("first")
    options = {"dealer": game.dealer, "first": first, "seed": rng.getrandbits(64)}
    other = Round.from_hands(hands, game.variant, **options)
    events = game.history[len(other.history) :]
    for index, event in enumerate(events):
        if isinstance(event, PairsLaid) and game.variant.manual_pairs:
            other.lay_pairs(
                [[swap[card] for card in pair] for pair in event.pairs], by=event.player
            )
        elif isinstance(event, PairsLaid):
            other.lay_false_pair(*(swap[card] for card in event.pairs[0]), by=event.player)
        elif isinstance(event, Passed):
            other.pass_hands(event.to)
        elif isinstance(event, Chosen):
            other.choose(event.offerer)
        elif isinstance(event, Offered):
            order = event.order and [swap[card] for card in event.order]
            offer = Offer(order=order, raised=swap.get(event.raised))
            other = with_the_same_result(
                other, rng, lambda game, offer=offer: game.offer(offer), event, swap
            )
        else:
            move = lambda game, at=events[index].position: game.draw(at)  # noqa: E731
            other = with_the_same_result(other, rng, move, event, swap)
    return other


def with_the_same_result(game, rng, move, event, swap):
    """Make the move under whichever seed gives the result of the event."""
    while True:
        attempt = game.copy(seed=rng.getrandbits(64))
        move(attempt)
        result = attempt.history[-1]
        same_card = isinstance(event, Offered) or result.card == swap[event.card]
        if same_card and result.raised_at == event.raised_at:
            return attempt


def errors_for(game, viewer):
    """What the viewer is told on trying every card of the deck in every kind of move."""
    told = []
    for card in [*dict.fromkeys(game.variant.deck.cards), "junk"]:
        for move in (
            lambda game, card: game.offer(Offer(raised=card), by=viewer),
            lambda game, card: game.offer(Offer(order=[card]), by=viewer),
            lambda game, card: game.lay_false_pair(card, card, by=viewer),
            lambda game, card: game.lay_pairs([(card, game.variant.deck.cards[0])], by=viewer),
            lambda game, card: game.draw(card, by=viewer),
            lambda game, card: game.choose(card, by=viewer),
        ):
            try:
                move(game.copy(), card)
            except OldMaidError as error:
                told.append((repr(error), error.to_dict()))
    return told


def all_seen_by(game, viewer):
    view = game.view(viewer)
    words = [(str(event), repr(event)) for event in game.history]
    words += [event.describe() for event in view.history]
    errors = viewer and errors_for(game, viewer)
    words.append(svg.render(view))
    return view, hash(view), view.to_dict(), str(view), repr(view), repr(game), words, errors


@given(rounds(), randoms)
def test_games_that_a_viewer_cannot_tell_apart_look_the_same(game, rng):
    viewer = rng.choice([None, *game.players])
    assert all_seen_by(disguised(game, viewer, rng), viewer) == all_seen_by(game, viewer)


@given(randoms)
def test_the_disguise_does_change_the_hidden_cards(rng):
    game = deal(NAMES[:4], JIJINUKI, seed=rng.getrandbits(64))
    random_move(game, rng)
    other = disguised(game, "Ana", rng)
    assert other.history[:3] != game.history[:3]
    assert all_seen_by(other, "Ana") == all_seen_by(game, "Ana")


ASKED = ("ends", "drawer", "offerer", "winners")


def with_rule(game, extra):
    """The same round, with one more rule that has changed nothing so far."""
    record = json.loads(records.dumps(game))
    rules = [*game.variant.house_rules, extra]
    record["variant"]["house_rules"].append(extra.name)
    record["variant"]["own_rules"].append(extra.name)
    return records.loads(json.dumps(record), house_rules=rules)


@given(rounds(), randoms)
def test_a_house_rule_can_reach_only_what_a_spectator_knows(game, rng):
    seen = []
    game = with_rule(game, rule(**dict.fromkeys(ASKED, seen.append)))
    for _ in range(5):
        if not game.is_over():
            seen.clear()
            random_move(game, rng)
            assert all(cards_in(view) == known_to(game, None) for view in seen)


@given(rounds(), randoms)
def test_a_rule_that_fails_says_the_same_whatever_the_hidden_cards(game, rng):
    class BreaksHalfway(Unreliable):
        def drawer(self, view):
            self.broken = len(view.history) >= len(game.history) // 2 + len(game.players)
            return super().drawer(view)

    def errors(game):
        try:
            with_rule(game, BreaksHalfway())
        except OldMaidError as error:
            return error.to_dict()
        return None

    assert errors(disguised(game, None, rng)) == errors(game)


@given(rounds())
def test_no_hidden_card_can_be_reached_from_a_view(game):
    taken = {
        viewer: (game.view(viewer), known_to(game, viewer)) for viewer in (None, *game.players)
    }
    finished(game).view()
    for view, known in taken.values():
        assert cards_in(view) == cards_in(pickle.loads(pickle.dumps(view))) == known


def test_others_cannot_tell_an_arranged_fan_from_a_shuffled_one():
    shuffled = table("2C 3C QS", "2D 3D")
    arranged = shuffled.copy()
    shuffled.offer()
    arranged.offer(Offer(order="QS 3C 2C"))
    assert all_seen_by(arranged, "Ben") == all_seen_by(shuffled, "Ben")
    assert attrs.evolve(arranged.view("Ana").history[-1], order=None) == shuffled.history[-1]
    assert arranged.view("Ana").history[-1].order == cards("QS 3C 2C")


DRAW = {"drawer": "Ben", "offerer": "Ana", "position": 0, "card": Card("owl")}


@pytest.mark.parametrize("face_up", [False, True])
@pytest.mark.parametrize("paired", [False, True])
def test_who_sees_which_cards_of_a_draw(paired, face_up):
    """Another Game may mark every draw as face up, whether or not it made a pair."""
    draw = Draw(**DRAW, paired=paired, partner=Card("hen") if paired else None, face_up=face_up)
    shown, both = paired and face_up, cards_in(draw)
    assert cards_in(draw.seen_by("Ben")) == both
    assert cards_in(draw.seen_by("Ana")) == (both if shown else {Card("owl")})
    for onlooker in ("Cem", None):
        assert cards_in(draw.seen_by(onlooker)) == (both if shown else set())
