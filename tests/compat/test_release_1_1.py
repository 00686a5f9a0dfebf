"""What 1.1.0 adds to the promises. A failure here is a bug in the code, never in the test."""

import hashlib
from pathlib import Path

import pytest

from helpers import NAMES, draws, finished, refusals
from oldmaid import VARIANTS, Match, Round, bots, deal, odds, play
from saved_files import assert_opens_whole

FIXTURES = Path(__file__).with_name("records_v2")
SECRET = 2**255 + 12345


def digest(games):
    facts = [
        (draw.drawer, draw.position, draw.raised_at, draw.card.code)
        for game in games
        for draw in draws(game)
    ]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


def test_games_with_a_secret_seed():
    games = [
        finished(deal(count, variant, seed=2 ** (32 * count) - count % 2 - count // 8))
        for variant in VARIANTS[:8]
        for count in range(2, 9)
    ]
    assert digest(games) == "f9b3ca6fe71a"


def test_matches_bots_and_simulations_with_a_secret_seed():
    kinds = (bots.Bluffer, bots.Learner, bots.Wary)
    players = {name: kind(SECRET) for name, kind in zip(NAMES, kinds, strict=False)}
    match = Match(players, VARIANTS[7], seed=SECRET)
    while not match.is_over():
        play(match.next_round(first="Cem"), players)
    assert digest(match.played) == "9af099ea7f48"
    assert digest([finished(deal(3, seed=odds.game_seed(SECRET, 9)))]) == "6bbcade8ced2"


@pytest.mark.parametrize(
    ("name", "expected"),
    [("round-face-up-first", "5a6bcc61b8be"), ("match-secret-seed-chosen-dealer", "ae5c72eb1534")],
)
def test_saved_files_load_and_carry_on(name, expected):
    game = assert_opens_whole(FIXTURES / f"{name}.json")
    while isinstance(game, Match) and not game.is_over():
        play(game.next_round())
    assert digest([finished(game)] if isinstance(game, Round) else game.played) == expected


def test_a_saved_bot_loads_and_carries_on():
    saved = {"bot": "Learner", "seed": "7", "choices": 3}
    saved |= {"risks": [{"offerer": "Ana", "raised": True, "risk": 0.25}]}
    saved |= {"awaited": [{"player": "Cem", "index": 4}]}
    bot, game = bots.from_dict(saved), deal(NAMES[:2], seed=7)
    assert saved.items() <= bot.to_dict().items()
    assert digest([finished(game, {"Ana": bots.Baiter(1), "Ben": bot})]) == "c92795db6515"


def test_the_codes_and_details_of_errors():
    everyone = ["Ana", "Ben", "Cem"]
    expected = {
        "stale_move": ("StaleMoveError", {"at": 7}),
        "bad_turn_id": ("IllegalMoveError", {}),
        "round_over": ("GameOverError", {}),
        "round_not_over": ("GameNotOverError", {}),
        "match_over": ("GameOverError", {}),
        "match_not_over": ("GameNotOverError", {}),
        "unknown_player": ("WrongPlayerError", {"players": everyone}),
        "already_left": ("WrongPlayerError", {"player": "Ana"}),
        "not_your_offer": ("WrongPlayerError", {"player": "Ben", "due": "Ana"}),
        "not_your_draw": ("WrongPlayerError", {"player": "Ana", "due": "Ben"}),
        "already_offered": ("IllegalMoveError", {"player": "Ana"}),
        "not_offered": ("IllegalMoveError", {"player": "Ana"}),
        "position_out_of_range": ("IllegalMoveError", {"size": 3}),
        "unknown_card": ("CardError", {}),
        "card_not_held": ("IllegalMoveError", {"player": "Ana", "card": "9H"}),
        "incomplete_order": ("IllegalMoveError", {"player": "Ana", "size": 3}),
        "same_card_twice": ("IllegalMoveError", {"card": "2C"}),
        "false_pairs_not_allowed": ("IllegalMoveError", {}),
        "false_pair_face_up": ("IllegalMoveError", {}),
        "nothing_to_undo": ("IllegalMoveError", {}),
        "round_is_final": ("IllegalMoveError", {}),
        "bad_message": ("IllegalMoveError", {"problem": "'type' is missing"}),
    }
    errors = refusals()
    for code, (kind, details) in expected.items():
        assert (type(errors[code]).__name__, errors[code].to_dict()["details"]) == (kind, details)
