import re
from xml.etree import ElementTree

import pytest
from hypothesis import given

from helpers import NAMES, finished, known_to, table, views
from oldmaid import JIJINUKI, Offer, SetupError, TwinDeck, Variant, deal, svg
from strategies import rounds

SVG = "{http://www.w3.org/2000/svg}"


def texts(view, name="text"):
    return [node.text for node in ElementTree.fromstring(svg.render(view)).iter(SVG + name)]


def cards_drawn(view):
    """For each fan, each card's face or None, and whether it stands out."""
    groups = ElementTree.fromstring(svg.render(view)).iter(SVG + "g")
    fans = [g for g in groups if g.get("transform", "").startswith("translate(12.0 ")]
    return [
        [(card.findtext(SVG + "title"), "-20.0" in card.get("transform")) for card in fan]
        for fan in fans
    ]


def test_the_viewer_sits_first_and_sees_their_own_hand_and_the_raised_card():
    game = table("2C 3C QS", "2D", "3D")
    game.offer(Offer(order="QS 2C 3C", raised="QS"))
    back, raised = (None, False), (None, True)
    own = [("2♣", False), ("3♣", False), ("Q♠", True)]
    assert cards_drawn(game.view("Ana")) == [own, [back], [back]]
    assert cards_drawn(game.view("Ben")) == [[("2♦", False)], [back], [raised, back, back]]
    assert cards_drawn(game.view()) == [[raised, back, back], [back], [back]]
    assert texts(game.view("Ana"))[:3] == ["Ana", "offers", "3 cards · 0 pairs · dealer · you"]
    assert "Ben to draw from Ana's 3 cards, with one raised" in " ".join(
        filter(None, texts(game.view()))
    )


def test_the_outcome_shows_the_odd_card():
    view = table("5C 5D", "QS").view("Ana")
    assert cards_drawn(view) == [[], [("Q♠", False)]]
    assert texts(view)[:6:3] == ["Ana", "Ben"]
    assert texts(view)[1:6:3] == ["wins", "loses"]
    assert texts(view, "title")[0] == "Classic: Ben is the Old Maid, holding Q♠"


@given(rounds())
def test_any_view_is_well_formed_and_shows_no_hidden_card(game):
    for view in views(game):
        fans = cards_drawn(view)
        assert sorted(map(len, fans)) == sorted(view.card_counts.values())
        faces = {face for fan in fans for face, _ in fan if face}
        assert faces <= set(map(str, known_to(game, view.player)))


def test_the_markup_names_no_other_card_anywhere():
    game = deal(NAMES, JIJINUKI, seed=1)
    named = re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", svg.render(game.view("Ana")))
    assert named == list(map(str, game.hand("Ana")))


def test_users_text_stays_text():
    evil = "</text><script>'\"&"
    variant = Variant(evil, TwinDeck([evil, "]]>", "\u0301"], odd="<b>"), holder_title="<i>")
    game = deal([evil, "&amp;"], variant, seed=1)
    for view in (*views(game), *views(finished(game))):
        tags = {node.tag for node in ElementTree.fromstring(svg.render(view)).iter()}
        assert tags <= {SVG + name for name in ("svg", "g", "rect", "path", "text", "title")}
        assert "&amp;" in texts(view)


def test_long_text_is_cut_and_kept_whole_as_a_tooltip():
    names = ["W" * 100, "山" * 100]
    view = deal(names, Variant("Big", TwinDeck(f"{n} " * 20 for n in range(255))), seed=1).view(
        names[0]
    )
    assert {"W" * 39 + "…", "山" * 7 + "…"} <= set(texts(view))
    assert set(names) <= set(texts(view, "title"))


def test_the_picture_is_a_string_that_notebooks_display():
    picture = svg.render(deal(2).view())
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture


def test_a_round_is_refused_as_it_knows_every_card():
    with pytest.raises(SetupError, match=r"try game\.view\(\)"):
        svg.render(deal(2))
