"""The narrator."""

import pickle
import re

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import NAMES, ListDeck, cards, finished, known_to, refusals, table, take
from oldmaid import (
    BABANUKI,
    BLACK_PETER,
    CLASSIC,
    JIJINUKI,
    PAPAZ_KACTI,
    PASS_RIGHT,
    POUILLEUX,
    REVERSE,
    VARIANTS,
    Card,
    Direction,
    Match,
    Offer,
    Outcome,
    SetupError,
    TurnOrder,
    TwinDeck,
    Variant,
    bots,
    deal,
    play,
    svg,
)
from oldmaid.languages import LANGUAGES, Narrator
from strategies import built_in, matches, rounds, variants

languages = st.sampled_from(LANGUAGES)


@given(rounds())
def test_english_for_a_spectator_is_str(game):
    say = Narrator()
    for thing in (*game.history, game.view(), game.outcome() if game.is_over() else game.turn()):
        assert say(thing) == str(thing)


@given(matches(), languages)
def test_any_scoreboard_is_worded(match, language):
    assert Narrator()(match) == str(match)
    for you in match.players:
        lines = Narrator(language, you)(match).splitlines()
        assert len(lines) >= 1 + len(match.players) + (you not in match.remaining)


@given(
    built_in,
    st.booleans(),
    languages,
    st.sampled_from([None, "Zed", *NAMES[:3]]),
    st.integers(0, 999),
)
def test_it_names_the_cards_that_its_reader_may_see_and_no_others(
    variant, face_up, language, you, seed
):
    game = deal(NAMES[:3], variant.replace(face_up=face_up), seed=seed)
    play(game, dict.fromkeys(NAMES, bots.Bluffer(seed)))
    say = Narrator(language, you)
    text = "\n".join(map(say, [*game.history, game.outcome(), *map(game.view, game.players)]))
    named = re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]|Joker", text.replace("ジョーカー", "Joker"))
    assert set(named) == set(map(str, known_to(game, you)))
    assert "{" not in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_having_no_cards_and_leaving_the_match_share_no_words(language):
    match, say = Match(["A", "B"], PAPAZ_KACTI, seed=1), Narrator(language)
    game = finished(match.next_round())
    no_cards = say(game.history[-1]).rsplit(match.winners()[0], 1)[1]
    seat = next(line for line in say(game.view()).splitlines() if line[2] == match.winners()[0])
    scoreboard = say(match)
    assert no_cards not in scoreboard
    assert seat.split("  ")[-1] not in scoreboard
    assert len(scoreboard.splitlines()) == 5  # With who leaves, and who wins.


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_joker_and_the_default_odd_card_are_translated_and_can_be_typed_so(language):
    say = Narrator(language, you="Ana")
    for variant, face in ((BABANUKI, "Joker"), (Variant("Pets", TwinDeck(["cat"])), "Old Maid")):
        word, view = say(Card(face)), table([face], "", variant=variant).view("Ana")
        assert (word == face) == (language == "en" or (face == "Joker" and language != "ja"))
        for text in (say(view.history[1]), say(view), say(view.outcome()), say.rules(variant)):
            assert (word in text, word == face or face not in text) == (True, True)
        assert variant.card(word) == Card(face)
    assert say(Card("cat")) == "cat"


def test_another_players_hand_is_left_out():
    view = table("2C QS", "2D").view("Ana")
    assert "Your hand: 2♣ Q♠" in Narrator(you="Ana")(view)
    assert not any("Q♠" in Narrator(you=you)(view) for you in ("Ben", None))


def test_the_second_person():
    game = table("2C QS 5C 5D", "2D")
    ana, ben = Narrator(you="Ana"), Narrator(you="Ben")
    game.offer(Offer(raised="2C"))
    assert ana(game.turn()) == "Ben to draw from your 2 cards, with one raised"
    assert ben(game.turn()) == "Your turn to draw from Ana's 2 cards, with one raised"
    game.draw(game.turn().raised_at)
    assert list(map(ana, game.history)) == [
        "Ben is dealt 1 card",
        "You are dealt 4 cards: 2♣ Q♠ 5♣ 5♦",
        "You lay down 1 pair: 5♣ and 5♦",
        "You offer 2 cards to Ben, with 2♣ raised",
        "Ben draws the raised 2♣ from you and lays down a pair; Ben has no cards left",
    ]
    assert list(map(ben, game.history[-2:])) == [
        "Ana offers you 2 cards, with one raised",
        "You draw the raised 2♣ from Ana and pair it with 2♦; you have no cards left",
    ]


@pytest.mark.parametrize(
    ("variant", "you", "text"),
    [
        (CLASSIC, "Ana", "You are the Old Maid, holding Q♠; you lose"),
        (CLASSIC, "Ben", "Ana is the Old Maid, holding Q♠; you win"),
        (REVERSE, "Ana", "You win as the Old Maid, holding Q♠"),
        (REVERSE, "Ben", "Ana wins as the Old Maid, holding Q♠; you lose"),
    ],
)
def test_an_outcome_says_whether_you_lost(variant, you, text):
    assert Narrator(you=you)(table("QS", "", variant=variant).outcome()) == text


def test_outcomes_with_no_holder():
    say, lost = Narrator(you="Ben"), Outcome(losers=["Ana", "Ben"], winners=[])
    assert say(lost) == "You lose; Ana loses"
    assert (
        say(attrs.evolve(lost, losers=["Ben"], offenders=["Ben"]))
        == "You lose for laying a false pair"
    )
    assert say(Outcome(losers=[], winners=["Ben"])) == "You win"


def test_a_scoreboard_tells_you_that_you_are_out_or_have_won():
    match = Match(NAMES[:3], PAPAZ_KACTI, seed=7)
    [first_out] = play(match.next_round()).losers
    assert Narrator(you=first_out)(match).endswith("\nYou are out of the match")
    assert str(match).endswith(f"\n{first_out} is out of the match")
    match.next_round()
    assert "leave" not in str(match)
    assert Narrator(you=first_out)(match).endswith("\nYou are no longer in the match")
    [second_out] = play(match.next_round()).losers
    assert str(match).splitlines()[-2] == f"{second_out} is out of the match"
    assert Narrator(you=match.winners()[0])(match).endswith("\nYou win the match")
    shared = Match(NAMES[:3], rounds=1, seed=7)
    play(shared.next_round())
    one, other = shared.winners()
    assert Narrator(you=one)(shared).endswith(f"You share the match with {other}")


@pytest.mark.parametrize(
    ("language", "loser", "one", "none"),
    [
        ("de", "der Schwarze Peter", "1 Karte ", "0 Paare"),
        ("fr", "le pouilleux", "1 carte ", "0 paire "),
        ("ja", "ババ", "1枚", "0組"),
        ("tr", "papaz", "1 kart ", "0 çift"),
    ],
)
def test_each_countrys_loser_and_plurals(language, loser, one, none):
    text = Narrator(language)(table("QS", "").view())
    assert (loser in text, one in text, none in text) == (True, True, True)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_players_error_is_translated(language):
    for error in refusals().values():
        assert Narrator()(error) == str(error)
        for you in (None, "Ana", "Ben"):
            assert Narrator(language, you)(error) != Narrator("en", you)(error)
    assert Narrator(language)(SetupError("for programmers")) == "for programmers"
    assert Narrator(you="Ana")(refusals()["card_not_held"]) == "9♥ is not in your hand"


@pytest.mark.parametrize("language", LANGUAGES)
def test_users_text_stays_text(language):
    names = ["{0}", "%(x)s", "{drawer.__class__}"]
    deck = TwinDeck(["{card}", "%s", "{"], odd="}")
    variant = Variant("{count} cards", deck, holder_title="dealer", forfeit="you lose")
    match = Match(names, variant, rounds=1, seed=2)
    game, say = finished(match.next_round()), Narrator(language)
    text = "\n".join([*map(say, [*game.history, game.view(), match]), say.rules(variant)])
    assert all(word in text for word in (*names, "{count} cards", "dealer", "you lose"))
    assert "{count} cards" in svg.render(game.view(), language=language)


@pytest.mark.parametrize("tag", ["de", "DE", "de-AT", "de_DE.UTF-8", "de_DE@euro", " de-Latn-CH"])
def test_locales(tag):
    say = pickle.loads(pickle.dumps(Narrator(tag, "Ana")))
    assert (say.language, repr(say)) == ("de", "Narrator('de', you='Ana')")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Narrator("../de"), "no language '../de'; choose from en, .*de, .*tr"),
        (lambda: svg.render(deal(2).view(), language="xx"), "choose from en"),
        (lambda: Narrator(None), "the language must be a string"),
        (lambda: Narrator(you=1), "must be a str"),
        (lambda: Narrator()(deal(2)), "words an event, a turn, a view"),
        (lambda: Narrator().rules("Classic"), "must be a Variant"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(SetupError, match=cause):
        call()


FARM = Variant("Farm", TwinDeck([("cock", "hen"), "owl"], odd="fox"))


@pytest.mark.parametrize(
    ("variant", "phrases"),
    [
        (
            CLASSIC,
            [
                "same number or letter make",
                "left with no partner: Q♦, Q♥, Q♠",
                "face down.",
                "and loses",
            ],
        ),
        (REVERSE, ["Try to be the one", "and wins. Everyone else loses"]),
        (POUILLEUX, ["same colour, like A♣ and A♠", "no partner: J♠"]),
        (JIJINUKI, ["hidden before the deal"]),
        (BABANUKI, ["no partner: Joker", "fewest rounds"]),
        (PAPAZ_KACTI, ["no partner: K♠", "drops out"]),
        (BLACK_PETER, ["is Black Peter, and loses", "soot"]),
        (PASS_RIGHT.replace(face_up=True), ["face up"]),
        (
            FARM,
            ["belong together make a pair, like cock and hen", "look the same", "no partner: fox"],
        ),
        (Variant("Twins", TwinDeck(["owl"])), ["look the same"]),
        (
            Variant("Sums", ListDeck(cards("2C 3C"), cards("2D 4D"), [Card("?")])),
            ["like 2♣ and 3♣; 2♦ and 4♦."],
        ),
    ],
    ids=str,
)
def test_the_rules_follow_the_options_and_the_deck(variant, phrases):
    text = Narrator().rules(variant)
    assert [phrase for phrase in phrases if phrase not in text] == []


@pytest.mark.parametrize("direction", Direction)
@pytest.mark.parametrize("order", TurnOrder)
def test_the_rules_say_who_really_draws_from_whom(direction, order):
    game = table("2C 3C QS", "4C 5C", "2D 3D", "4D 5D", direction=direction, turn_order=order)
    text, offers = Narrator().rules(game.variant), order is TurnOrder.OFFER_TO_NEXT

    def seats():
        offerer, drawer = map(NAMES.index, (game.turn().offerer, game.turn().drawer))
        return (offerer, drawer) if offers else (drawer, offerer)

    me, other = seats()
    take(game, game.hand(game.turn().offerer)[0])
    sides = [{1: "left", 3: "right"}[(seat - me) % 4] for seat in (other, seats()[0])]
    assert re.findall(r"on your (left|right)", text) == sides
    assert ("hold out" in text) == offers


@given(variants, languages)
def test_any_variant_has_rules(variant, language):
    assert 9 <= len(Narrator(language).rules(variant).splitlines()) <= 17


def test_a_variant_is_worded_by_its_name():
    assert Narrator("ja")(Variant.named("Babanuki")) == "ババ抜き"
    assert Narrator("ja")(Variant("Pets", TwinDeck(["cat"]))) == "Pets"


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_an_odd_card_that_bears_a_built_in_title_is_translated(variant):
    card = Card(variant.holder_title)
    assert Narrator()(card) == variant.holder_title
    assert [code for code in LANGUAGES if Narrator(code)(card) == card.rank] == ["en"]
    words = variant.replace(deck=TwinDeck(["owl"], odd=card.rank), secret_card=False)
    assert {words.card(Narrator(code)(card)) for code in LANGUAGES} == {card}


@pytest.mark.parametrize(
    ("hand", "ending"),
    [
        ("QS", "holding Q♠"),
        ("QS 2C 2D", "Q♠; 1 pair was missed"),
        ("QS 2C 2D 3C 3D", "Q♠; 2 pairs were missed"),
    ],
)
def test_an_outcome_says_when_pairs_were_missed(hand, ending):
    game = table(hand, "", manual_pairs=True)
    if not game.is_over():
        game.lay_pairs([], by="Ana")
    assert Narrator()(game.outcome()).endswith(ending)
