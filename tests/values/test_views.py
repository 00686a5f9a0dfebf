"""Events, views and outcomes, as values, as text and as JSON."""

import json

import attrs
import pytest
from hypothesis import given

from helpers import Stubborn, cards, table, take, views
from oldmaid import (
    BLACK_PETER,
    CLASSIC,
    JIJINUKI,
    REVERSE,
    Draw,
    Event,
    Offer,
    Outcome,
    SetupError,
    Turn,
    TwinDeck,
    Variant,
    View,
    step,
)
from strategies import rounds


@pytest.fixture
def game():
    game = table("2C QS 5C 5D", "2D", "9C 9D")
    game.offer(Offer(order="QS 2C", raised="QS"))
    game.draw(0)
    game.offer(Offer(order="2D QS"))
    game.draw(0)
    return game


def test_events_in_words(game):
    assert [(str(event), event.describe()) for event in game.history] == [
        ("Ben is dealt 1 card", "Ben is dealt 1 card: 2♦"),
        ("Cem is dealt 2 cards", "Cem is dealt 2 cards: 9♣ 9♦"),
        ("Ana is dealt 4 cards", "Ana is dealt 4 cards: 2♣ Q♠ 5♣ 5♦"),
        (
            "Cem lays down 1 pair; Cem has no cards left",
            "Cem lays down 1 pair: 9♣ and 9♦; Cem has no cards left",
        ),
        ("Ana lays down 1 pair", "Ana lays down 1 pair: 5♣ and 5♦"),
        (
            "Ana offers 2 cards to Ben, with one raised",
            "Ana offers 2 cards to Ben (Q♠ 2♣), with Q♠ raised",
        ),
        ("Ben draws the raised card from Ana", "Ben draws the raised Q♠ from Ana"),
        ("Ben offers 2 cards to Ana", "Ben offers 2 cards to Ana (2♦ Q♠)"),
        (
            "Ana draws from Ben and lays down a pair; Ana has no cards left",
            "Ana draws 2♦ from Ben and pairs it with 2♣; Ana has no cards left",
        ),
    ]
    assert str(table("2C", "2D", "QS").draw()).endswith("; Ana and Ben have no cards left")


def test_a_view_as_a_dict(game):
    data = game.view("Ana").to_dict()
    history = data.pop("history")
    assert data["variant"].pop("deck")[10:12] == [["JC", "JD", "JH", "JS"], ["QD", "QH", "QS"]]
    assert [history[index].pop("face_up") for index in (3, 4, 8)] == [False] * 3
    assert [history[index] for index in (0, 2, 3, 4, 5, 8)] == [
        {"type": "dealt", "player": "Ben", "count": 1, "cards": None},
        {"type": "dealt", "player": "Ana", "count": 4, "cards": ["2C", "QS", "5C", "5D"]},
        {"type": "pairs_laid", "player": "Cem", "count": 1, "pairs": None, "out": ["Cem"]},
        {"type": "pairs_laid", "player": "Ana", "count": 1, "pairs": [["5C", "5D"]], "out": []},
        {"type": "offered", "offerer": "Ana", "drawer": "Ben", "size": 2, "raised_at": 0}
        | {"raised": "QS", "order": ["QS", "2C"]},
        {"type": "draw", "drawer": "Ana", "offerer": "Ben", "position": 0, "raised_at": None}
        | {"card": "2D", "paired": True, "partner": "2C", "out": ["Ana"]},
    ]
    assert data == {
        "player": "Ana",
        "variant": {"name": "Classic", "direction": "left", "turn_order": "draw_from_previous"}
        | {"holder_wins": False, "elimination": False, "secret_card": False}
        | {"holder_title": "Old Maid", "forfeit": None, "face_up": False}
        | {"manual_pairs": False, "sides": {}, "house_rules": [], "own_rules": [], "max_players": 8}
        | {"choose_offerer": False, "odd_count": 1},
        "players": ["Ana", "Ben", "Cem"],
        "dealer": "Ana",
        "hand": [],
        "card_counts": {"Ana": 0, "Ben": 1, "Cem": 0},
        "pair_counts": {"Ana": 2, "Ben": 0, "Cem": 1},
        "turn": None,
        "outcome": {
            "type": "outcome",
            "losers": ["Ben"],
            "winners": ["Ana", "Cem"],
            "holder": "Ben",
        }
        | {"odd_cards": {"Ben": ["QS"]}, "offenders": [], "places": {"Ana": 2, "Ben": 3, "Cem": 1}}
        | {"secret_card": None, "forfeit": None, "holder_title": "Old Maid"}
        | {"false_pairs": {}, "decided_by": None, "missed_pairs": 0},
    }
    game.undo()
    data = game.view("Ben").to_dict()
    assert (data["hand"], data["outcome"]) == (["2D", "QS"], None)
    assert data["turn"] == {
        "id": 4,
        "offerer": "Ben",
        "drawer": "Ana",
        "size": 2,
        "raised_at": None,
        "offered": True,
        "laying": [],
        "choices": [],
    }


def test_a_view_as_text(game):
    assert str(game.view()).splitlines() == [
        "Classic, dealt by Ana",
        "  Ana  2 pairs  no cards",
        "  Ben  0 pairs  1 card    Q♠",
        "  Cem  1 pair   no cards",
        "Ben is the Old Maid, holding Q♠",
    ]
    for _ in range(3):
        game.undo()
    assert str(game.view("Ben")).splitlines() == [
        "Classic, dealt by Ana",
        "  Ana        1 pair   2 cards   ^#",
        "  Ben (you)  0 pairs  1 card    #",
        "  Cem        1 pair   no cards",
        "Your hand: 2♦",
        "Ben to draw from Ana's 2 cards, with one raised",
    ]
    pets = table("cat, Old Maid", "cat", variant=Variant("Pets", TwinDeck(["cat"])))
    assert str(pets.view("Ana")).endswith("Old Maid, cat\nBen to draw from Ana's 2 cards")


@pytest.mark.parametrize(
    ("variant", "hand", "text"),
    [
        (REVERSE, "QD", "Ana wins as the Old Maid, holding Q♦"),
        (CLASSIC.replace(holder_title="The Crow"), "QD", "Ana is The Crow, holding Q♦"),
        (JIJINUKI, "5C 5D 5H", "Ana is the Old Maid, holding 5♥; the secret card was 5♠"),
        (
            BLACK_PETER,
            "JS",
            "Ana is Black Peter, holding J♠; the forfeit is a dab of soot on the nose",
        ),
    ],
)
def test_outcomes_in_words(variant, hand, text):
    assert str(table(hand, "", variant=variant).outcome()) == text


def test_outcomes_without_a_holder_or_a_card_in_words():
    game = table("2C QS", "2D")
    game.lay_false_pair("2C", "QS", by="Ana")
    assert str(game.outcome()) == "Ana loses for laying a false pair; Ana laid 2♣ with Q♠"
    assert str(Outcome(losers=["Ana", "Ben"], winners=[])) == "Ana and Ben lose"
    assert str(Outcome(losers=["Ana"], winners=[], holder="Ana")) == "Ana is the Old Maid"


def rebuilt(value):
    """The value again, through its public constructor."""
    fields = attrs.fields(type(value))
    return type(value)(**{field.alias: getattr(value, field.name) for field in fields})


@given(rounds())
def test_views_are_plain_values(game):
    for view in views(game):
        assert view.history == tuple(event.seen_by(view.player) for event in game.history)
        assert json.loads(json.dumps(view.to_dict())) == view.to_dict()
        assert hash(view) == hash(attrs.evolve(view, history=list(view.history)))
        for value in (view, view.outcome() if view.is_over() else view.turn(), *view.history[-3:]):
            assert rebuilt(value) == value
    assert all(isinstance(event, Event) for event in game.history)


def test_nothing_in_a_view_can_be_changed(game):
    view = game.view("Ana")
    values = view, view.history[-1], view.outcome(), view.variant.deck
    for value, name in zip(values, ("hand", "card", "holder", "kinds"), strict=True):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, name, None)
    for mapping in (view.card_counts, view.pair_counts, view.outcome().places):
        with pytest.raises(TypeError, match="read-only"):
            mapping["Ana"] = 9


def test_a_view_needs_a_turn_or_an_outcome():
    counts = {"Ana": 2, "Ben": 1}
    fields = {"player": "Ana", "variant": CLASSIC, "players": ["Ana", "Ben"], "dealer": "Ana"}
    fields |= {"hand": cards("QS 2C"), "card_counts": counts, "pair_counts": counts}
    view = View(**fields, turn=Turn(id=1, offerer="Ana", drawer="Ben", size=2))
    assert (view.hand, view.history, view.turn().size) == (cards("2C QS"), (), 2)
    with pytest.raises(SetupError, match="either turn= or outcome="):
        View(**fields)
    assert attrs.evolve(view, pair_counts={"Ben": 5, "Ana": 4}).pair_counts == {"Ana": 4, "Ben": 5}
    with pytest.raises(SetupError, match="card_counts must have a number for every player"):
        attrs.evolve(view, card_counts={"Ana": 2})


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("view", {"hand": "QS 7H"}, "the cards must be a list, not 'QS 7H'"),
        ("view", {"hand": ["QS"]}, "must be a Card, not 'QS'"),
        ("view", {"players": "Ana"}, "must be a list"),
        ("view", {"player": "Zed"}, "'Zed' is not in this game"),
        ("view", {"dealer": "Zed"}, "'Zed' is not in this game"),
        ("view", {"pair_counts": 3}, "pair_counts must have a number for every player"),
        ("draw", {"out": "Ana"}, "names must be a list, not 'Ana'"),
        ("draw", {"card": "QS"}, "must be a Card, not 'QS'"),
        ("outcome", {"losers": "Ana"}, "names must be a list, not 'Ana'"),
        ("outcome", {"odd_cards": {"Ana": "QS"}}, "the cards must be a list"),
    ],
)
def test_a_foreign_games_mistakes_are_refused(game, part, change, cause):
    value = {"view": game.view(), "draw": game.history[-1], "outcome": game.outcome()}[part]
    with pytest.raises(SetupError, match=cause):
        attrs.evolve(value, **change)


@pytest.fixture(scope="module")
def long_game():
    game = table("2C QS", "2D")
    for _ in range(50):
        step(game, dict.fromkeys(game.players, Stubborn()))
    return game


def test_a_view_redacts_only_the_new_events(long_game, monkeypatch):
    game = long_game.copy()
    before = game.view("Ana").history
    redacted, seen_by = [], Draw.seen_by
    monkeypatch.setattr(Draw, "seen_by", lambda *args: redacted.append(args[0]) or seen_by(*args))
    draw = take(game, "QS")
    after = game.copy().view("Ana").history
    assert all(event is draw for event in redacted)
    assert all(old is new for old, new in zip(before, after[:-2], strict=True))


def test_the_pairs_that_lie_face_up_are_listed_by_who_laid_them():
    hands = "5H 5S 2C 3C QS", "9C 9D 2D 4C", "3D 4D"
    game = table(*hands, face_up=True)
    take(game, "2C")
    wanted = {"Ana": (cards("5H 5S"),), "Ben": (cards("9C 9D"), cards("2C 2D"))}
    assert game.view().face_up_pairs() == game.view("Cem").face_up_pairs() == wanted
    assert table(*hands).view("Ana").face_up_pairs() == {}
