"""Players lay their own pairs."""

import json

import pytest
from hypothesis import assume, given

from helpers import NAMES, cards, everything, is_pair, refused, table, take, who
from oldmaid import (
    CLASSIC,
    CardError,
    GameOverError,
    IllegalMoveError,
    Match,
    Offer,
    Outcome,
    SetupError,
    StaleMoveError,
    StandardDeck,
    WrongPlayerError,
    deal,
    odds,
    play,
    records,
    svg,
    wire,
)
from oldmaid.bots import Blind
from oldmaid.languages import Narrator
from strategies import deals, random_move, randoms, rounds, seeds, tables, variants

MANUAL = CLASSIC.replace(manual_pairs=True)


def manual(*hands, **options):
    return table(*hands, manual_pairs=True, **options)


@pytest.fixture
def game():
    return manual("6H 6D 9C QS", "9D 2C", "2D")


def test_the_referee_lays_nothing_and_asks_nobody_with_one_card(game):
    turn = game.turn()
    assert (turn.laying, turn.due, turn.action) == (("Ana", "Ben"), ("Ana", "Ben"), "lay")
    assert game.hand("Ana") == cards("6D 6H 9C QS")
    assert game.view("Ana").true_pairs() == (cards("6D 6H"),)
    assert game.view("Ben").true_pairs() == game.view().true_pairs() == ()


def test_one_players_lay_does_not_make_anothers_stale(game):
    at = game.turn().id
    game.lay_pairs([], by="Ben", at=at)
    with refused(game, WrongPlayerError, "not Ben's turn to lay"):
        game.lay_pairs([], by="Ben", at=at)
    game.lay_pairs([("6h", "6♦")], by="Ana", at=at)
    with refused(game, StaleMoveError):
        game.lay_pairs([], by="Ana", at=at)
    assert (game.turn().id, game.turn().action, game.turn().due) == (at + 1, "offer", ("Ana",))
    game.offer()
    assert (game.turn().action, game.turn().due) == ("draw", ("Ben",))
    for _ in range(3):
        game.undo()
    assert game.turn().id == at


def test_nothing_else_happens_until_the_laying_is_done(game):
    game.lay_pairs(by="Ana")
    for move in (
        game.offer,
        game.draw,
        lambda: game.view("Ana").check_offer(None),
        lambda: wire.apply(game, {"type": "draw", "at": 1}, by="Ben"),
    ):
        with refused(game, IllegalMoveError, "waiting for Ben") as caught:
            move()
        assert (caught.value.code, caught.value.details) == (
            "pairs_come_first",
            {"players": ["Ben"]},
        )


@pytest.mark.parametrize(
    ("pairs", "error", "code"),
    [
        ([("6H", "6D"), ("6H", "9C")], IllegalMoveError, "same_card_twice"),
        ([("6H", "6D"), ("9C", "9D")], IllegalMoveError, "card_not_held"),
        ([("6H", "6X")], CardError, "unknown_card"),
        (("6H", "6D"), IllegalMoveError, "not_two_cards"),
        ([("6H", "6D", "9C")], IllegalMoveError, "not_two_cards"),
        ([6], IllegalMoveError, "not_two_cards"),
        ("6H 6D", IllegalMoveError, "illegal_move"),
    ],
)
def test_bad_pairs(game, pairs, error, code):
    for call in (
        lambda: game.lay_pairs(pairs, by="Ana"),
        lambda: game.view("Ana").check_lay(pairs),
    ):
        with refused(game, error) as caught:
            call()
        assert caught.value.code == code


def test_a_view_checks_a_lay_as_the_referee_does(game):
    assert game.view("Ana").check_lay(["9c 6h"], at=1) == (cards("9C 6H"),)
    for view, error in ((game.view("Cem"), WrongPlayerError), (game.view("Ana"), StaleMoveError)):
        with pytest.raises(error):
            view.check_lay([], at=1 if error is WrongPlayerError else 2)


@pytest.mark.parametrize("kept", ["7C", "7D", "7H"])
def test_any_two_of_three_may_be_laid(kept):
    game = manual("7C 7D 7H QS", "7S")
    game.lay_pairs([[card for card in ("7C", "7D", "7H") if card != kept]], by="Ana")
    assert game.hand("Ana") == cards(f"{kept} QS")
    assert play(game).offenders == ()


def test_a_slip_loses_the_round_and_is_shown_at_last(game):
    game.lay_pairs([("6H", "9C")], by="Ana")
    assert game.view("Ben").history[-1].pairs is None
    outcome = play(game)
    assert (outcome.losers, outcome.holder) == (("Ana",), None)
    assert outcome.false_pairs == {"Ana": (cards("6H 9C"),)}
    assert str(outcome) == "Ana loses for laying a false pair; Ana laid 6♥ with 9♣"
    assert Narrator(you="Ana")(outcome).endswith("you laid 6♥ with 9♣")
    assert "False pairs" in svg.render(game.view())
    assert wire.read_view(game.view().to_dict()).outcome() == outcome
    with pytest.raises(SetupError, match="a pair has two cards, not 1"):
        Outcome(losers=["Ana"], winners=[], false_pairs={"Ana": [cards("6H")]})


def test_face_up_a_slip_is_refused_and_the_child_tries_again():
    game = manual("6H 6D 9C QS", "9D", face_up=True)
    with refused(game, IllegalMoveError, "^6♥ and 9♣ are not a pair; try again$") as caught:
        game.lay_pairs([("6H", "9C")], by="Ana")
    assert (caught.value.code, caught.value.details) == ("not_a_pair", {"cards": ["6H", "9C"]})
    game.lay_pairs([("6H", "6D")], by="Ana")
    assert game.view().history[-1].pairs == (cards("6D 6H"),)


def test_a_missed_pair_stays_and_either_card_may_be_drawn():
    game = manual("6H 6D QS", "2C", "2D")
    game.lay_pairs([], by="Ana")
    draw = take(game, "6H")
    assert (draw.paired, game.turn().laying) == (False, ("Ben",))
    assert game.hand("Ana") == cards("6D QS")


def test_the_round_ends_when_one_player_has_all_the_cards_and_has_had_their_chance():
    game = manual("2C", "2D QS")
    game.lay_pairs(by="Ben")
    game.draw()
    assert (game.is_over(), game.turn().due) == (False, ("Ben",))
    game.lay_pairs([], by="Ben")
    assert (game.outcome().holder, game.outcome().offenders) == ("Ben", ())
    assert game.outcome().odd_cards == {"Ben": cards("2C 2D QS")}
    with refused(game, GameOverError):
        game.lay_pairs(by="Ben")


def test_the_turn_is_provisional_until_the_laying_is_done():
    game = manual("2C QS", "5C 5D", "2D", "7C 7D")
    assert who(game) == ("Ana", "Ben")
    for name in ("Dee", "Ben", "Ana"):
        game.lay_pairs(by=name)
    assert who(game) == ("Ana", "Cem")
    assert [play(game).places[name] for name in ("Ben", "Dee")] == [1, 1]


def test_the_turn_and_an_empty_lay_in_words(game):
    assert str(game.turn()) == "Waiting for Ana and Ben to lay down their pairs"
    assert Narrator(you="Ben")(game.turn()) == "Your turn to lay down your pairs"
    picture = svg.render(game.view())
    assert (picture.count(">lays pairs<"), ">draws<" in picture) == (2, False)
    game.lay_pairs([], by="Ben")
    assert str(game.history[-1]) == "Ben lays down no pairs"
    assert Narrator(you="Ben")(game.history[-1]) == "You lay down no pairs"


@pytest.mark.parametrize(("face_up", "phrase"), [(False, "loses the round"), (True, "try again")])
def test_the_rules_in_words(face_up, phrase):
    text = Narrator().rules(MANUAL.replace(face_up=face_up))
    assert ("Find your pairs yourself" in text, phrase in text) == (True, True)


@given(deals(), randoms)
def test_laying_with_none_gives_the_game_that_the_referee_would(start, rng):
    first = json.loads(records.dumps(start)).get("first")
    count_events = ("Whim", "Impatient")
    rules = [rule for rule in start.variant.house_rules if rule.name not in count_events]
    usual, game = (
        deal(
            start.players,
            start.variant.replace(manual_pairs=by_hand, house_rules=rules),
            seed=start.seed,
            dealer=start.dealer,
            first=first,
        )
        for by_hand in (False, True)
    )
    while not game.is_over():
        if game.turn().laying:
            name = rng.choice(game.turn().laying)
            expected = game.view(name).true_pairs()
            game.lay_pairs(by=name)
            assert game.history[-1].pairs == expected
        else:
            assert list(map(game.hand, game.players)) == list(map(usual.hand, game.players))
            ours, theirs = game.draw(), usual.draw()
            assert (ours.drawer, ours.offerer, ours.card) == (
                theirs.drawer,
                theirs.offerer,
                theirs.card,
            )
    assert game.outcome() == usual.outcome()


@given(rounds())
def test_a_view_knows_what_none_would_lay(game):
    for name in () if game.is_over() else game.turn().laying:
        pairs = game.view(name).true_pairs()
        game.lay_pairs(by=name)
        assert game.history[-1].pairs == pairs
        assert game.view(name).true_pairs() == ()


@given(tables, variants, seeds, randoms)
def test_others_cannot_tell_a_slip_from_a_pair_until_the_end(names, variant, seed, rng):
    true = deal(names, variant.replace(manual_pairs=True, face_up=False), seed=seed)
    for _ in range(rng.choice([0, 0, rng.randrange(30)])):
        if not true.is_over():
            random_move(true, rng)
    views = [] if true.is_over() else list(map(true.view, true.turn().laying))
    choices = [
        (view.player, pair, card)
        for view in views
        for pair in view.true_pairs()
        for card in view.hand
        if card not in pair and not is_pair(variant, pair[0], card)
    ]
    assume(choices)
    name, (one, other), wrong = rng.choice(choices)
    false = true.copy()
    true.lay_pairs([(one, other)], by=name)
    false.lay_pairs([(one, wrong)], by=name)
    # Play on alike, for as long as the two cards that differ stay in that hand.
    for _ in range(30):
        if true.is_over() or false.is_over():
            return
        for viewer in {None, *names} - {name}:
            assert false.view(viewer) == true.view(viewer)
        turn = true.turn()
        rest = [card for card in true.hand(turn.offerer) if card not in (other, wrong)]
        rng.shuffle(rest)
        if not (turn.laying or turn.choices or rest):
            return
        for game in (true, false):
            if turn.laying:
                game.lay_pairs([] if turn.laying[0] == name else None, by=turn.laying[0])
            elif turn.choices:
                game.choose()
            else:
                take(game, rest[0])


def test_a_lay_across_the_wire(game):
    assert wire.ask(Blind(), game.view("Ana")) == {"type": "lay", "at": 1, "pairs": [["6D", "6H"]]}
    with pytest.raises(WrongPlayerError):
        wire.ask(Blind(), game.view("Cem"))
    wire.apply(game, '{"type": "lay", "at": 1, "pairs": [["6H", "9C"]]}', by="Ana")
    wire.apply(game, {"type": "lay", "at": 1}, by="Ben")
    assert game.view().pair_counts == {"Ana": 1, "Ben": 0, "Cem": 0}
    with pytest.raises(IllegalMoveError, match="laid down for you"):
        wire.apply(table("2C QS", "2D"), {"type": "lay", "at": 1}, by="Ana")


def test_a_match_is_saved_and_undone_in_the_middle_of_laying():
    match = Match(NAMES[:3], MANUAL, seed=1)
    play(match.next_round())
    game = match.next_round(first="Ana")
    game.lay_pairs([game.hand("Cem")[::5][:2]], by="Cem")
    text = records.dumps(match)
    again = records.loads(text).current
    assert everything(again) == everything(game)
    again.undo()
    assert again.turn().laying == NAMES[:3]


def test_one_of_two_equal_cards_may_be_raised():
    game = manual("JK JK JK", "2C", "2D", variant=CLASSIC.replace(deck=StandardDeck(jokers=3)))
    game.lay_pairs([], by="Ana")
    game.offer(Offer(raised="JK"))
    game.draw((game.turn().raised_at + 1) % 3)
    assert everything(records.loads(records.dumps(game))) == everything(game)


@pytest.mark.parametrize("seed", [1, 2**64], ids=["any loop", "only Round"])
def test_odds_from_the_deal_assume_true_pairs_and_say_so(seed):
    for odds_of in (odds.exact, lambda *args: odds.simulate(*args, games=60, seed=seed)):
        assert odds_of(2, MANUAL) == odds_of(2, CLASSIC)
        assert str(odds_of(2, MANUAL)).endswith("assumes that everyone lays their true pairs")
        assert "assumes" not in str(odds_of(2, CLASSIC))


def test_odds_from_a_round_or_a_view_are_refused_by_name():
    game = deal(3, MANUAL, seed=1)
    calls = [odds.exact, lambda start: odds.simulate(start, games=1)]
    for call, start in [
        *((call, game) for call in calls),
        *((call, game.view()) for call in (*calls, odds.who_holds, odds.worlds)),
    ]:
        with pytest.raises(SetupError, match="cannot handle a variant with manual_pairs"):
            call(start)


def test_the_outcome_counts_the_pairs_that_the_holder_missed():
    game = table("QS 2C 2D 3C 3D", "", manual_pairs=True)
    with pytest.raises(IllegalMoveError, match="9♥ is not in Ana's hand"):
        game.lay_pairs([("2C", "9H")], by="Ana")
    game.lay_pairs([], by="Ana")
    assert repr(game.outcome().missed_pairs) == "2"
