"""Odds from one seat: the views at the edge of what is answered, and those that are refused."""

import contextlib
import itertools
import sys

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import (
    GONE,
    NAMES,
    ListDeck,
    Stubborn,
    after,
    cards,
    finished,
    load_example,
    paths,
    table,
    with_edit,
)
from oldmaid import (
    BABANUKI,
    CLASSIC,
    POUILLEUX,
    Card,
    CardError,
    Dealt,
    LimitError,
    Offer,
    PairsLaid,
    RecordError,
    SetupError,
    TwinDeck,
    Variant,
    deal,
    odds,
    step,
    wire,
)
from oldmaid.odds._seat import answers, beliefs

SUITED = ListDeck(cards("2C 2D 2H 2S"), cards("3C 3D"), cards("QD QH QS"))


def with_false_pair(draws, finish=False):
    """Dee is dealt no pair, so a false one that she lays at once looks like a dealt one."""
    deals = (
        deal(NAMES[3:7], Variant("Pets", TwinDeck(list("abcdefgh"))), seed=seed)
        for seed in range(99)
    )
    game = next(each for each in deals if not each.view().pair_counts["Dee"])
    for _ in range(draws):
        game.draw()
    game.lay_false_pair(*game.hand("Dee")[:2], by="Dee")
    return (finished(game) if finish else game).view("Eli")


def with_pass(draws_before, draws_after):
    game = after(draws_before, NAMES[:3], seed=1)
    game.pass_hands({"Ben": "Cem", "Cem": "Ben"})
    for _ in range(draws_after):
        if not game.is_over():
            game.draw()
    return game.view("Ana")


def altered(event=None, **changes):
    view = after(4, NAMES[:3], seed=1).view("Ana")
    if event is None:
        return attrs.evolve(view, **changes)
    history = list(view.history)
    history[event] = attrs.evolve(history[event], **changes)
    return attrs.evolve(view, history=history)


REFUSED = [
    (lambda: with_false_pair(0), "a false pair"),
    (lambda: with_false_pair(0, finish=True), "a false pair"),
    (lambda: with_false_pair(1), "a false pair"),
    (lambda: with_pass(0, 0), "pass_hands"),
    (lambda: with_pass(2, 1), "pass_hands"),
    (lambda: with_pass(2, 999), "pass_hands"),
    (lambda: table("2C QS", "2D").view("Ana"), "chosen hands"),
    (lambda: load_example("own_game").DrawPile("Ana", "Ben").view("Ana"), "another kind of Game"),
    (lambda: altered(history=[*altered().history, Dealt(player="Ana", count=1)]), "another kind"),
    (lambda: altered(2, cards=altered().history[2].cards[1:]), "has been altered"),
    (lambda: altered(2, cards=None), "has been altered"),
    (lambda: altered(-1, position=99), "has been altered"),
    (lambda: altered(5, pairs=[cards("2C 3C")]), "a false pair"),
    (lambda: altered(-1, drawer="Cem"), "has been altered"),
    (lambda: altered(turn=attrs.evolve(altered().turn(), offerer="Zed")), "has been altered"),
    (lambda: altered(-4, drawer="Zed"), "has been altered"),
    (lambda: altered(-4, card=altered().history[-1].card), "has been altered"),
    (lambda: altered(card_counts={"Ana": 1, "Ben": 1, "Cem": 1}), "has been altered"),
    (
        lambda: attrs.evolve(
            over := finished(deal(2, seed=1)).view(),
            outcome=attrs.evolve(over.outcome(), holder=None),
        ),
        "has been altered",
    ),
]


@pytest.mark.parametrize(("make", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_a_view_that_is_not_of_a_plain_deal_is_refused_by_name(make, cause):
    for call in (
        odds.who_holds,
        odds.worlds,
        odds.exact,
        lambda view: odds.simulate(view, games=1),
    ):
        with pytest.raises(SetupError, match=cause):
            call(make())


@pytest.mark.parametrize("changes", [{"event": -1, "raised_at": 0}, {"hand": []}])
def test_worlds_refuse_a_view_that_no_round_would_give_back(changes):
    with pytest.raises(SetupError, match="has been altered"):
        odds.worlds(altered(**changes))


def test_a_round_that_the_deal_ended():
    games = (deal(2, Variant("Few", TwinDeck(["cat"])), seed=seed) for seed in range(99))
    game = next(each for each in games if each.is_over())
    assert odds.who_holds(game.view())[game.outcome().holder] == 1
    assert next(odds.worlds(game.view())).view() == game.view()


def test_a_view_that_leaves_a_pair_in_a_hand_is_refused(monkeypatch):
    view = deal(NAMES[:2], Variant("Jokers", ListDeck([Card("Joker")] * 3))).view()
    forged = attrs.evolve(
        view,
        history=[event for event in view.history if not isinstance(event, PairsLaid)],
        card_counts={"Ana": 1, "Ben": 2},
        pair_counts={"Ana": 0, "Ben": 0},
        turn=deal(NAMES[:2], seed=1).turn(),
        outcome=None,
    )
    with pytest.raises(SetupError, match="has been altered"):
        odds.who_holds(forged)
    monkeypatch.setattr(answers, "count_or_sample", lambda evidence, _, sample: sample(evidence))
    with pytest.raises(SetupError, match="has been altered"):
        odds.who_holds(forged, samples=1)


@settings(max_examples=5 * settings().max_examples)
@given(st.data())
def test_an_altered_view_is_answered_or_refused_with_our_own_error(data):
    variant = Variant("Suited", SUITED, face_up=data.draw(st.booleans()))
    game = after(
        data.draw(st.integers(0, 6)), NAMES[:3], variant, seed=data.draw(st.integers(0, 9))
    )
    sent = game.view("Ana").to_dict()
    path = data.draw(st.sampled_from([path for path in paths(sent) if path[0] != "variant"]))
    value = data.draw(
        st.sampled_from([GONE, None, True, False, 0, 1, 3, "Ana", "Cem", "2C", "QS", []])
    )
    with contextlib.suppress(RecordError, SetupError):
        view = wire.read_view(with_edit(sent, path, value))
        assert all(0 <= chance <= 1 for chance in odds.who_holds(view).values())
        assert next(odds.worlds(view)).view(view.player) == view


def test_worlds_refuse_a_raised_card_that_is_not_in_the_fan():
    game = deal(NAMES[:3], seed=1)
    game.offer(Offer(raised=game.hand("Ana")[0]))
    sent = with_edit(game.view("Ben").to_dict(), ("history", -1, "size"), 99)
    with pytest.raises(SetupError, match="has been altered"):
        odds.worlds(wire.read_view(with_edit(sent, ("history", -1, "raised_at"), 50)))


@pytest.mark.no_cover
def test_a_spectator_of_four_with_face_up_pairs_gets_an_answer():
    view = deal(4, BABANUKI.replace(face_up=True), seed=0).view()
    assert sum(odds.who_holds(view).values()) == pytest.approx(1)


def test_other_bad_arguments():
    with pytest.raises(SetupError, match=r"start from game\.view\(name\)"):
        odds.who_holds(deal(2))
    with pytest.raises(CardError):
        odds.who_holds(deal(2).view(), "QC")


@pytest.mark.parametrize(
    ("count", "variant", "draws"),
    [
        (8, CLASSIC, 25),
        (4, Variant("Jokers", ListDeck([Card("Joker")] * 501)), 0),
        (6, POUILLEUX, 25),
    ],
    ids=range(3),
)
def test_too_large_a_view(count, variant, draws):
    with pytest.raises(LimitError, match="too many deals fit this view"):
        odds.who_holds(after(draws, count, variant, seed=1).view("Player 1"))


def long_round(draws, count, seed, variant=CLASSIC):
    """A round in which the queens go round and round."""
    game = deal(NAMES[:count], variant, seed=seed)
    for _ in range(draws):
        step(game, dict.fromkeys(game.players, Stubborn()))
    return game


def test_the_work_is_linear_in_the_length_of_a_round():
    def lines_run(draws):
        view, lines = long_round(draws, 3, 1, BABANUKI).view("Ana"), itertools.count()

        def trace(*_):
            next(lines)
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            odds.who_holds(view)
        finally:
            sys.settrace(before)
        return next(lines)

    assert lines_run(1200) < 4.5 * lines_run(300)


def test_looking_less_far_ahead_changes_no_answer(monkeypatch):
    views = [after(25, NAMES[:4], seed=seed).view("Ana") for seed in range(3)]
    expected = list(map(odds.who_holds, views))
    monkeypatch.setattr(beliefs, "_LOOK_AHEAD", 2)
    assert list(map(odds.who_holds, views)) == [pytest.approx(dict(each)) for each in expected]
