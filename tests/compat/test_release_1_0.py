"""What 1.0.0 promised. A failure here is a bug in the code, never in the test.

Every value was taken from the release, and `nox -s released` runs this file against it.
"""

import hashlib
from pathlib import Path

import pytest

import oldmaid
from oldmaid import Match, Offer, Round, TwinDeck, Variant, bots, deal, odds, play, records
from saved_files import assert_opens_whole

NAMES = ("Ana", "Ben", "Cem", "Dee", "Eli", "Fay", "Gus", "Hal")
BOTS = ("Baiter", "Blind", "Bluffer", "Gullible", "Learner", "Wary")
FIXTURES = Path(__file__).with_name("records_v1")

# The keys that the release's dicts had. Digests cover these alone, so that a dict may grow.
EVENT_KEYS = {
    "dealt": "type player count cards",
    "pairs_laid": "type player count pairs out",
    "offered": "type offerer drawer size raised_at raised order",
    "draw": "type drawer offerer position raised_at card paired partner out",
}
VIEW_KEYS = "player players dealer hand card_counts pair_counts"
VIEW_PARTS = {
    "variant": "name direction turn_order holder_wins elimination secret_card holder_title forfeit",
    "turn": "id offerer drawer size raised_at offered",
    "outcome": "losers winners holder odd_cards offenders places secret_card forfeit holder_title",
}

GAMES = {
    "Classic": "6690514e1a58",
    "Black Peter": "fb8be4b4f55b",
    "Reverse": "6690514e1a58",
    "Papaz kaçtı": "4490c1cb5c74",
    "Pass right": "8c4adb25f3a5",
    "Babanuki": "21e005faee4e",
    "Jijinuki": "85e7ea93976f",
    "Pouilleux": "bb51af0628d4",
}
VARIANTS = [Variant.named(name) for name in GAMES]


def digest(facts):
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


def only(keys, data):
    return data and [(key, data[key]) for key in sorted(keys.split())]


def event_facts(data):
    return only(EVENT_KEYS[data["type"]], data)


def view_facts(view):
    data = view.to_dict()
    parts = [only(keys, data[part]) for part, keys in VIEW_PARTS.items()]
    return only(VIEW_KEYS, data), parts, list(map(event_facts, data["history"]))


def histories(games):
    return digest([event_facts(event.to_dict()) for game in games for event in game.history])


def finished(game, players=None):
    play(game, players)
    return game


def one_of_each_bot():
    return {name: getattr(bots, bot)(7) for name, bot in zip(NAMES, BOTS, strict=False)}


def matches():
    for variant in (*VARIANTS, Variant("Pets", TwinDeck(["cat", "sea lion", "KS", "é", '"']))):
        players = one_of_each_bot()
        match = Match(players, variant, seed=2**64 - 1, dealer="Cem")
        play(match.next_round(), players)
        if not match.is_over():
            match.withdraw(match.remaining[1])
        while not match.is_over():
            play(match.next_round(), players)
        yield match


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_blind_games(variant):
    games = [finished(deal(NAMES[:count], variant, seed=count**20)) for count in range(2, 9)]
    assert histories(games) == GAMES[variant.name]


def test_bots():
    players = one_of_each_bot()
    games = [finished(deal(players, variant, seed=7), players) for variant in VARIANTS]
    assert histories(games) == "eeb6fc42a2d0"


def test_named_positions_and_baited_fans():
    games = [deal(NAMES[:2], oldmaid.POUILLEUX, seed=seed) for seed in range(4)]
    for game in games:
        while not game.is_over():
            turn = game.turn()
            game.offer(Offer(raised=game.hand(turn.offerer)[0]) if game.seed % 2 else None)
            game.draw(turn.id % turn.size)
    assert histories(games) == "6dcb12de322a"


def test_views_at_every_position():
    players = one_of_each_bot()
    games = [finished(deal(NAMES[:3], variant, seed=3), players) for variant in VARIANTS]
    positions = [position for game in games for position in records.replay(game)]
    views = [each.view(name) for each in positions for name in (None, "Ana")]
    assert digest(list(map(view_facts, views))) == "e9b7d1852f8d"


def test_matches():
    assert histories(game for match in matches() for game in match.played) == "ff6ecd79a115"


def test_simulations():
    assert odds.game_seed(7, 0) == 7959962799974569576
    factories = {"Ana": bots.Bluffer, "Ben": bots.Gullible}
    result = odds.simulate(NAMES[:2], games=200, seed=7, bots=factories)
    assert (result.loses, result.mean_draws) == ({"Ana": 0.31, "Ben": 0.69}, 7.53)


def test_episodes_and_observations():
    pytest.importorskip("pettingzoo")
    from oldmaid.pettingzoo import env

    table, bot, seen = env(3), bots.Bluffer(7), []
    for seed in (7, None, None):
        table.reset(seed=seed)
        for agent in table.agent_iter():
            observation, reward, done, _, _ = table.last()
            seen.append((agent, reward, [part.tolist() for part in observation.values()]))
            table.step(None if done else table.ask(bot))
    assert digest(seen) == "cf2e82ff5ab2"


def test_saved_matches_and_rounds_load_as_they_were_played():
    loaded = [records.loads(records.dumps(match)) for match in matches()]
    assert histories(game for match in loaded for game in match.played) == "ff6ecd79a115"
    last = [records.loads(records.dumps(match.current)) for match in matches()]
    assert histories(last) == histories(match.current for match in loaded)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("round-mid-offer", (8, ("Ana",))),
        ("round-custom-false-pair", (6, ("Zoë",))),
        ("match-points-in-progress", ([17, 14, 7], ("Cem",))),
        ("match-blank-names", ([7, 14, 12], ("Ben",))),
        ("match-elimination-finished", ([22, 10], ("Ben",))),
    ],
)
def test_saved_files_load_and_carry_on(name, expected):
    game = assert_opens_whole(FIXTURES / f"{name}.json")
    if isinstance(game, Round):
        assert (len(game.history), play(game).losers) == expected
    else:
        while not game.is_over():
            play(game.next_round())
        assert ([len(each.history) for each in game.played], game.winners()) == expected


def test_a_saved_variant_still_equals_its_constant():
    saved = records.load(FIXTURES / "match-elimination-finished.json")
    assert saved.variant == oldmaid.PAPAZ_KACTI
    for variant in VARIANTS:
        assert records.loads(records.dumps(Match(2, variant, seed=1))).variant == variant
