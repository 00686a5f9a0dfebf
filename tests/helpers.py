"""Shared by the tests."""

import gc
import os
import subprocess
import sys
from contextlib import contextmanager
from enum import Enum
from pathlib import Path

import pytest

import oldmaid
from oldmaid import CLASSIC, Card, Dealt, Draw, Offer, Round, Variant

ROOT = Path(__file__).parent.parent
NAMES = ("Ana", "Ben", "Cem", "Dee", "Eli", "Fay", "Gus", "Hal")


def cards(text):
    return tuple(map(Card.parse, text.split()))


def table(*hands, variant=CLASSIC, dealer=None, seed=1, **options):
    """A round in which Ana, Ben and so on hold these hands."""
    hands = dict(zip(NAMES, hands, strict=False))
    return Round.from_hands(hands, variant.replace(**options), dealer=dealer, seed=seed)


def take(game, code):
    """Play a draw that moves this card."""
    game.offer(Offer(raised=code))
    return game.draw(game.turn().raised_at)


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


class ListDeck:
    """A third party's deck, which inherits nothing."""

    def __init__(self, *kinds):
        self.keys = {card: key for key, kind in enumerate(kinds) for card in kind}
        self.cards = [card for kind in kinds for card in kind]

    def pair_key(self, card):
        return self.keys[card]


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
    return known | (cards_in(game.outcome()) if game.is_over() else set())
