"""What 1.2.0 adds to the promises. A failure here is a bug in the code, never in the test."""

import hashlib
import random
from pathlib import Path

import pytest

from helpers import refusals
from oldmaid import VARIANTS, Card, Offer, TwinDeck, deal, play, records
from oldmaid.house_rules import FirstOutWins, LongestHandStarts, PairDrawsAgain
from saved_files import assert_opens_whole

FIXTURES = Path(__file__).with_name("records_v3")


def loaded(name):
    return assert_opens_whole(FIXTURES / f"{name}.json")


def test_a_saved_round_with_laying_loads_and_carries_on():
    game = loaded("round-laying-sided-slip")
    assert (game.turn().id, game.turn().laying) == (3, ("Cem",))
    assert play(game).false_pairs == {"Ana": ((Card("3 × 4"), Card("9")),)}
    assert len(game.history) == 12


def test_a_saved_match_with_house_rules_loads_and_carries_on():
    match = loaded("match-rules-nine-seats")
    while not match.is_over():
        play(match.next_round())
    facts = [(len(game.history), game.outcome().winners) for game in match.played]
    assert facts == [(47, ("Player 8",)), (43, ("Player 4",))]


def test_the_codes_and_details_of_errors():
    expected = {
        "pairs_come_first": ("IllegalMoveError", {"players": ["Ana"]}),
        "not_your_lay": ("WrongPlayerError", {"player": "Ben"}),
        "not_two_cards": ("IllegalMoveError", {}),
        "not_a_pair": ("IllegalMoveError", {"cards": ["2C", "3C"]}),
        "false_pair_manual": ("IllegalMoveError", {}),
        "pairs_are_automatic": ("IllegalMoveError", {}),
    }
    errors = refusals()
    for code, (kind, details) in expected.items():
        assert (type(errors[code]).__name__, errors[code].to_dict()["details"]) == (kind, details)


def any_move(game, roll):
    """An offer, a draw, a laying or a false pair. Only `random()` is the same in every Python."""
    turn, variant = game.turn(), game.variant
    name = game.players[int(roll() * len(game.players))]
    hand = game.hand(turn.offerer)
    if turn.laying:
        name = turn.laying[int(roll() * len(turn.laying))]
        game.lay_pairs(None if roll() < 0.8 else [], by=name)
    elif roll() < 0.03 and len(game.hand(name)) > 1 and not variant.manual_pairs:
        game.lay_false_pair(*game.hand(name)[:2], by=name)
    elif roll() < 0.5 and not turn.offered:
        game.offer(Offer(raised=hand[-1], order=hand[::-1] if roll() < 0.3 else None))
    else:
        game.draw(int(roll() * turn.size) if roll() < 0.5 else None)


def moves(game):
    keys = "type player cards pairs drawer offerer position raised_at raised order card partner out"
    return [tuple(map(event.to_dict().get, keys.split())) for event in game.history]


SUMS = TwinDeck([(f"{a} + {b}", str(a + b)) for a in range(1, 5) for b in range(1, 5)])
RULES = [LongestHandStarts(), PairDrawsAgain(), FirstOutWins()]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "bffe36c53a4a"),
        ({"manual_pairs": True}, "a2bbf66793c2"),
        ({"house_rules": RULES}, "cee086bf1009"),
        ({"house_rules": RULES, "manual_pairs": True}, "abc0c8e3ce53"),
        ({"deck": SUMS, "secret_card": False}, "9fc6f3eab3bf"),
    ],
)
def test_seeded_games_with_every_kind_of_move(options, expected):
    facts = []
    for seed, variant in enumerate(VARIANTS[:8]):
        for count in (2, 3, 5, 13):
            game = deal(count, variant.replace(max_players=20, **options), seed=seed)
            roll = random.Random(seed).random
            while not game.is_over():
                facts.append((game.turn().id, game.turn().offerer, game.turn().drawer))
                any_move(game, roll)
            outcome = game.outcome()
            facts.append(
                (outcome.winners, dict(outcome.places), moves(records.loads(records.dumps(game))))
            )
    assert hashlib.sha256(ascii(facts).encode()).hexdigest()[:12] == expected
