"""A table: bots, people, news and its record."""

import copy
import json
import pickle

import pytest

from helpers import GONE, NAMES, paths, with_edit
from oldmaid import (
    CLASSIC,
    Dealt,
    IllegalMoveError,
    Match,
    Offer,
    OldMaidError,
    Outcome,
    PairsLaid,
    Player,
    RecordError,
    SetupError,
    StaleMoveError,
    Table,
    TwinDeck,
    WrongPlayerError,
    deal,
    play,
    records,
    wire,
)
from oldmaid.bots import Blind, Bluffer, Gullible, Learner

SMALL = CLASSIC.replace(deck=TwinDeck(["owl", "cat", "dog"]))


class Listener(Player):
    def __init__(self):
        self.heard = []

    def round_over(self, view):
        self.heard.append((view.player, view.outcome()))


def new(bots=None, variant=CLASSIC, names=NAMES[:3], rounds=3):
    return Table(Match(names, variant, rounds=rounds, seed=1), bots)


def press(table, name):
    table.apply(wire.moves(table.view(name))[0], by=name)


def play_out(table):
    while due := table.advance():
        press(table, due[0])
    return table


def test_bots_alone_play_the_match_that_the_loops_would():
    def bots():
        return {"Ana": Bluffer(1), "Ben": Learner(2), "Cem": Blind(3)}

    table, match, players = new(bots()), Match(NAMES[:3], seed=1), bots()
    assert table.advance() == ()
    while not match.is_over():
        play(match.next_round(), players)
    assert records.dumps(table.match) == records.dumps(match)


def test_advance_can_stop_between_rounds_and_step_never_deals():
    table = new(dict.fromkeys(NAMES[:3], Blind(1)))
    assert table.advance(deal=False) == table.due == ()
    assert (table.step(), table.step("Ana"), len(table.match.played)) == (False, False, 1)
    with pytest.raises(StaleMoveError):
        table.apply({"type": "offer", "at": 1}, by="Ana")


def test_a_step_is_one_move_of_a_bot_or_a_blind_one_for_a_person():
    table = new({"Ben": Bluffer(1)})
    assert (table.due, table.step(), table.step("Cem")) == (("Ana",), False, False)
    assert (table.step("Ana"), table.due) == (True, ())
    assert (table.step(), table.view(None).history[-1].drawer) == (True, "Ben")


def test_bots_lay_their_pairs_while_people_have_yet_to():
    table = new({"Ben": Blind(1)}, CLASSIC.replace(manual_pairs=True))
    assert table.advance() == ("Ana", "Cem") == table.view(None).turn().laying


def test_a_bot_hears_each_round_once_whoever_moves_and_deals():
    bot = Listener()
    table = new({"Ana": bot}, rounds=4)
    while table.advance(deal=False):
        press(table, table.due[0])
    play(table.match.next_round())
    play(table.match.next_round())
    table = records.loads(records.dumps(table), Table, bots={"Ana": bot})
    play_out(table).advance()
    assert bot.heard == [("Ana", game.outcome()) for game in table.match.played]
    assert len(bot.heard) == 4


def test_a_bot_hears_only_the_rounds_that_end_while_it_has_the_seat():
    table, first, second = new(), Listener(), Listener()
    play(table.match.current)
    table.seat("Ana", first)
    play(table.match.next_round())
    table.seat("Ana", second)
    outcomes = [("Ana", game.outcome()) for game in play_out(table).match.played]
    assert (first.heard, second.heard) == (outcomes[1:2], outcomes[2:])


def nearly_over(bots):
    """A table whose round ends if Ben takes the card that Ana has raised."""
    table = Table(Match(NAMES[:2], CLASSIC.replace(deck=TwinDeck(["owl"])), seed=2), bots)
    game = table.match.current
    game.offer(Offer(raised="owl"))
    return table, game.turn()


def test_a_bot_hears_at_once_when_a_persons_move_ends_the_round():
    table, turn = nearly_over({"Ana": Listener()})
    table.apply({"type": "draw", "at": turn.id, "position": turn.raised_at}, by="Ben")
    assert len(table.bots["Ana"].heard) == 1


def test_a_bot_hears_at_once_when_a_step_ends_the_round():
    table, _ = nearly_over({"Ana": Listener(), "Ben": Gullible()})
    assert table.step()
    assert len(table.bots["Ana"].heard) == 1


def test_a_bot_hears_of_a_round_before_it_moves_in_the_next():
    class Offering(Listener):
        def offer(self, view):
            self.heard.append("asked")

    table = new({"Ben": Offering()})
    outcome = play(table.match.current)
    table.match.next_round()
    assert table.step()
    assert table.bots["Ben"].heard == [("Ben", outcome), "asked"]


def test_a_bots_answer_is_not_used_for_a_later_turn():
    class Meddling(Player):
        def offer(self, view):
            for _ in range(3):
                table.match.current.draw()

    table = new({"Ana": Meddling()})
    with pytest.raises(StaleMoveError):
        table.step()


def test_a_false_pair_is_refused_unless_the_host_allows_it():
    table = new()
    message = {"type": "false_pair", "at": 1, "cards": [c.code for c in table.view("Cem").hand[:2]]}
    with pytest.raises(IllegalMoveError, match="false pairs are not allowed"):
        table.apply(message, by="Cem")
    table.apply(message, by="Cem", false_pairs=True)
    assert table.view(None).history[-1] == PairsLaid(player="Cem", count=1)


def test_a_step_lays_the_true_pairs_of_whoever_is_named():
    table = new(variant=CLASSIC.replace(manual_pairs=True))
    assert table.step("Ben")
    assert (table.due, table.view("Ben").true_pairs()) == (("Ana", "Cem"), ())


def test_a_seat_can_be_given_back_twice_but_only_to_a_player():
    table = new()
    table.seat("Ana", None)
    assert table.due == ("Ana",)
    with pytest.raises(SetupError, match="'Zed' is not in this game"):
        table.seat("Zed", None)


def test_a_bot_that_fails_as_it_listens_is_not_told_twice_and_the_others_are_told():
    class Failing(Listener):
        def round_over(self, view):
            super().round_over(view)
            raise KeyboardInterrupt

    bots = {"Ana": Failing(), "Ben": Listener(), "Cem": Listener()}
    table = new(bots, rounds=1)
    with pytest.raises(KeyboardInterrupt):
        table.advance()
    table.advance()
    assert [len(bot.heard) for bot in bots.values()] == [1, 1, 1]


def test_a_bot_may_give_its_seat_back_as_it_listens():
    class StandIn(Player):
        def round_over(self, view):
            table.seat(view.player, None)

    bots = {"Ana": StandIn(), "Ben": Listener(), "Cem": Listener()}
    table = new(bots)
    table.advance(deal=False)
    assert {name: len(bot.heard) for name, bot in table.bots.items()} == {"Ben": 1, "Cem": 1}


def test_an_async_bot_is_refused_before_any_move():
    class Remote(Player):
        async def round_over(self, view):
            return None

    with pytest.raises(SetupError, match="the bot for 'Ana' is async"):
        new().seat("Ana", Remote())


def test_a_person_may_move_while_a_bot_keeps_their_seat_and_can_have_it_back():
    table = new({"Ana": Blind(1)})
    press(table, "Ana")
    table.seat("Ben", bot := Blind(2))
    assert (table.due, table.bots["Ben"]) == ((), bot)
    table.seat("Ben", None)
    assert (table.due, list(table.bots)) == (("Ben",), ["Ana"])
    with pytest.raises(TypeError):
        table.bots["Cem"] = bot


@pytest.mark.parametrize("names", [NAMES[:2], NAMES[:3]])
def test_whoever_withdraws_moves_no_more_and_their_hand_is_played_blind(names):
    table = new({"Ana": Bluffer(1)}, names=names)
    message, game = wire.moves(table.view("Ana"))[0], table.match.current
    table.match.withdraw("Ana")
    assert table.view("Ana") == table.view(None)
    with pytest.raises(WrongPlayerError, match="Ana is no longer in the match"):
        table.apply(message, by="Ana")
    play_out(table)
    assert game.is_over()
    assert table.bots["Ana"].to_dict()["choices"] == 0
    assert table.match.is_over()


def test_whoever_comes_back_at_once_has_their_hand_again():
    table = new()
    before = table.view("Ana")
    table.match.withdraw("Ana")
    table.match.join("Ana")
    assert (table.view("Ana"), table.due) == (before, ("Ana",))


def test_whoever_is_eliminated_still_sees_their_last_round():
    table = new(variant=CLASSIC.replace(elimination=True), rounds=None)
    [loser] = play(table.match.current).losers
    assert table.view(loser).player == loser


def test_nobody_is_asked_to_move_once_a_withdrawal_has_ended_the_match():
    table = new(names=NAMES[:2])
    blind = table.match.current.copy()
    table.match.withdraw("Ben")
    assert table.due == table.advance() == ()
    assert table.view(None).outcome() == play(blind)


def test_whoever_waits_to_be_dealt_in_is_told_so():
    table = new()
    table.match.join("Dee")
    with pytest.raises(WrongPlayerError, match="Dee will play from the next round") as caught:
        table.apply({"type": "offer", "at": 1}, by="Dee")
    assert (caught.value.code, caught.value.details) == ("not_dealt_in", {"player": "Dee"})


def test_a_late_timer_does_not_spend_the_next_move():
    table = new()
    press(table, "Ana")
    at = table.view(None).turn().id
    press(table, "Ben")
    before = records.dumps(table)
    assert (table.due, table.step("Ben", at=at), records.dumps(table)) == (("Ben",), False, before)
    assert table.step("Ben", at=at + 1)
    table.seat("Cem", Blind(1))
    assert (table.step(at=at + 1), table.step(at=at + 2)) == (False, True)


def test_a_stand_in_moves_only_while_another_person_has_their_own_seat():
    table = new({"Cem": Blind(1)})
    table.seat("Ana", Blind(2), stand_in=True)
    assert table.advance() == ("Ben",)
    table.seat("Ben", Blind(3), stand_in=True)
    for each in (table, records.loads(records.dumps(table), Table)):
        assert (each.advance(), each.step()) == (("Ben",), False)
        assert len(each.view(None).history) == len(table.view(None).history)
    table.seat("Ana", None)
    assert table.advance() == ("Ana",)


def test_a_stand_in_does_not_play_on_for_those_who_have_left_but_does_for_a_newcomer():
    table = new({"Cem": Blind(1)})
    table.seat("Ana", Blind(2), stand_in=True)
    table.match.withdraw("Ben")
    assert table.advance() == ("Ana",)
    table.match.join("Dee")
    assert (table.advance(), len(table.match.played)) == (("Dee",), 1)


def test_news_has_one_count_for_everyone_and_shows_each_their_own_rounds():
    table = new()
    table.match.join("Dee")
    table.match.withdraw("Ana")
    assert (table.news("Dee"), table.view("Dee").player) == (table.news(None), None)
    games = play_out(table).match.played
    for name in ("Ana", "Ben", "Dee", "Zed", None):
        views = [game.view(name if name in game.players else None) for game in games]
        wanted = [item for view in views for item in (*view.history, view.outcome())]
        for since in range(len(wanted) + 3):
            assert table.news(name, since) == wanted[since:]
    assert (type(wanted[0]), type(wanted[-1])) == (Dealt, Outcome)
    assert [item.to_dict()["type"] for item in wanted][-2:] == ["draw", "outcome"]


def test_a_copy_is_independent_but_shares_bots_of_your_own():
    table = new({"Ana": Bluffer(1), "Ben": Listener()})
    before, other = records.dumps(table), copy.copy(table)
    play_out(other)
    assert records.dumps(table) == before
    assert (other.bots["Ben"] is table.bots["Ben"], len(table.bots["Ben"].heard)) == (True, 3)
    assert records.dumps(play_out(table)) == records.dumps(other)
    assert records.dumps(pickle.loads(pickle.dumps(table))) == records.dumps(table)


def test_a_bots_bad_answer_names_it():
    wild = type("Wild", (Player,), {"offer": lambda self, view: 7})()
    with pytest.raises(IllegalMoveError, match=r"Ana's Wild.offer\(\) was refused"):
        new({"Ana": wild}).advance()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda table: Table(deal(2)), "the match must be a Match"),
        (lambda table: Table(table.match, [Blind()]), "names to players, not be .Blind"),
        (lambda table: Table(table.match, {"Ben": Blind}), "Ben's player is a class"),
        (lambda table: Table(table.match, {"Zed": Blind()}), "'Zed' is not in this game"),
        (lambda table: table.seat("Ana", Blind), "is a class; pass an instance"),
        (lambda table: table.step("Zed"), "'Zed' is not in this game"),
        (lambda table: table.step("Ana", at="1"), "a turn's id"),
        (lambda table: table.seat("Ana", Blind(), stand_in=1), "stand_in must be a bool"),
        (lambda table: table.news(0), "the name must be a str"),
        (lambda table: table.news("Ana", -1), "since must be a whole number"),
        (lambda table: table.view(0), "the name must be a str"),
        (lambda table: table.advance(deal=1), "deal must be a bool"),
        (lambda table: table.apply("{", by="Ana"), "that is not a move"),
        (lambda table: table.apply("{}", by=["Ana"]), "is not in this game"),
    ],
)
def test_bad_arguments_change_nothing(call, cause):
    table = new()
    before = records.dumps(table)
    with pytest.raises(OldMaidError, match=cause):
        call(table)
    assert records.dumps(table) == before


def test_a_table_shows_no_card_in_its_repr():
    table = new({"Ben": Blind()})
    assert repr(table) == f"<Table of {table.match!r}, with bots for ['Ben']>"


def mixed():
    shared = Learner(1)
    table = new({"Ana": shared, "Ben": shared, "Cem": Listener()}, SMALL, NAMES[:4])
    table.advance()
    table.match.join("Eli")
    return table


def test_a_record_keeps_one_bot_in_two_seats_and_takes_your_own_again(tmp_path):
    table, own = mixed(), Listener()
    records.save(table, tmp_path / "table.json")
    loaded = records.load(tmp_path / "table.json", bots={"Cem": own, "Dee": Listener()})
    assert (loaded.bots["Ana"] is loaded.bots["Ben"], loaded.bots["Cem"]) == (True, own)
    assert records.dumps(play_out(loaded)) == records.dumps(play_out(table))
    assert len(list(records.replay(table))) == len(list(records.replay(table.match)))


def test_a_matchs_record_opens_as_a_table_of_people_but_not_the_other_way_round():
    table = records.loads(records.dumps(Match(NAMES[:2], seed=1)), Table)
    assert (table.due, table.bots) == (("Ana",), {})
    bots = {"Ana": Listener(), "Zed": Listener()}
    assert records.loads(records.dumps(table.match), Table, bots=bots).bots == {"Ana": bots["Ana"]}
    with pytest.raises(RecordError, match="record of a table; load it as a Table"):
        records.loads(records.dumps(table), Match)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("bots",), GONE, "table: 'bots' is missing"),
        (("bots", 0, "seat"), "Zed", "'Zed' is not in this game"),
        (("bots", 1, "seat"), "Ana", "'Ana' has two bots"),
        (("bots", 1, "same_as"), "Cem", "'same_as' must be an earlier bot's seat"),
        (("bots", 0, "heard"), 9, "'heard' must be a whole number from 0 to"),
        (("bots", 0, "bot", "bot"), "os.system", "there is no bot named"),
        (("bots", 0, "bot"), GONE, "a bot of your own plays for 'Ana'; pass that in bots="),
    ],
)
def test_a_bad_record_says_where(path, value, cause):
    text = json.dumps(with_edit(json.loads(records.dumps(mixed())), path, value))
    with pytest.raises(RecordError, match=cause):
        records.loads(text, bots={"Cem": Listener()})


def test_any_damage_to_a_record_is_refused_or_leaves_a_table_that_plays():
    data, refused = json.loads(records.dumps(mixed())), 0
    for path in paths(data):
        for value in (GONE, None, -1, "Ana", [[]], {}) if {"bots", "seating"} & {*path} else ():
            try:
                table = records.loads(
                    json.dumps(with_edit(data, path, value)), bots={"Cem": Blind()}
                )
            except RecordError:
                refused += 1
            else:
                assert play_out(table).match.is_over()
    assert refused > 50
