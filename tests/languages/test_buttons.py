"""Words for a host's buttons."""

import pytest
from hypothesis import given

from helpers import ListDeck, table
from oldmaid import Card, Offer, Round, SetupError, Variant, deal, wire
from oldmaid._base.text import looks_of
from oldmaid.languages import LANGUAGES, Narrator
from strategies import rounds

HANDS = "2C 3C QS", "2D", "3D"


def buttons(view, language="en"):
    say = Narrator(language)
    return [say.button(message, view) for message in wire.moves(view)]


def test_each_kind_of_button():
    game = table(*HANDS, choose_offerer=True)
    assert buttons(game.view("Ben")) == ["Draw from Ana (3 cards)", "Draw from Cem (1 card)"]
    game.choose("Ana")
    assert buttons(game.view("Ana")) == ["Do not raise a card", "Raise 2♣", "Raise 3♣", "Raise Q♠"]
    game.offer(Offer(order="2C QS 3C", raised="QS"))
    assert buttons(game.view("Ben")) == ["Take card 1", "Take card 2 (raised)", "Take card 3"]
    assert buttons(game.view("Ben"), "ja")[0] == "1枚目を引く"


def test_the_button_for_laying_gives_away_no_pair():
    game = table("2C 2D 3C", "3D QS", manual_pairs=True)
    assert buttons(game.view("Ana")) == buttons(game.view("Ben")) == ["Lay down my pairs"]


@given(rounds())
def test_no_two_read_alike_in_any_language(game):
    for name in () if game.is_over() else game.turn().due[:1]:
        view = game.view(name)
        words = [tuple(map(looks_of, buttons(view, language))) for language in LANGUAGES]
        assert {len(set(each)) for each in words} == {len(wire.moves(view))}
        assert len(set(words)) == len(LANGUAGES)


def test_faces_and_names_that_look_alike_are_told_apart_by_numbers():
    one, other = Card("cat"), Card("c\u0430t")
    variant = Variant("Alike", ListDeck([one, one], [other]))
    game = Round.from_hands({"Ana": [one, other], "Ben": [one]}, variant)
    assert buttons(game.view("Ana"))[1:] == ["2. Raise cat", "3. Raise c\u0430t"]
    variant = variant.replace(choose_offerer=True)
    game = Round.from_hands({"Ana": [one], "Ben": [one], "\u0410na": [other]}, variant)
    assert [text[:2] for text in buttons(game.view("Ben"))] == ["1.", "2."]


def test_a_message_that_the_view_does_not_offer_has_no_words():
    game = deal(["Ana", "Ben"], seed=1)
    message = wire.moves(game.view("Ana"))[-1]
    for view, cause in ((game.view("Ben"), "is not one of wire.moves"), (game, "must be a View")):
        with pytest.raises(SetupError, match=cause):
            Narrator().button(message, view)
