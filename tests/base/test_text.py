"""Names that are blank, alike, wide, or that run from right to left."""

import json

import pytest
import wcwidth

from helpers import finished
from oldmaid import (
    BLACK_PETER,
    Card,
    Match,
    RecordError,
    SetupError,
    TwinDeck,
    Variant,
    WrongPlayerError,
    deal,
    odds,
    records,
    wire,
)
from oldmaid._base.text import isolate_bidi


def flag(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


BLANKS = [
    "\u3164",
    "\u2800",
    "\uffa0",
    "\u115f\u1160",
    "\u034f",
    "\U000e0100",
    "\U000e0067",
    "\u180b",
]


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_what_shows_nothing_is_blank_and_tells_no_names_apart(blank):
    for make in (lambda: deal([blank, "Ben"]), lambda: Card(blank), lambda: TwinDeck([blank])):
        with pytest.raises(SetupError, match="is blank"):
            make()
    for twin in ("Ben" + blank, blank + " Ben", f"B{blank}en"):
        with pytest.raises(SetupError, match="is repeated"):
            deal(["Ben", twin])


@pytest.mark.parametrize(
    "names",
    [
        (flag("gbeng"), flag("gbsct"), "🏴"),
        ("👩\u200d🚀", "👩🚀"),
        ("葛\U000e0100", "葛"),
        ("🇫🇷", "🇩🇪"),
    ],
    ids=ascii,
)
def test_names_that_look_different_are_taken_and_saved(names):
    assert records.loads(records.dumps(deal(names))).players == names


def test_only_what_was_saved_may_be_blank():
    record = json.dumps(json.loads(records.dumps(deal(["Ana", "Ben"], BLACK_PETER))))
    for text in ("Black Peter", "a dab of soot on the nose", "AC", "Ana"):
        with pytest.raises(RecordError, match="is blank"):  # No release took a space.
            records.loads(record.replace(f'"{text}"', '" "'))
        game = finished(records.loads(record.replace(f'"{text}"', '"\u3164"')))
        assert "\u3164" in records.dumps(game)
        assert wire.read_view(json.dumps(game.view().to_dict())) == game.view()
    with pytest.raises(SetupError, match="is blank"):
        deal(["\u3164", "Ben"])
    for players, cause in (('"Ben", "Ben"', "is repeated"), ('"Ben", 7', "must be a string")):
        with pytest.raises(RecordError, match=cause):
            records.loads(record.replace('"Ana", "Ben"', players))


def test_columns_line_up():
    names = ["さくら", "Ben", "太郎"]
    assert str(Match(names)).splitlines()[1:] == [
        "  さくら  lost 0",
        "  Ben     lost 0",
        "  太郎    lost 0",
    ]
    assert [
        line[:-1].split(" pair")[0][:-1]
        for line in str(deal(names, seed=1).view()).splitlines()[1:4]
    ] == ["  さくら  ", "  Ben     ", "  太郎    "]
    assert {wcwidth.width(line) for line in str(odds.exact(names)).splitlines()[:-1]} == {15}


def escapes(line):
    """Whether a direction set in the line is still in force outside every isolate."""
    depth = 0
    for letter in line:
        depth = max(depth + (letter in "\u2066\u2067\u2068") - (letter == "\u2069"), 0)
        if not depth and letter in "\u202e\u202bש":
            return True
    return depth > 0


@pytest.mark.parametrize(
    "text", ["B\u202een", "\u202bBen", "a\u2069\u202eb", "a\u2067b", "שרה"], ids=ascii
)
def test_no_text_turns_the_rest_of_its_line(text):
    assert escapes(text)
    deck = TwinDeck([text, text + "2", "b"], odd=text + "3")
    variant = Variant(text, deck, holder_title=text, forfeit=text, face_up=True)
    match = Match([text, "Ana"], variant, rounds=1, seed=4)
    game = match.next_round()
    with pytest.raises(WrongPlayerError) as caught:
        game.view("Zed")
    shown = [game.turn(), game.view(text), caught.value, repr(game), repr(match), odds.exact(game)]
    shown += [event.describe() for event in finished(game).history]
    lines = "\n".join(map(str, [*shown, game.outcome(), game.view(), match])).splitlines()
    assert sum(text in line for line in lines) > 10
    assert not any(map(escapes, lines))
    assert isolate_bidi(isolate_bidi(text)) == isolate_bidi(text)
