"""What 1.3.0 adds to the promises. A failure here is a bug in the code, never in the test."""

import hashlib
from pathlib import Path

import pytest

from helpers import draws, finished, refusals
from oldmaid import BABANUKI, CLASSIC, Match, StandardDeck, deal, play
from oldmaid.house_rules import FirstOutEnds
from saved_files import assert_opens_whole

FIXTURES = Path(__file__).with_name("records_v4")


def digest(games):
    facts = [
        (
            [(draw.drawer, draw.offerer, draw.card.code) for draw in draws(game)],
            game.outcome().losers,
        )
        for game in games
    ]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("round-chosen-two-odd", "ee9051ad0ac3"), ("match-ending-rule", "df6548baea71")],
)
def test_saved_files_load_and_carry_on(name, expected):
    game = assert_opens_whole(FIXTURES / f"{name}.json")
    while isinstance(game, Match) and not game.is_over():
        play(game.next_round())
    assert digest(game.played if isinstance(game, Match) else [finished(game)]) == expected


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        (CLASSIC.replace(choose_offerer=True), "efd82e83374c"),
        (CLASSIC.replace(deck=StandardDeck(lone="QS"), odd_count=2), "87467ba0f71f"),
        (BABANUKI.replace(secret_card=True, odd_count=2), "cc714c399bdc"),
        (CLASSIC.replace(house_rules=[FirstOutEnds()]), "7d4f16a6a733"),
    ],
)
def test_seeded_games(variant, expected):
    seeds = [*range(100), 2**255]
    assert digest(finished(deal(2 + seed % 7, variant, seed=seed)) for seed in seeds) == expected


def test_the_codes_and_details_of_errors():
    expected = {
        "choice_comes_first": ("IllegalMoveError", {"player": "Ben"}),
        "not_your_choice": ("WrongPlayerError", {"player": "Ana", "due": "Ben"}),
        "not_a_choice": ("IllegalMoveError", {"players": ["Ana", "Cem"]}),
        "no_choice_due": ("IllegalMoveError", {}),
    }
    errors = refusals()
    for code, (kind, details) in expected.items():
        assert (type(errors[code]).__name__, errors[code].to_dict()["details"]) == (kind, details)
