"""Setting up, refusing moves, undoing and copying."""

import copy
import itertools
import pickle

import pytest

import oldmaid
from helpers import (
    NAMES,
    Stubborn,
    cards,
    everything,
    finished,
    future,
    refused,
    run_python,
    table,
    take,
)
from oldmaid import (
    JIJINUKI,
    CardError,
    Game,
    GameNotOverError,
    GameOverError,
    IllegalMoveError,
    Offer,
    Round,
    SetupError,
    StaleMoveError,
    TwinDeck,
    Variant,
    WrongPlayerError,
    deal,
    step,
)


@pytest.fixture
def game():
    return table("2C 3C QS", "2D 4C", "3D 4D")


class Index:
    """Stands in for a NumPy integer."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (1, "the number of players must be from 2 to 8, not 1"),
        (9, "from 2 to 8, not 9"),
        (3.0, "not 3.0"),
        (True, "not True"),
        (None, "not None"),
        (["Ana"], "from 2 to 8, not 1"),
        ([*NAMES, "Ida"], "from 2 to 8, not 9"),
        (map(str, itertools.count()), "at most 20"),
        ("Ana", "the players must be a list, not 'Ana'"),
        ({"Ana", "Ben"}, "a set has no fixed order"),
        (["Ana", " "], "a player's name is blank"),
        (["Ana", "\u200b"], "blank"),
        (["Ana", "A\u200bna"], "is repeated"),
        (["Ana", 2], "must be a string, not 2"),
        (["Ana", "Ana"], "'Ana' is repeated"),
        (["Ana", "Ana "], "'Ana ' is repeated"),
        (["Zoë", "Zoe\u0308"], "is repeated"),
        (["Ana", "B" * 101], "has 101 characters, and the limit is 100"),
        (["Ana", "Ben\nCem"], "control character"),
        (["Ana", "\ud800"], "control character"),
    ],
)
def test_bad_players(players, cause):
    with pytest.raises(SetupError, match=cause):
        deal(players)


def test_good_players():
    names = ("A" * 100, "a" * 100, "👩\u200d🚀", "<b>")
    assert deal(iter(names)).players == deal(dict.fromkeys(names)).players == names
    assert deal(Index(2)).players == ("Player 1", "Player 2")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dealer": "Zed"}, "'Zed' is not in this game; the players are Ana, Ben"),
        ({"first": "Zed"}, "'Zed' is not in this game"),
        ({"dealer": 0}, "0 is not in this game"),
        ({"variant": "Classic"}, "the variant must be a Variant, not 'Classic'"),
        ({"seed": -1}, "the seed must be a whole number from 0 to 2\\*\\*256 - 1"),
        ({"seed": 2**256}, "the seed"),
        ({"seed": "7"}, "the seed"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(SetupError, match=cause):
        deal(["Ana", "Ben"], **options)
    with pytest.raises(SetupError, match=cause):
        Round.from_hands({"Ana": "QS", "Ben": ""}, **options)


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        (["QS", "7H"], "must map names to cards"),
        ({"Ana": "QS"}, "from 2 to 8"),
        ({"Ana": "QS 7H", "Ben": "7H"}, "7♥ is listed twice"),
        ({"Ana": "QS", "Ben": "7H"}, "must pair up; they leave cards like 7♣ over"),
        ({"Ana": "", "Ben": ""}, "they leave cards like Q♦ over"),
    ],
)
def test_bad_hands(hands, cause):
    with pytest.raises(SetupError, match=cause):
        Round.from_hands(hands)


def test_from_hands_finds_the_secret_card():
    assert table("5C 5D", "5S", variant=JIJINUKI).outcome().secret_card == cards("5H")[0]
    with pytest.raises(SetupError, match="but for the one secret card; they leave none over"):
        table("5C", "5S", variant=JIJINUKI)


def test_from_hands_with_a_full_deal_plays_as_the_deal_does():
    dealt = deal(NAMES[:3], seed=4, dealer="Ben")
    hands = {event.player: event.cards for event in dealt.history[:3]}
    again = Round.from_hands(dict(sorted(hands.items())), seed=4, dealer="Ben")
    assert future(again) == future(dealt)


def test_a_round_is_a_game_made_by_deal(game):
    assert isinstance(game, Game)
    with pytest.raises(SetupError, match=r"oldmaid.deal\(\)"):
        Round(["Ana", "Ben"])


def test_the_largest_deck():
    variant = Variant("Big", TwinDeck(map(str, range(256)), odd=None), secret_card=True)
    assert sum(finished(deal(3, variant, seed=1)).view().pair_counts.values()) == 255


@pytest.mark.parametrize("position", [-1, 3, 10**30, 1.0, True, False, "1", Index(3), [0]])
def test_bad_positions(game, position):
    with refused(game, IllegalMoveError, "the position must be a whole number from 0 to 2, not"):
        game.draw(position)


@pytest.mark.parametrize("position", [0, 2])
def test_any_integer_type_is_a_position(game, position):
    assert game.copy().draw(Index(position)) == game.draw(position)


@pytest.mark.parametrize(
    ("offer", "error", "cause"),
    [
        ("QS", IllegalMoveError, "must be an Offer or None, not 'QS'"),
        (Offer(raised="2D"), IllegalMoveError, "2♦ is not in Ana's hand"),
        (Offer(raised="QX"), CardError, "'QX' is not a card"),
        (Offer(raised=0), CardError, "0 is not a card"),
        (Offer(order="2C 3C"), IllegalMoveError, "must list Ana's hand of 3 cards, each card once"),
        (Offer(order=[]), IllegalMoveError, "must list Ana's hand"),
        (Offer(order="2C 3C 3C"), IllegalMoveError, "each card once"),
        (Offer(order="2C 3C QS QS"), IllegalMoveError, "each card once"),
        (Offer(order="2C 3C QH"), IllegalMoveError, "Q♥ is not in Ana's hand"),
    ],
)
def test_bad_offers(game, offer, error, cause):
    with refused(game, error, cause):
        game.offer(offer)


def test_an_offer_keeps_its_own_copy_of_the_order():
    assert Offer(order=iter(["QS", "2C"])).order == ("QS", "2C")
    with pytest.raises(IllegalMoveError, match="order must be a list, not 3"):
        Offer(order=3)


def test_by_refuses_the_wrong_player(game):
    with refused(game, WrongPlayerError, "^it is Ana's turn to offer, not Ben's$"):
        game.offer(by="Ben")
    with refused(game, WrongPlayerError, "^it is Ben's turn to draw, not Ana's$"):
        game.draw(by="Ana")
    game.offer(by="Ana")
    assert game.draw(by="Ben").drawer == "Ben"


@pytest.mark.parametrize("name", ["Zed", "", 0, ["Ana"]])
def test_unknown_names(game, name):
    for call in (
        game.view,
        game.hand,
        lambda name: game.draw(by=name),
        lambda name: game.offer(by=name),
        lambda name: game.lay_false_pair("2C", "3C", by=name),
    ):
        with refused(game, WrongPlayerError, "is not in this game; the players are Ana, Ben, Cem"):
            call(name)


@pytest.mark.parametrize(
    "move",
    [
        lambda game, at: game.offer(by="Ana", at=at),
        lambda game, at: game.draw(by="Ben", at=at),
        lambda game, at: game.lay_false_pair("2C", "QS", by="Ana", at=at),
    ],
)
def test_at_refuses_a_repeated_click(game, move):
    at = game.turn().id
    for wrong in (0, at + 1):
        with refused(game, StaleMoveError, f"the move is for turn {wrong}, but"):
            move(game, wrong)
    for wrong in (str(at), float(at), True):
        with refused(game, IllegalMoveError, r"^at= \(a turn's id\) must be a whole number"):
            move(game, wrong)
    move(game, at)
    assert game.turn().id == at + 1
    with refused(game, StaleMoveError):
        move(game, at)


def test_a_repeated_click_on_the_last_draw_is_stale():
    game = table("2C", "2D QS")
    at = game.turn().id
    game.draw(at=at)
    with refused(game, StaleMoveError):
        game.draw(at=at)


def test_calls_that_need_a_round_to_be_over_or_not(game):
    for call in (game.outcome, game.view().outcome):
        with refused(game, GameNotOverError, "not over"):
            call()
    assert not game.view().is_over()
    view = finished(game).view()
    assert (view.is_over(), view.outcome()) == (True, game.outcome())
    for call in (game.turn, game.draw, game.offer, view.turn, lambda: step(game)):
        with refused(game, GameOverError, "the round is over"):
            call()


@pytest.mark.parametrize("look", [True, False])
def test_undo_takes_back_one_move_at_a_time(game, look):
    start = everything(game)
    game.offer(Offer(raised="QS"))
    offered = everything(game)
    drawn = game.draw()
    if look:
        game.view("Ben")
    game.undo()
    assert everything(game) == offered
    assert game.draw() == drawn
    game.undo()
    game.undo()
    assert everything(game) == start
    with refused(game, IllegalMoveError, "^there is no move to undo$"):
        game.undo()


def test_an_old_view_outlives_undo_and_other_moves(game):
    take(game, "QS")
    view = game.view("Ben")
    before = view.to_dict()
    game.undo()
    game.undo()
    take(game, "2C")
    assert game.view("Ben").history[-1].card == cards("2C")[0]
    assert view.to_dict() == before


def test_copy_with_a_seed_keeps_the_past_and_changes_the_future():
    game = deal(4, seed=1)
    game.draw()
    game.offer(Offer(raised=game.hand(game.turn().offerer)[0]))
    other = game.copy(seed=0)
    assert everything(other) == (*everything(game)[:2], 0)
    assert future(other) != future(game) == future(game.copy(seed=1))
    with refused(game, SetupError):
        game.copy(seed=-1)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_very_long_round_and_its_views_can_be_cloned(clone):
    game = table("2C QS", "2D")
    for _ in range(1500):
        step(game, dict.fromkeys(game.players, Stubborn()))
    other = clone(game)
    assert everything(other) == everything(game)
    assert clone(game.view("Ana")) == game.view("Ana")
    assert future(other) == future(game)
    other.draw()
    assert len(other.history) == len(game.history) + 1


SMALL_STACK = """
import threading
import oldmaid

def play_and_forget():
    game = oldmaid.Round.from_hands({"Ana": "2C QS", "Ben": "2D"})
    for _ in range(10_000):
        game.offer(oldmaid.Offer(raised="QS"))
        game.draw(game.turn().raised_at)
    length = len(game.view("Ana").history)
    del game
    print(length)

threading.stack_size(128 * 1024)
threading.Thread(target=play_and_forget).start()
"""


def test_a_very_long_round_can_be_freed_on_a_small_stack():
    assert run_python("-c", SMALL_STACK) == "20002\n"


def test_variants_and_errors_pickle():
    assert pickle.loads(pickle.dumps(oldmaid.VARIANTS)) == copy.deepcopy(oldmaid.VARIANTS)
    errors = [getattr(oldmaid, name) for name in oldmaid.__all__ if name.endswith("Error")]
    assert len(errors) > 5
    for error in errors:
        again = pickle.loads(pickle.dumps(error("why")))
        assert (type(again), str(again)) == (error, "why")
        assert isinstance(again, oldmaid.OldMaidError)


def test_repr_shows_no_hand_and_no_seed():
    game = table("2C", "2D QS", seed=987654321)
    assert repr(game) == "<Round of Classic for Ana, Ben: in progress, 0 draws>"
    assert repr(finished(game)) == "<Round of Classic for Ana, Ben: over, 1 draw>"
