"""A deck as a page to print."""

import re
from xml.etree import ElementTree

import pytest

from oldmaid import BABANUKI, VARIANTS, SetupError, TwinDeck, Variant, svg

SVG = "{http://www.w3.org/2000/svg}"


def cards(page):
    return [ElementTree.fromstring(each) for each in re.findall("<figure>(.*)</figure>", page)]


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_every_card_is_there_with_nine_to_a_page(variant):
    page = svg.sheet(variant)
    assert [card.get("aria-label") for card in cards(page)] == list(map(str, variant.deck.cards))
    *full, last = (section.count("<figure>") for section in page.split("<section>")[1:])
    assert set(full) == {9}
    assert 1 <= last <= 9


def test_cards_differ_only_in_their_faces_and_each_shows_which_way_is_down():
    page = svg.sheet(Variant("Words", TwinDeck([("MOM", "WOW"), ("<", ">")])))
    [blank] = {tuple(map(ElementTree.tostring, card.iter(SVG + "rect"))) for card in cards(page)}
    outline, bar = map(ElementTree.fromstring, blank)
    assert outline.get("fill") == "none"
    assert float(bar.get("y")) > 0.9 * float(outline.get("height"))


def test_pictures_and_a_language():
    page = svg.sheet(BABANUKI, pictures={"Joker": "joker.png", "cat": "cat.png"}, language="ja")
    assert re.findall('href="(.*?)"', page) == ["joker.png"]
    assert '<html lang="ja">' in page
    assert "<title>ババ抜き</title>" in page
    assert cards(page)[-1].get("aria-label") == "ジョーカー"


def test_users_text_stays_text():
    evil = '</title><script>{pages}"&'
    deck = TwinDeck([evil], odd="<!--")
    page = svg.sheet(Variant(evil, deck), pictures={evil: '"><script>'})
    assert "<script" not in page
    assert [card.get("aria-label") for card in cards(page)] == ["<!--", evil, evil]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: svg.sheet(TwinDeck(["cat"])), r"try Variant\(name, deck\)"),
        (lambda: svg.sheet(BABANUKI, language="xx"), "choose from en"),
        (lambda: svg.sheet(BABANUKI, pictures={"QS": "javascript:x"}), "must be a URL"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(SetupError, match=cause):
        call()


def test_exactly_the_faces_that_print_under_nine_points_are_named():
    words = ["a" * length for length in range(18, 28)] + ["a" * 20 + "\xad" + "b" * 20]
    with pytest.warns(UserWarning, match="under 9 pt; a hyphen") as caught:
        page = svg.sheet(Variant("Long", TwinDeck(words)))
    millimetres = {
        c.get("aria-label"): c.find(f".//{SVG}text").get("font-size") for c in cards(page)
    }
    small = [face for face, size in millimetres.items() if float(size) * 72 / 25.4 < 9]
    [warning] = caught
    assert (warning.filename, warning.message.code) == (__file__, "small_print")
    assert warning.message.details == {"faces": small} == {"faces": words[5:10]}
