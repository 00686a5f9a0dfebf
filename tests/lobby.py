"""One of each error that a person can cause at a lobby or a settings screen."""

import pytest

from helpers import NAMES
from oldmaid import (
    CLASSIC,
    PAPAZ_KACTI,
    Match,
    SetupError,
    StandardDeck,
    TwinDeck,
    Variant,
    house_rules,
)
from oldmaid.languages import Narrator

TINY = Variant("Tiny", TwinDeck(["owl"]))


def dealt(*args, **options):
    match = Match(*args, seed=1, **options)
    match.next_round()
    return match


def come_and_go():
    match = Match(2)
    while True:
        match.join("Zed")
        match.withdraw("Zed")


# By code: what causes it, and its details.
CAUSES = {
    "blank_name": (lambda: Match(["Ana", " "]), {}),
    "name_too_long": (lambda: Match(2).join("x" * 101), {"limit": 100}),
    "name_not_printable": (lambda: Match(["Ana", "B\nen"]), {}),
    "name_taken": (lambda: Match(["Ana", "Ana "]), {"name": "Ana "}),
    "too_few_players": (lambda: Match(["Ana"]), {"limit": 2}),
    "too_many_players": (lambda: Match(9), {"limit": 8}),
    "table_full": (lambda: Match(NAMES).join("Zed"), {"limit": 8}),
    "deck_too_small": (lambda: Match(3, TINY).join("Zed"), {"count": 4}),
    "last_round_dealt": (lambda: dealt(3, rounds=1).join("Zed"), {}),
    "elimination_begun": (lambda: dealt(3, PAPAZ_KACTI).join("Zed"), {}),
    "too_many_joins": (come_and_go, {"limit": 1000}),
    "bad_rounds": (lambda: Match(2, rounds=0), {"limit": 10_000}),
    "rounds_with_elimination": (lambda: Match(2, PAPAZ_KACTI, rounds=3), {}),
    "unknown_variant": (lambda: Variant.named("Snap"), None),
    "unknown_rule": (lambda: house_rules.named("Aces high"), None),
    "unknown_language": (lambda: Narrator("xx"), {"choices": ["en", "de", "fr", "ja", "tr"]}),
    "repeated_rule": (
        lambda: CLASSIC.replace(house_rules=[house_rules.FirstOutWins()] * 2),
        {"name": "First out wins"},
    ),
    "unknown_value": (
        lambda: CLASSIC.replace(direction="up"),
        {"setting": "direction", "choices": ["left", "right"]},
    ),
    "number_out_of_range": (
        lambda: CLASSIC.replace(max_players=21),
        {"setting": "max_players", "low": 2, "high": 20},
    ),
    "blank_text": (lambda: CLASSIC.replace(holder_title=""), {"setting": "holder_title"}),
    "text_too_long": (
        lambda: CLASSIC.replace(forfeit="x" * 501),
        {"setting": "forfeit", "limit": 500},
    ),
    "text_not_printable": (lambda: CLASSIC.replace(name="a\tb"), {"setting": "name"}),
    "deck_too_large": (lambda: StandardDeck(packs=9, jokers=45), {"limit": 512}),
    "card_miscounted": (lambda: StandardDeck(packs=2, lone="QS"), {"card": "QS"}),
    "odd_cards_clash": (lambda: CLASSIC.replace(secret_card=True), {"found": 2, "wanted": 1}),
    "repeated_face": (lambda: TwinDeck(["owl", "owl"]), {"faces": ["owl"]}),
    "could_get_stuck": (
        lambda: TwinDeck([("a", "x"), ("a", "y"), ("b", "y")]),
        {"faces": ["y", "x", "a", "b"]},
    ),
    "no_card_to_hide": (
        lambda: CLASSIC.replace(deck=TwinDeck([]), secret_card=True, odd_count=2),
        {},
    ),
}


def lobby_refusals():
    errors = {}
    for code, (cause, _) in CAUSES.items():
        with pytest.raises(SetupError) as caught:
            cause()
        errors[code] = caught.value
    return errors
