"""check_game passes sound games, and says what is wrong with the others."""

import random
from contextlib import suppress

import attrs
import pytest

from helpers import load_example
from oldmaid import (
    BABANUKI,
    CLASSIC,
    VARIANTS,
    Card,
    Dealt,
    Draw,
    GameNotOverError,
    Offer,
    PairsLaid,
    Passed,
    Round,
    SetupError,
    TwinDeck,
    Variant,
    deal,
    house_rules,
)
from oldmaid.testing import check_game

DrawPile = load_example("own_game").DrawPile
BUSY = CLASSIC.replace(manual_pairs=True, choose_offerer=True)
TINY = Variant("Tiny", TwinDeck(["cat", "dog"], odd="toad"))


def pile(**members):
    cls = type("Mine", (DrawPile,), members)
    return lambda seed: cls("Ana", "Ben", seed)


def changed(method, **fields):
    """The draw pile, with some fields of what one method returns replaced."""

    def replacement(self, *args, **kwargs):
        value = getattr(DrawPile, method)(self, *args, **kwargs)
        changes = {name: new(self, value) if callable(new) else new for name, new in fields.items()}
        return attrs.evolve(value, **changes)

    return pile(**{method: replacement})


def passing(method, change):
    """The draw pile, with the arguments of one move replaced."""

    def move(self, answer=None, *, by=None, at=None):
        answer, by, at = change(self, answer, by, at)
        return getattr(DrawPile, method)(self, answer, by=by, at=at)

    return pile(**{method: move})


def wrapped(rules=BUSY, **members):
    """A round, by default with laying and choosing, with some of its members replaced."""
    cls = type("Mine", (), {"__getattr__": lambda self, name: getattr(self.game, name)} | members)

    def make(seed):
        mine = cls()
        mine.game = deal(3, rules, seed=seed)
        return mine

    return make


@pytest.mark.parametrize(
    "variant",
    [
        *VARIANTS,
        BUSY,
        CLASSIC.replace(face_up=True),
        BABANUKI.replace(secret_card=True, odd_count=2),
        CLASSIC.replace(house_rules=[getattr(house_rules, name)() for name in house_rules.__all__]),
        TINY,
        TINY.replace(manual_pairs=True),
    ],
    ids=str,
)
def test_rounds_pass(variant):
    check_game(lambda seed: deal(3 + seed % 3, variant, seed=seed), games=6)


def draw_and_swap(self, position=None, *, by=None, at=None):
    draw = DrawPile.draw(self, position, by=by, at=at)
    if draw.paired:
        self._hands = dict(zip(self._hands, reversed(self._hands.values()), strict=True))
    return draw


@pytest.mark.parametrize("make", [pile(draw=draw_and_swap), changed("view", history=())])
def test_other_mechanics_pass(make):
    check_game(make, games=5)


def use_randomness(self, *arguments):
    self._random.random()
    return arguments


def count_a_pair(self, *arguments):
    self._pairs["Ana"] += arguments[1] == "Ana"
    return arguments


def early_outcome(self):
    with suppress(GameNotOverError):
        return DrawPile.outcome(self)


def keep_order_to_itself(self, offer, by, at):
    self.view(by or self._offerer).check_offer(offer, at=at)
    return offer and Offer(raised=offer.raised), by, at


def unshuffled(arrange):
    def change(self, offer, by, at):
        self.view(by or self._offerer).check_offer(offer, at=at)
        offer = offer or Offer()
        return attrs.evolve(offer, order=offer.order or arrange(self._hands[self._offerer])), by, at

    return passing("offer", change)


def others_hand(self, view):
    return self._hands["Ana"][: len(view.hand)] + list(view.hand[len(self._hands["Ana"]) :])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (DrawPile, "TypeError.*pass a function of the seed"),
        (lambda seed: None, "no attribute 'variant'.*follow oldmaid.Game"),
        (wrapped(variant="Classic"), "a Variant, and a tuple"),
        (pile(view=lambda self, player=None: {}), r"the result of view\(\) must be a View"),
        (lambda seed: DrawPile("Ana", "Ben"), "gave another game"),
        (passing("draw", use_randomness), "gave another game"),
        (changed("view", history=lambda self, view: self._history), "shows hidden cards"),
        (changed("view", history=["Ana drew"]), "the history holds 'Ana drew'"),
        (changed("view", history=lambda s, view: view.history[not view.player :]), "same events"),
        (changed("view", history=lambda s, v: [e.seen_by(None) for e in v.history]), "own history"),
        (changed("view", history=[Dealt(player="Zoe", count=1)]), "cannot be sent as JSON"),
        (changed("view", dealer=lambda self, view: self._random.choice(self.players)), "no move"),
        (changed("view", dealer=lambda self, view: view.player or "Ana"), "has the dealer 'Ben'"),
        (changed("view", hand=lambda self, view: self._hands["Ana"]), "should have 0"),
        (changed("view", hand=others_hand), "more often than the deck"),
        (changed("view", pair_counts=(0, 0)), "pair_counts did not change"),
        (changed("turn", id=1), "id is 1 again"),
        (changed("turn", size=20), "size is 20"),
        (changed("turn", drawer="Zoe"), "not at the table"),
        (changed("turn", drawer="Ana"), "Ana is to draw from Ana"),
        (changed("turn", raised_at=0), "before anything is offered"),
        (changed("turn", offered=False), "set offered=True"),
        (changed("turn", laying=["Ana"]), "manual_pairs=True"),
        (changed("turn", choices=["Ana"]), r"calls for a method choose\(\)"),
        (changed("outcome", winners=["Ana", "Ben"]), "just one of the two"),
        (changed("outcome", holder="Zoe"), "the holder, 'Zoe'"),
        (changed("outcome", odd_cards={"Ana": [Card.parse("2C")]}), "not their hand"),
        (changed("draw", position=99), "the position that is asked for"),
        (changed("draw", card=None), "not the card at position"),
        (pile(outcome=early_outcome), "should raise GameNotOverError, and raised nothing"),
        (passing("offer", keep_order_to_itself), "not the card at position"),
        (passing("offer", lambda self, offer, by, at: (offer, None, at)), "WrongPlayerError"),
        (passing("draw", lambda self, place, by, at: (place, by, None)), "StaleMoveError"),
        (passing("draw", lambda self, place, by, at: (place and [][0], by, at)), "IndexError"),
        (unshuffled(sorted), "always in sorted order"),
        (unshuffled(list), "always in the order that its cards came"),
        (passing("draw", count_a_pair), "was refused, but changed the game"),
        (wrapped(choose=lambda self, offerer, **_: None), "should raise WrongPlayerError"),
    ],
)
def test_faults_are_named(make, message):
    with pytest.raises(AssertionError, match=rf"(?s){message}") as caught:
        check_game(make)
    assert "\nWhere: seed " in str(caught.value)


def dealt_by(seed_of_deal):
    """The draw pile, with seeded fans and a deal that has a seed of its own."""

    def make(seed):
        game = DrawPile(f"Ana {seed}", "Ben", seed_of_deal(seed))
        game._random = random.Random(seed)
        return game

    return make


def one_deal_for_each_table(seed):
    game = wrapped()(seed)
    game.game = deal(2 + seed % 3, seed=0, dealer=f"Player {1 + seed % 2}").copy(seed=seed)
    return game


@pytest.mark.parametrize(
    "make", [dealt_by(lambda seed: 7), one_deal_for_each_table, lambda seed: deal(3, seed=7)]
)
def test_a_deal_that_ignores_the_seed(make):
    with pytest.raises(AssertionError, match=r"(?s)every seed deals the same hands.*seed % 2"):
        check_game(make)


@pytest.mark.parametrize(
    "make",
    [
        lambda seed: Round.from_hands({"Ana": "QS 7H 2C", "Ben": "7D 2D"}, seed=seed),
        dealt_by(lambda seed: seed % 2),
        wrapped(Variant("Three cards", TwinDeck(["cat"], odd="toad"))),
    ],
)
def test_chosen_hands_and_tiny_decks_pass(make):
    check_game(make, games=25)


def with_out(kind, out, variant=CLASSIC, *, has_history=True):
    """A round, with `out` replaced in one kind of event."""

    def change(event):
        return attrs.evolve(event, out=out(event)) if isinstance(event, kind) else event

    def view(self, player=None):
        view = self.game.view(player)
        return attrs.evolve(view, history=map(change, view.history if has_history else ()))

    def draw(self, position=None, **checks):
        return change(self.game.draw(position, **checks))

    return wrapped(variant, view=view, draw=draw)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (with_out(Draw, lambda draw: ()), "is not out in Draw"),
        (with_out(Draw, lambda draw: (), has_history=False), "is not out in Draw"),
        (changed("draw", out=()), "is not out in Draw"),
        (with_out(Draw, lambda draw: [n for n in draw.out if n == draw.drawer]), "is not out in"),
        (with_out(Draw, lambda draw: [n for n in draw.out if n == draw.offerer]), "is not out in"),
        (with_out(Draw, lambda draw: draw.out or [draw.drawer]), "out is wrong in Draw"),
        (with_out(Draw, lambda draw: draw.out[::-1]), "out is wrong in Draw"),
        (with_out(Draw, lambda draw: draw.out * 2), "out is wrong in Draw"),
        (with_out(PairsLaid, lambda laid: (), BUSY), "is not out in PairsLaid"),
        (with_out(PairsLaid, lambda laid: (), TINY), "is not out in PairsLaid"),
        (with_out(PairsLaid, lambda laid: [laid.player], BUSY), "out is wrong in PairsLaid"),
        (with_out(PairsLaid, lambda laid: [laid.player]), "out is wrong in PairsLaid"),
    ],
)
def test_a_forgotten_or_false_out(make, message):
    with pytest.raises(AssertionError, match=f"(?s){message}.*To mend it: set out"):
        check_game(make)


def test_a_hand_that_is_refilled_may_count_as_out():
    def draw(self, position=None, *, by=None, at=None):
        turn = self.turn()
        made = DrawPile.draw(self, position, by=by, at=at)
        return attrs.evolve(made, out=made.out or [turn.offerer]) if turn.size == 1 else made

    check_game(pile(draw=draw), games=10)


def test_a_game_that_never_ends():
    never_pairs = pile(_receive=lambda self, name, card: self._hands[name].append(card))
    with pytest.raises(AssertionError, match="not over after 1000 draws"):
        check_game(never_pairs)


def test_laying_that_never_ends():
    def lay_nothing(self, pairs=None, *, by, at=None):
        self.game.copy().lay_pairs(pairs, by=by, at=at)

    with pytest.raises(AssertionError, match="never comes to a draw"):
        check_game(wrapped(lay_pairs=lay_nothing))


def test_bad_arguments():
    with pytest.raises(SetupError, match="games must be"):
        check_game(pile(), games=0)


def draw_and_swap(self, position=None, *, by=None, at=None):
    """After a pair, the two hands change places."""
    draw = self.game.draw(position, by=by, at=at)
    if draw.paired and not draw.out and not self.game.is_over():
        self.game.pass_hands({draw.drawer: draw.offerer, draw.offerer: draw.drawer})
    return draw


def swap_and_draw(self, position=None, *, by=None, at=None):
    """Before a blind draw, the two hands change places."""
    if (position, by, at) == (None, None, None) and not self.game.is_over():
        turn = self.game.turn()
        self.game.pass_hands({turn.drawer: turn.offerer, turn.offerer: turn.drawer})
    return self.game.draw(position, by=by, at=at)


@pytest.mark.parametrize("draw", [draw_and_swap, swap_and_draw])
def test_a_game_may_pass_hands(draw):
    check_game(wrapped(CLASSIC, draw=draw), games=10)


def test_a_game_may_not_show_the_hands_that_it_passes():
    def view(self, player=None):
        seen = self.game.view(player)
        events = zip(seen.history, self.game.history, strict=True)
        history = [whole if isinstance(whole, Passed) else each for each, whole in events]
        return attrs.evolve(seen, history=history)

    with pytest.raises(AssertionError, match="shows hidden cards: Hands change places"):
        check_game(wrapped(CLASSIC, draw=draw_and_swap, view=view))
