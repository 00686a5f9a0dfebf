"""Shared by the tests."""

import gc
import importlib.util
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from enum import Enum
from pathlib import Path

import pytest

import oldmaid
from oldmaid import CLASSIC, Card, Dealt, Draw, Offer, PairsLaid, Round, Variant, wire

ROOT = Path(__file__).parent.parent
NAMES = ("Ana", "Ben", "Cem", "Dee", "Eli", "Fay", "Gus", "Hal")
CROWD = (
    *NAMES,
    "Ida",
    "Jo",
    "Kim",
    "Lee",
    "Max",
    "Noor",
    "Ola",
    "Pia",
    "Quin",
    "Rae",
    "Sam",
    "Teo",
)


def cards(text):
    return tuple(map(Card.parse, text.split()))


def table(*hands, variant=CLASSIC, dealer=None, first=None, seed=1, **options):
    """A round in which Ana, Ben and so on hold these hands."""
    hands = dict(zip(NAMES, hands, strict=False))
    return Round.from_hands(
        hands, variant.replace(**options), dealer=dealer, first=first, seed=seed
    )


def take(game, code):
    """Play a draw that moves this card."""
    game.offer(Offer(raised=code))
    return game.draw(game.turn().raised_at)


def is_pair(variant, one, other):
    deck = variant.deck
    fits = deck.side(one) is None or deck.side(one) != deck.side(other)
    return fits and deck.pair_key(one) == deck.pair_key(other)


def who(game):
    return game.turn().offerer, game.turn().drawer


def views(game):
    return [game.view(name) for name in (None, *game.players)]


def everything(game):
    return views(game), tuple(game.history), game.seed


def draws(game):
    return [event for event in game.history if isinstance(event, Draw)]


def finished(game, players=None):
    oldmaid.play(game, players)
    return game


def after(draws, *args, **options):
    game = oldmaid.deal(*args, **options)
    for _ in range(draws):
        if not game.is_over():
            game.draw()
    return game


def future(game):
    return tuple(finished(game.copy()).history)


@contextmanager
def refused(game, error, match=None):
    """The block raises this error, and leaves the round as it was."""
    before = everything(game)
    with pytest.raises(error, match=match) as caught:
        yield caught
    assert isinstance(caught.value, oldmaid.OldMaidError)
    assert everything(game) == before


def run_python(*args, stdin="", cwd=None, **env):
    """What a fresh interpreter prints."""
    done = subprocess.run(
        [sys.executable, *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | env,
        cwd=cwd,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def load_example(name):
    """An example script as a module."""
    spec = importlib.util.spec_from_file_location(name, ROOT / "examples" / f"{name}.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class ListDeck:
    """A third party's deck, which inherits nothing."""

    def __init__(self, *kinds):
        self.keys = {card: key for key, kind in enumerate(kinds) for card in kind}
        self.cards = [card for kind in kinds for card in kind]

    def pair_key(self, card):
        return self.keys[card]


class ListDeckWithSides(ListDeck):
    def __init__(self, *kinds, sides):
        super().__init__(*kinds)
        self.side = sides.get


class Stubborn(oldmaid.Player):
    """Raises the odd card and takes what is raised, so that it goes round for ever."""

    def offer(self, view):
        return Offer(raised=next(filter(view.variant.may_be_odd, view.hand), None))

    def draw(self, view):
        return view.turn().raised_at


def cards_in(value):
    """Every card that can be reached from an object by any route, the rules' deck aside."""
    found, seen, pending = set(), set(), [value]
    while pending:
        item = pending.pop()
        if id(item) in seen or isinstance(item, type | Variant | Enum):
            continue
        seen.add(id(item))
        assert not isinstance(item, Round)
        if isinstance(item, Card):
            found.add(item)
        pending += gc.get_referents(item)
    return found


def known_to(game, viewer):
    """The cards that the rules show to a viewer, worked out from the host's history."""
    known = set()
    for event in game.history:
        if isinstance(event, Dealt) and event.player == viewer:
            known |= set(event.cards)
        if isinstance(event, Draw) and viewer in (event.drawer, event.offerer):
            known.add(event.card)
        if isinstance(event, oldmaid.Passed):
            known |= set(event.hands.get(viewer, ()))
        if game.variant.face_up and isinstance(event, Draw) and event.paired:
            known |= {event.card, event.partner}
        if game.variant.face_up and isinstance(event, PairsLaid):
            known |= {card for pair in event.pairs for card in pair}
    return known | (cards_in(game.outcome()) if game.is_over() else set())


def paths(value, prefix=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*prefix, key)
            yield from paths(value[key], (*prefix, key))


def with_points(text):
    """JSON as Godot writes it, with 1.0 for 1."""
    return json.dumps(json.loads(text, parse_int=float))


GONE = object()


def with_edit(data, path, value):
    """A copy of JSON values in which one place is changed, or is GONE."""
    copy = holder = json.loads(json.dumps(data))
    *parents, last = path
    for key in parents:
        holder = holder[key]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value(holder[last]) if callable(value) else value
    return copy


def laying_refusals():
    game = table("2C 3C QS", "2D", "3D", manual_pairs=True, face_up=True)
    return (
        game.draw,
        lambda: game.lay_pairs(by="Ben"),
        lambda: game.lay_pairs(["2C"], by="Ana"),
        lambda: game.lay_pairs([("2C", "3C")], by="Ana"),
        lambda: game.lay_false_pair("2C", "3C", by="Ana"),
        lambda: table("2C QS", "2D").lay_pairs(by="Ana"),
    )


def choice_refusals():
    game = table("2C 3C QS", "2D", "3D", choose_offerer=True)
    return (
        game.offer,
        lambda: game.choose(by="Ana"),
        lambda: game.choose("Ben"),
        table("2C QS", "2D").choose,
    )


def pass_refusals():
    game = table("2C QS", "2D", "")
    return lambda: game.pass_hands({"Ana": "Ben"}), lambda: game.pass_hands({"Ana": "Cem"})


def table_refusals():
    hosted = oldmaid.Table(oldmaid.Match(NAMES[:2], seed=1))
    hosted.match.join("Cem")
    return (lambda: hosted.apply({"type": "offer", "at": 1}, by="Cem"),)


def refusals():
    """One of each error that a player can cause, by its code."""
    game, offered, over = (table("2C 3C QS", "2D 4C", "3D 4D") for _ in range(3))
    offered.offer()
    finished(over)
    match, done = oldmaid.Match(NAMES[:3], seed=1), oldmaid.Match(NAMES[:2], seed=1)
    past = finished(match.next_round())
    match.next_round()
    match.withdraw("Ana")
    done.withdraw("Ana")
    false_pair = {"type": "false_pair", "at": 1, "cards": ["2C", "3C"]}
    errors = {}
    for call in (
        lambda: game.draw(at=7),
        lambda: game.draw(at=-1),
        over.draw,
        game.outcome,
        done.next_round,
        match.winners,
        lambda: game.view("Zed"),
        lambda: match.withdraw("Ana"),
        lambda: offered.offer(by="Ben"),
        lambda: game.draw(by="Ana"),
        offered.offer,
        lambda: wire.apply(game, {"type": "draw", "at": 1}, by="Ben"),
        lambda: game.draw(3),
        lambda: game.offer(Offer(raised="ZZ")),
        lambda: game.offer(Offer(raised="9H")),
        lambda: game.offer(Offer(order="2C")),
        lambda: game.lay_false_pair("2C", "2C", by="Ana"),
        lambda: wire.apply(game, false_pair, by="Ana"),
        lambda: table("2C QS", "2D", face_up=True).lay_false_pair("2C", "QS", by="Ana"),
        game.undo,
        past.undo,
        lambda: wire.apply(game, {}, by="Ana"),
        *(laying_refusals() if hasattr(Round, "lay_pairs") else ()),  # 1.1 runs this file too.
        *(choice_refusals() if hasattr(Round, "choose") else ()),  # And so does 1.2.
        *(table_refusals() if hasattr(oldmaid, "Table") else ()),
        *(pass_refusals() if hasattr(Round, "pass_hands") else ()),
    ):
        with pytest.raises(oldmaid.OldMaidError) as caught:
            call()
        errors[caught.value.code] = caught.value
    return errors
