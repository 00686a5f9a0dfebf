"""Rules 15 to 18 of docs/rules.md."""

import copy
import pickle
from collections import Counter

import pytest
from hypothesis import given

import oldmaid._hosting.match
from helpers import NAMES, ListDeck, finished, refused
from oldmaid import (
    CLASSIC,
    PAPAZ_KACTI,
    PASS_RIGHT,
    REVERSE,
    Card,
    GameNotOverError,
    GameOverError,
    IllegalMoveError,
    LimitError,
    Match,
    SetupError,
    StaleMoveError,
    TwinDeck,
    Variant,
    WrongPlayerError,
    play,
    records,
)
from strategies import matches

KNOCKOUT = CLASSIC.replace(elimination=True)


def play_out(match):
    while not match.is_over():
        play(match.next_round())
    return match


def lose(match, *cheats):
    """Finish the next round so that exactly these players lose, by laying false pairs."""
    game = match.next_round()
    for name, two in zip(cheats, (slice(2), slice(-2, None)), strict=False):
        game.lay_false_pair(*game.hand(name)[two], by=name)
    assert play(game).losers == cheats
    return game


def test_15_each_loss_is_a_point_and_the_lowest_total_wins():
    match = Match(NAMES[:3], seed=1)
    assert (match.players, match.variant, match.rounds, match.seed) == (NAMES[:3], CLASSIC, 3, 1)
    assert (match.current, match.played) == (None, ())
    rounds = [lose(match, "Ana"), lose(match, "Ana", "Cem")]
    with pytest.raises(GameNotOverError, match="the match is not over"):
        match.winners()
    rounds.append(lose(match, "Ana"))
    assert (match.scores, match.winners()) == ({"Ana": 3, "Ben": 0, "Cem": 1}, ("Ben",))
    assert (match.played, match.current, match.remaining) == (tuple(rounds), rounds[-1], NAMES[:3])
    with pytest.raises(GameOverError, match="the match is over"):
        match.next_round()


def test_15_ties_share_the_win():
    match = Match(NAMES[:3], rounds=1, seed=1)
    lose(match, "Ben")
    assert match.winners() == ("Ana", "Cem")


def test_15_in_reverse_everyone_but_the_holder_takes_a_point():
    match = play_out(Match(NAMES[:4], REVERSE, rounds=6, seed=1))
    held = Counter(game.outcome().holder for game in match.played)
    assert match.scores == {name: 6 - held[name] for name in NAMES[:4]}


def test_15_rounds_that_end_at_the_deal_count():
    instant = Variant("Instant", ListDeck([Card("cat")] * 3))
    match = Match(NAMES[:2], instant, rounds=3)
    assert [match.next_round().is_over() for _ in range(3)] == [True] * 3
    assert (match.scores, match.winners()) == ({"Ana": 2, "Ben": 1}, ("Ben",))


@pytest.mark.parametrize("count", range(2, 9))
def test_16_the_loser_leaves_until_one_survives(count):
    match = play_out(Match(NAMES[:count], PAPAZ_KACTI, seed=count))
    remaining = NAMES[:count]
    for game in match.played:
        assert game.players == remaining
        assert sum(event.count for event in game.history[: len(remaining)]) == 49
        remaining = game.outcome().winners
    assert (len(match.played), match.rounds) == (count - 1, None)
    assert match.winners() == match.remaining == remaining


def test_16_losers_leave_together_unless_that_is_everybody():
    match = Match(NAMES[:4], KNOCKOUT, seed=1)
    lose(match, "Ana", "Cem")
    assert match.remaining == ("Ben", "Dee")
    lose(match, "Ben", "Dee")
    assert (match.remaining, match.is_over()) == (("Ben", "Dee"), False)
    lose(match, "Dee")
    assert match.winners() == ("Ben",)


def test_16_reverse_takes_one_round():
    match = play_out(Match(5, REVERSE.replace(elimination=True), seed=1))
    assert [(game.outcome().holder,) for game in match.played] == [match.winners()]


@pytest.mark.parametrize(
    ("variant", "dealers"),
    [(CLASSIC, "Cem Dee Ana Ben Cem"), (PASS_RIGHT, "Cem Ben Ana Dee Cem")],
)
def test_17_the_deal_moves_with_the_play(variant, dealers):
    match = play_out(Match(NAMES[:4], variant, rounds=5, dealer="Cem"))
    assert [game.dealer for game in match.played] == dealers.split()


@pytest.mark.parametrize(
    ("variant", "losers", "dealers"),
    [(KNOCKOUT, "Ana Cem Dee", "Ana Ben Dee Eli"), (PAPAZ_KACTI, "Ana Dee Cem", "Ana Eli Cem Ben")],
)
def test_17_the_deal_skips_those_who_left_even_the_dealer(variant, losers, dealers):
    match = Match(NAMES[:5], variant, seed=1)
    rounds = [*(lose(match, name) for name in losers.split()), match.next_round()]
    assert [game.dealer for game in rounds] == dealers.split()


def test_18_a_player_who_withdraws_is_not_dealt_in_and_cannot_win():
    match = Match(NAMES[:4], rounds=2, seed=1)
    match.withdraw("Ana")
    game = match.next_round()
    assert (game.players, game.dealer) == (NAMES[1:4], "Ben")
    match.withdraw("Cem")
    assert lose(match, "Ben") is game
    assert (lose(match, "Dee").dealer, match.current.players) == ("Dee", ("Ben", "Dee"))
    assert match.scores == {"Ana": 0, "Ben": 1, "Cem": 0, "Dee": 1}
    assert match.winners() == ("Ben", "Dee")


@pytest.mark.parametrize("variant", [CLASSIC, KNOCKOUT])
def test_18_one_player_left_wins_however_the_round_ends(variant):
    match = Match(NAMES[:2], variant, seed=1)
    game = match.next_round()
    match.withdraw("Ben")
    assert (match.winners(), match.played) == (("Ana",), ())
    game.lay_false_pair(*game.hand("Ana")[:2], by="Ana")
    assert (play(game).losers, match.winners()) == (("Ana",), ("Ana",))
    with pytest.raises(GameOverError):
        match.withdraw("Ana")


def test_18_only_a_remaining_player_can_withdraw():
    match = Match(NAMES[:4], KNOCKOUT, seed=1)
    lose(match, "Ana")
    match.withdraw("Ben")
    for name, cause in (("Ana", "Ana is no longer"), ("Ben", "no longer"), ("Zed", "not in")):
        with pytest.raises(WrongPlayerError, match=cause):
            match.withdraw(name)
    assert match.remaining == ("Cem", "Dee")


@pytest.mark.parametrize("variant", [CLASSIC, KNOCKOUT])
def test_undoing_the_last_draw_takes_back_its_score(variant):
    match = Match(NAMES[:2], variant, rounds=None if variant.elimination else 1, seed=1)
    game = finished(match.next_round())
    assert match.is_over()
    game.undo()
    assert (match.is_over(), match.played, match.scores) == (False, (), {"Ana": 0, "Ben": 0})
    assert (match.next_round(), match.remaining) == (game, NAMES[:2])


@pytest.mark.parametrize(
    "clone",
    [
        lambda match: match,
        copy.copy,
        copy.deepcopy,
        lambda match: pickle.loads(pickle.dumps(match)),
        lambda match: records.loads(records.dumps(match)),
    ],
)
def test_an_earlier_round_cannot_be_rewritten(clone):
    match = Match(3, seed=1)
    play(match.next_round())
    match.next_round().draw()
    other = clone(match)
    [first] = other.played
    with refused(first, IllegalMoveError, "the match has dealt a later round"):
        first.undo()
    for free in (first.copy(), other.current):
        length = len(free.history)
        free.undo()
        assert len(free.history) == length - 1
    assert str(play_out(other)) == str(play_out(match))


def test_a_copy_of_a_match_is_independent():
    match = Match(NAMES[:3], seed=1)
    game, other = match.next_round(), copy.copy(match)
    other.withdraw("Ana")
    play(other.next_round())
    assert (match.remaining, game.is_over()) == (NAMES[:3], False)


def test_turn_ids_never_recur_and_tell_nothing_of_the_seed():
    match, ids = Match(3, seed=1), []
    while not match.is_over():
        game = match.next_round()
        ids.append(game.turn().id)
        game.draw()
    assert ids == sorted(set(ids))
    assert (ids[0], ids[-1]) == (1, 2 * 10**9 + len(game.history) - 6)
    other = Match(3, seed=2)
    assert other.next_round().turn().id == 1
    play(other.current)
    with pytest.raises(StaleMoveError):
        other.next_round().draw(at=1)


def test_one_seed_decides_the_match():
    match = play_out(Match(NAMES[:4], rounds=8, seed=7))
    assert "".join(game.outcome().holder[0] for game in match.played) == "BBAAACAB"
    assert len({game.seed for game in match.played}) == 8


@given(matches())
def test_scores_follow_from_the_rounds(match):
    play_out(match)
    losses = Counter(name for game in match.played for name in game.outcome().losers)
    losses.update(match.to_dict()["late_points"])
    assert match.scores == {name: losses[name] for name in match.players}
    assert match.winners()
    assert set(match.winners()) <= set(match.remaining)


def test_the_scoreboard():
    match = Match(NAMES[:4], KNOCKOUT, seed=1)
    lose(match, "Ana")
    match.withdraw("Ben")
    assert repr(match) == "<Match of Classic for Ana, Ben, Cem, Dee: 1 round played>"
    lose(match, "Cem")
    assert str(match).splitlines() == [
        "Classic: 2 rounds played",
        "  Dee  lost 0",
        "  Cem  lost 1  eliminated",
        "  Ana  lost 1  eliminated",
        "  Ben  lost 0  withdrew",
        "Cem is out of the match",
        "Dee wins the match",
    ]
    match = Match(NAMES[:3], rounds=1, seed=1)
    assert str(match).startswith("Classic: 0 of 1 round played\n")
    lose(match, "Ana")
    assert str(match).endswith("  Cem  lost 0\n  Ana  lost 1\nBen and Cem share the match")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rounds": 0}, "rounds must be a whole number from 1 to 10000"),
        ({"rounds": 10_001}, "from 1 to 10000"),
        ({"variant": PAPAZ_KACTI, "rounds": 3}, "Papaz kaçtı is played by elimination"),
        ({"variant": Variant("Three", TwinDeck(["cat"]))}, "3 cards cannot be dealt to 4"),
        ({"variant": None}, "must be a Variant"),
        ({"dealer": "Zed"}, "not in this game"),
        ({"seed": 1.5}, "the seed"),
    ],
)
def test_bad_matches(options, cause):
    with pytest.raises(SetupError, match=cause):
        Match(4, **options)


def test_an_elimination_match_stops_at_the_limit_on_rounds(monkeypatch):
    monkeypatch.setattr(oldmaid._hosting.match, "MAX_ROUNDS", 2)
    match = Match(4, KNOCKOUT)
    for _ in range(2):
        play(match.next_round())
    with pytest.raises(LimitError, match="at most 2 rounds"):
        match.next_round()


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_a_match_pickles(protocol):
    match = Match(3, seed=1)
    play(match.next_round())
    game = match.next_round()
    other = pickle.loads(pickle.dumps(match, protocol))
    assert other.current.view() == game.view()
    with pytest.raises(IllegalMoveError, match="is final"):
        other.played[0].undo()


def test_the_eliminated_are_listed_in_finishing_order():
    match = Match(NAMES[:6], PAPAZ_KACTI, seed=7)
    match.withdraw("Ana")
    out = []
    while not match.is_over():
        out += play(match.next_round()).losers
    assert out[::-1] != sorted(out)
    assert match.to_dict()["eliminated"] == out[::-1]
    listed = [line.split()[0] for line in str(match).splitlines()[1:7]]
    assert listed == [*match.winners(), *out[::-1], "Ana"]


def test_a_copy_makes_its_own_rounds_final():
    match = Match(NAMES[:3], seed=1)
    play(match.next_round())
    other = copy.copy(match)
    other.next_round()
    with pytest.raises(IllegalMoveError, match="this one is final"):
        other.played[0].undo()
    match.current.undo()


def test_a_dealer_who_has_left_is_named():
    match = Match(NAMES[:3], seed=1)
    match.withdraw("Ben")
    with pytest.raises(SetupError, match="Ben is no longer in the match"):
        match.next_round(dealer="Ben")
