"""Normalising can take quadratic time, so no way in may normalise a text that is too long."""

import json
import sys
import unicodedata

import pytest

from helpers import paths, table, with_edit
from oldmaid import (
    BLACK_PETER,
    CLASSIC,
    Card,
    Match,
    Offer,
    OldMaidError,
    Outcome,
    Round,
    StandardDeck,
    TwinDeck,
    Variant,
    deal,
    play,
    records,
    svg,
    wire,
)
from oldmaid.house_rules import FirstOutWins
from oldmaid.languages import Narrator

LONG = "a" + "\u0315\u0300" * 1000


@pytest.fixture(autouse=True)
def normalise_only_short_texts(monkeypatch):
    normalize = unicodedata.normalize

    def checked(form, text):
        assert len(text) <= 500
        return normalize(form, text)

    for name, module in list(sys.modules.items()):
        is_ours = name == "unicodedata" or name.startswith("oldmaid")
        if is_ours and getattr(module, "normalize", None) is normalize:
            monkeypatch.setattr(module, "normalize", checked)


@pytest.mark.parametrize(
    "call",
    [
        Card,
        Card.parse,
        CLASSIC.card,
        CLASSIC.may_be_odd,
        Variant.named,
        Narrator,
        lambda text: deal([text, "Ben"]),
        lambda text: Round.from_hands({"Ana": text, "Ben": "QS"}),
        lambda text: Round.from_hands({"Ana": f"QS {text} 7H", "Ben": [text]}),
        lambda text: StandardDeck(without=text),
        lambda text: TwinDeck([text]),
        lambda text: TwinDeck(["owl"], odd=text),
        lambda text: CLASSIC.replace(forfeit=text),
        lambda text: table("2C QS", "2D").offer(Offer(order=text)),
        lambda text: table("2C QS", "2D").lay_false_pair(text, "QS", by="Ana"),
        lambda text: svg.card(text),
    ],
)
def test_a_long_argument_is_refused(call):
    with pytest.raises(OldMaidError):
        call(LONG)


def test_an_outcome_with_a_long_title_is_still_worded():
    assert LONG in str(Outcome(losers=["Ana"], winners=[], holder="Ana", holder_title=LONG))


def test_spare_spaces_do_not_count():
    assert Card.parse(" " * 200 + "queen of" + " " * 200 + "spades") == Card.parse("QS")


def with_long_text(data):
    """The data with each string in turn made long, and then with a long key in each object."""
    for path in paths(data):
        yield with_edit(data, path, LONG)
        yield with_edit(data, path, lambda old: old | {LONG: []} if type(old) is dict else LONG)


def short_match():
    deck = TwinDeck([("1 + 1", "2"), ("0 + 2", "2"), "owl"])
    match = Match(2, BLACK_PETER.replace(deck=deck, house_rules=[FirstOutWins()]), seed=2)
    play(match.next_round())
    return match


def test_a_record_with_a_long_text_anywhere_is_refused():
    for data in with_long_text(json.loads(records.dumps(short_match()))):
        with pytest.raises(OldMaidError):
            records.loads(json.dumps(data))


def test_a_view_with_a_long_text_anywhere_is_refused_or_ignores_it():
    for data in with_long_text(short_match().current.view("Player 1").to_dict()):
        try:
            view = wire.read_view(data)
        except OldMaidError:
            continue
        assert LONG not in json.dumps(view.to_dict(), ensure_ascii=False)
