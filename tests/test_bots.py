"""The bots do what their names say."""

import copy
import json
import math
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import NAMES, cards, draws, finished, table, take
from oldmaid import (
    CLASSIC,
    JIJINUKI,
    REVERSE,
    Direction,
    Draw,
    Offer,
    Player,
    RecordError,
    SetupError,
    StandardDeck,
    TwinDeck,
    bots,
    deal,
    play,
    step,
    wire,
)
from oldmaid.bots import Baiter, Blind, Bluffer, Gullible, Learner, Tracker, Wary
from oldmaid.house_rules import FirstOutEnds
from strategies import deals, rounds

BOTS = [getattr(bots, name) for name in bots.__all__]
GAMES = 500
NOISE = 4 * math.sqrt(0.25 / GAMES)


class Honest(Player):
    """Raises only cards that the drawer would like."""

    def offer(self, view):
        good = [c for c in view.hand if view.variant.may_be_odd(c) == view.variant.holder_wins]
        return Offer(raised=good[0]) if good else None


def loss_rate(ana, ben, variant=CLASSIC):
    """How often Ana loses a duel, with the deal changing sides."""
    players = {"Ana": ana, "Ben": ben}
    games = (deal(players, variant, seed=seed, dealer=NAMES[seed % 2]) for seed in range(GAMES))
    return sum("Ana" in play(game, players).losers for game in games) / GAMES


@pytest.mark.parametrize("variant", [CLASSIC, REVERSE], ids=str)
def test_baiter_beats_gullible_and_loses_to_wary(variant):
    assert loss_rate(Gullible(1), Baiter(2), variant) > 0.5 + NOISE
    assert loss_rate(Wary(1), Baiter(2), variant) < 0.5 - NOISE


@pytest.mark.parametrize("variant", [CLASSIC, REVERSE], ids=str)
@pytest.mark.parametrize("opponent", [Baiter(2), Honest()], ids=["baiter", "honest"])
def test_learner_finds_the_answer_to_either_habit(variant, opponent):
    assert loss_rate(Learner(1), opponent, variant) < 0.5 - NOISE


@pytest.mark.parametrize("bot", BOTS)
def test_nothing_beats_blind_in_a_duel(bot):
    assert loss_rate(bot(1), Blind(2)) == pytest.approx(0.5, abs=NOISE)


def test_learner_knows_a_joker_for_a_trap_beside_a_secret_card():
    variant = JIJINUKI.replace(deck=StandardDeck(jokers=1), odd_count=2)
    learner = Learner(1)
    for seed in range(30):
        play(deal(NAMES[:2], variant, seed=seed), {"Ana": learner, "Ben": Baiter(seed)})
    risks = {each["raised"]: each["risk"] for each in learner.to_dict()["risks"]}
    assert risks[True] > risks[False] == 0


def test_learner_is_fooled_once_by_each_opponent():
    players = {"Ana": Learner(1), "Ben": Baiter(2), "Cem": Baiter(3)}
    games = [
        finished(deal(["Ana", rival], seed=n), players) for n in range(30) for rival in NAMES[1:3]
    ]
    fooled = [
        draw.offerer
        for game in games
        for offer, draw in zip(game.history, game.history[1:], strict=False)
        if isinstance(draw, Draw) and draw.drawer == "Ana"
        if draw.position == draw.raised_at and offer.size > 1
    ]
    assert sorted(fooled) == ["Ben", "Cem"]


def test_learner_notices_a_change_of_habit():
    learner = Learner(1)
    loss_rate(learner, Baiter(2))
    assert loss_rate(learner, Honest()) < 0.5 - NOISE


def test_learner_learns_from_its_own_draw_whatever_came_between():
    game, learner = table("2C 3C 4C QS", "2D 5C 6C", "3D 4D 5D 6D"), Learner(1)
    game.offer(Offer(raised="QS"))
    before = game.view("Ben")
    position = learner.draw(before)
    game.lay_false_pair("3D", "4D", by="Cem")
    game.draw(position)
    learner.offer(game.view("Ben"))
    assert position == before.turn().raised_at != learner.draw(before)


@pytest.mark.parametrize(
    ("bot", "variant", "hands", "raised"),
    [
        (Baiter, CLASSIC, ("2C 3C QS", "2D 3D"), "QS"),
        (Baiter, REVERSE, ("2C 3C QS", "2D 3D"), "2C 3C"),
        (Baiter, CLASSIC, ("2C 3C", "2D 3D QS"), ""),
        (Bluffer, CLASSIC, ("2C 3C QS", "2D 3D"), "2C 3C QS"),
        (Bluffer, CLASSIC, ("2C 3C", "2D 3D QS"), "2C 3C"),
    ],
)
def test_what_gets_raised(bot, variant, hands, raised):
    view, player = table(*hands, variant=variant).view("Ana"), bot(1)
    offers = [player.offer(view) for _ in range(40)]
    assert {offer and offer.raised for offer in offers} == (set(cards(raised)) or {None})


def test_what_gets_drawn():
    game, wary = table("2C 3C QS", "2D 3D"), Wary(1)
    game.offer(Offer(order="2C QS 3C", raised="QS"))
    assert Gullible().draw(game.view("Ben")) == 1
    assert {wary.draw(game.view("Ben")) for _ in range(40)} == {0, 2}


@given(rounds())
def test_every_bot_can_finish_any_round(game):
    players = {
        name: BOTS[(seat + game.seed) % len(BOTS)](seat) for seat, name in enumerate(game.players)
    }
    assert play(game, players) == game.outcome()


@pytest.mark.parametrize("bot", BOTS)
def test_bots_pickle_and_copy_in_mid_game(bot):
    game, players = deal(NAMES[:2], seed=3), {"Ana": bot(1), "Ben": Bluffer(2)}
    step(game, players)
    step(game, players)
    clones = [copy.deepcopy(players), pickle.loads(pickle.dumps(players)), players]
    assert len({tuple(draws(finished(game.copy(), clone))) for clone in clones}) == 1
    assert repr(bot(123)) == f"{bot.__name__}()"
    with pytest.raises(SetupError, match="the seed"):
        bot("Ana")


def test_a_bot_rebuilt_for_each_move_plays_as_one_kept_alive():
    class Rebuilt:
        def __init__(self, bot):
            self.text = json.dumps(bot.to_dict())

        def __getattr__(self, method):
            def call(view):
                bot = bots.from_dict(json.loads(self.text))
                answer = getattr(bot, method)(view)
                self.text = json.dumps(bot.to_dict())
                return answer

            return call

    def seated():
        kinds = ["Bluffer", "Learner", "Baiter", "Learner", "Wary", "Gullible", "Blind"]
        return {
            NAMES[seat]: getattr(bots, kind)(2 ** (40 * seat)) for seat, kind in enumerate(kinds)
        }

    alive, rebuilt = seated(), {name: Rebuilt(bot) for name, bot in seated().items()}
    for seed in range(6):
        games = [deal(alive, seed=seed), deal(alive, seed=seed)]
        play(games[0], alive)
        play(games[1], rebuilt)
        assert games[0].history == games[1].history
    assert json.loads(rebuilt["Ben"].text) == alive["Ben"].to_dict()
    assert alive["Ben"].to_dict()["risks"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bot": "Player"}, "no bot named 'Player'; choose from Baiter"),
        ({"seed": 7}, "'seed' must be a string"),
        ({"choices": -1}, "'choices' must be a whole number from 0"),
        (
            {"risks": [{"offerer": "Ana", "raised": True, "risk": 2}]},
            "'risk' must be a number from 0 to 1",
        ),
        ({"awaited": [[]]}, "it must be an object"),
        ({"mood": 1}, "'mood' does not belong here"),
    ],
)
def test_what_is_not_a_saved_bot(change, cause):
    with pytest.raises(RecordError, match=f"^bot: .*{cause}"):
        bots.from_dict(bots.Learner(1).to_dict() | change)


def test_a_subclass_is_not_saved_as_its_parent():
    with pytest.raises(RecordError, match="Bluffer is a subclass"):
        type("Bluffer", (bots.Bluffer,), {})().to_dict()


CHOICE = CLASSIC.replace(choose_offerer=True)
OPTIONS = {
    "classic": {},
    "secret card": {"deck": JIJINUKI.deck, "secret_card": True},
    "lone queen": {"deck": StandardDeck(lone="QS"), "odd_count": 2},
    "joker and secret": {"deck": StandardDeck(jokers=1), "secret_card": True, "odd_count": 2},
    "manual pairs": {"manual_pairs": True},
    "face up": {"face_up": True},
    "sided": {"deck": TwinDeck([(f"{n} + {m}", f"{n + m}") for n in range(3) for m in range(4)])},
    "ending": {"house_rules": [FirstOutEnds()]},
}


def favourite(view):
    return Tracker().choose(view)


def move(game, offerer, code):
    game.choose(offerer)
    take(game, code)
    if game.turn().laying:
        game.lay_pairs(by=game.turn().laying[0])


def after_ana_gives(code, **options):
    """Ana is to choose among three hands of four, after Ben has drawn this card from her."""
    hands = "2C 3C 4C 8C QS", "5C 6C 7C", "2D 3D 5D 9C TC", "4D 6D 7D 8D 9D TD"
    game = table(*[hand.replace("T", "10") for hand in hands], variant=CHOICE, **options)
    for name in game.turn().laying:
        game.lay_pairs(by=name)
    move(game, "Ana", code)  # Ben draws,
    move(game, "Dee", "4D")  # then Cem,
    move(game, "Cem", "9C")  # and then Dee, who pairs.
    return game


@pytest.mark.parametrize("variant", [CHOICE, CHOICE.replace(holder_wins=True)])
@pytest.mark.no_cover
def test_tracker_beats_blind_players_when_it_may_choose(variant):
    players, games = dict.fromkeys(NAMES[:4], Blind(2)) | {"Ana": Tracker(1)}, 1000
    deals = (deal(players, variant, seed=seed, dealer=NAMES[seed % 4]) for seed in range(games))
    share = sum(play(game, players).holder == "Ana" for game in deals) / games
    assert share > 0.29 if variant.holder_wins else share < 0.21


@pytest.mark.parametrize("options", [{}, {"manual_pairs": True}, {"face_up": True}], ids=str)
def test_tracker_knows_where_it_sent_the_queen(options):
    view = after_ana_gives("QS", **options).view("Ana")
    assert view.card_counts == {"Ana": 4, "Ben": 4, "Cem": 5, "Dee": 4}
    assert favourite(view) == "Cem"
    assert favourite(after_ana_gives("QS", holder_wins=True, **options).view("Ana")) == "Ben"


def test_tracker_goes_by_length_alone_while_it_holds_the_queen():
    assert favourite(after_ana_gives("2C").view("Ana")) == "Cem"
    assert favourite(after_ana_gives("2C", holder_wins=True).view("Ana")) == "Dee"


@pytest.mark.parametrize(
    ("options", "chosen"),
    [({}, "Cem"), ({"direction": Direction.RIGHT}, "Ana"), ({"holder_wins": True}, "Ana")],
)
def test_tracker_breaks_a_tie_by_the_order_of_play(options, chosen):
    game = table("2C 3C", "2D 4D QS", "3D 4C", variant=CHOICE, first="Ben", **options)
    assert favourite(game.view("Ben")) == chosen


@pytest.mark.parametrize("options", OPTIONS.values(), ids=OPTIONS)
def test_tracker_chooses_from_its_view_alone_however_it_is_kept(options):
    variant, alive, chosen = CHOICE.replace(**options), Tracker(2**100), 0
    for seed in range(3):
        game = deal(NAMES[:4], variant, seed=seed)
        while not game.is_over():
            turn = game.turn()
            if turn.action == "lay":
                game.lay_pairs([] if turn.id % 5 == 0 else None, by=turn.laying[0])
                continue
            if turn.action == "choose":
                rebuilt = bots.from_dict(json.loads(json.dumps(alive.to_dict())))
                view = game.view(turn.drawer)
                game.choose(answer := alive.choose(view))
                game.undo()
                text = json.dumps(game.view(turn.drawer).to_dict())
                assert rebuilt.choose(wire.read_view(text)) == answer
                assert rebuilt.to_dict() == alive.to_dict()
                game.choose(answer)
                chosen += 1
            game.draw()
    assert chosen


def test_tracker_plays_on_after_the_queen_goes_down_in_a_false_pair():
    game = table("2C 3C 4C 5C QS", "2D 3D", "4D 5D", variant=CHOICE, first="Ana")
    game.lay_false_pair("2C", "QS", by="Ana")
    assert play(game, dict.fromkeys(NAMES, Tracker(1))).losers == ("Ana",)


def test_tracker_copes_with_a_history_that_does_not_add_up():
    """As in a game of one's own, where cards may move with no event."""
    view = after_ana_gives("QS").view("Ana")
    passes = [Draw(drawer="Cem", offerer="Ben", position=0)] * 3000
    lost = [Draw(drawer="Ana", offerer="Ben", position=0, card=cards("QS")[0])]
    for history in ((), passes, lost):
        assert favourite(attrs.evolve(view, history=history)) in {"Ben", "Cem", "Dee"}


def test_tracker_has_no_answer_where_there_is_no_choice():
    assert Tracker(1).choose(deal(3, seed=1).view("Player 2")) is None


def test_trackers_who_have_settled_into_groups_finish():
    game = deal(6, JIJINUKI.replace(choose_offerer=True), seed=225)
    play(game, {name: Tracker(seat) for seat, name in enumerate(game.players)}, max_draws=1000)
    draws = [event for event in game.history if isinstance(event, Draw)]
    # They keep to their choices until the round has stalled.
    assert len({(draw.drawer, draw.offerer) for draw in draws[60:500]}) <= 8  # Of 30.
    assert len(draws) > 500


@given(
    deals(),
    st.lists(st.sampled_from([*BOTS, *[Tracker] * 6]), min_size=1, max_size=4),
    st.booleans(),
)
def test_any_mix_of_bots_finishes_any_variant(dealt, kinds, choose):
    variant = dealt.variant.replace(choose_offerer=choose)
    game = deal(dealt.players, variant, seed=dealt.seed)
    seats = enumerate(game.players)
    play(game, {name: kinds[seat % len(kinds)](seat) for seat, name in seats})
    assert game.is_over()
