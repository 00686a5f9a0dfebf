"""Single cards, words that are written whole, and pictures."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import known_to, table, views
from oldmaid import BABANUKI, CLASSIC, Card, Offer, SetupError, TwinDeck, Variant, deal, svg
from oldmaid.svg._text import wrap
from strategies import rounds

SVG = "{http://www.w3.org/2000/svg}"
WORDS = [
    *("cat", "3 × 4", "图书馆管理", "a place where books are borrowed", "도둑잡기 놀이", "🐸"),
    *("Donaudampfschifffahrtsgesellschaft", "W" * 100, "山" * 100, "שלום עולם", "<b>&"),
]


def lines(node):
    return ["".join(text.itertext()) for text in node.iter(SVG + "text")]


def joined(node):
    return "".join(lines(node)).replace(" ", "")


def images(markup):
    return [node.get("href") for node in ElementTree.fromstring(markup).iter(SVG + "image")]


def hand(view):
    """The scale of the nearest seat's cards, and each one's group."""
    groups = ElementTree.fromstring(svg.render(view)).iter(SVG + "g")
    fan = next(g for g in groups if g.get("transform", "").startswith("translate(12.0 "))
    return float(re.search(r"scale\((.*)\)", fan.get("transform"))[1]), list(fan)


@given(st.sampled_from(WORDS) | st.text("aW 山é-×ß.", min_size=1, max_size=100).filter(str.strip))
def test_a_face_is_written_whole_and_upright_on_the_card(face):
    markup = svg.card(Card(face))
    root = ElementTree.fromstring(markup)
    assert joined(root) == face.replace(" ", "")
    assert "rotate" not in markup
    assert all(3 < float(text.get("y")) < 78 for text in root.iter(SVG + "text"))


@pytest.mark.parametrize(
    ("face", "expected"),
    [
        ("12 × 12", ["12 × 12"]),
        ("photosynthesis", ["photosynthesis"]),
        ("a place where books are borrowed", ["a place", "where", "books", "are", "borrowed"]),
        ("das Mädchen", ["das", "Mädchen"]),
        ("street, road", ["street,", "road"]),
        ("die Frage, -n", ["die", "Frage,", "-n"]),
        ("went - gone", ["went -", "gone"]),
        ("도둑잡기 놀이", ["도둑잡기", "놀이"]),
        ("Bahn\xadhof", ["Bahnhof"]),
    ],
)
def test_words_are_wrapped_or_shrunk_before_they_are_split(face, expected):
    assert lines(ElementTree.fromstring(svg.card(face))) == expected


@pytest.mark.parametrize("picture", [None, "picture.png"])
@pytest.mark.parametrize(
    "word",
    [
        *("Schreibtischlampe", "Donaudampfschifffahrtsgesellschaft", "достопримечательность"),
        *("pneumonoultramicroscopicsilicovolcanoconiosis", "12345678901234567890"),
        *("தொலைக்காட்சிப்பெட்டிகளிலிருந்து", "فأسقيناكموهفأسقيناكموه", "국립중앙박물관문화재단에서는"),
    ],
)
def test_a_word_is_drawn_whole(word, picture):
    assert word in lines(ElementTree.fromstring(svg.card(f"die {word}", picture=picture)))


@pytest.mark.parametrize(
    ("face", "expected"),
    [
        ("Schreib\xadtisch\xadlampe", ["Schreib-", "tisch-", "lampe"]),
        ("Schreibtisch-Lampe", ["Schreibtisch-", "Lampe"]),
        ("Ei\xader\xadkuchen\xadteig", ["Eier-", "kuchen-", "teig"]),
        ("Eis\xad", ["Eis"]),
        ("_" * 60, ["_" * 11] * 5 + ["_" * 5]),
        ("เกา" * 6, ["เกา" * 3] * 2),
        ("Schreibtischlampeเกา", ["Schreibtischlampe", "เกา"]),
    ],
)
def test_where_a_word_does_break(face, expected):
    assert lines(ElementTree.fromstring(svg.card(face))) == expected


@pytest.mark.parametrize(
    "unit",
    [
        *("é", "e\u0301", "கோ", "ட்", "क्षि", "ಸ್ತ್ರೀ", "ක්\u200dෂ", "ന്നു", "เกา", "ខ្មែ", "س", "한"),
        *("1️⃣", "🇩🇪", "👩\u200d👧", "a,", "(a)", "¿a?"),
    ],
)
def test_a_long_run_is_never_split_inside_a_letter_or_before_punctuation(unit):
    for count in range(100 // len(unit) - 5, 100 // len(unit)):
        written = lines(ElementTree.fromstring(svg.card(unit * count)))
        assert len(written) > 1
        assert all(re.fullmatch(f"({re.escape(unit)})+", line) for line in written)


def test_a_face_with_a_soft_hyphen_is_known_without_it():
    variant = Variant("Words", TwinDeck(["Bahn\xadhof"]))
    game = table(["bahnhof"], ["Bahnhof", "Old Maid"], variant=variant)
    assert game.hand("Ana") == (Card("Bahn\xadhof"),)
    for key in ("Bahnhof", "Bahn\xadhof"):
        assert images(svg.render(game.view("Ana"), pictures={key: "a.png"})) == ["a.png"]


# In ems, as Chromium draws them in DejaVu Sans Bold, Noto Sans Bold and Noto Color Emoji.
MEASURED = {
    "யானை": 3.97,
    "ஹௌஸா": 5.48,
    "കോഴി": 3.02,
    "ആസു": 3.17,
    "বিড়াল": 2.57,
    "किताब": 2.42,
    "సామియా": 3.66,
    "ಯೋಗ": 2.62,
    "කොකෝස්": 4.81,
    "ကြောင်": 3.08,
    "ឆ្កែធំ": 1.56,
    "ช้างน้ำ": 2.51,
    "Mädchen": 5.08,
    "ЖЮШЩ": 4.96,
    "1️⃣+2️⃣": 3.33,
    "🇩🇪🇫🇷🇯🇵": 3.74,
    "👍🏽👍🏽": 2.50,
    "❤️❤️❤️": 3.74,
    "图书馆": 3.00,
    "👩\u200d👧🐸": 2.50,
}


@pytest.mark.parametrize(("face", "ems"), MEASURED.items())
def test_a_face_fills_its_card_and_is_not_clipped(face, ems):
    [text] = ElementTree.fromstring(svg.card(face)).iter(SVG + "text")
    assert 24 < ems * float(text.get("font-size")) < 54


def test_a_caption_takes_two_lines_if_that_makes_it_larger():
    card = ElementTree.fromstring(svg.card("das Mädchen", picture="girl.png"))
    assert lines(card) == ["das", "Mädchen"]


def test_lines_of_stacked_letters_are_further_apart():
    def spacing(face):
        first, second = ElementTree.fromstring(svg.card(face)).iter(SVG + "text")
        return (float(second.get("y")) - float(first.get("y"))) / float(first.get("font-size"))

    assert spacing("ಸ್ತ್ರೀ ದ್ರಾಕ್ಷಿ") > 1.6 > 1.2 > spacing("cafe\u0301 cre\u0300me")


def is_underlined(card):
    return len(list(ElementTree.fromstring(svg.card(card)).iter(SVG + "rect"))) == 2


def test_what_reads_as_something_else_upside_down_is_underlined():
    faces = "6 9 66 99 16 91 608 809 18 81 60 6+1 1/9 b q d p n u M W ← → 6S 9H"
    assert [face for face in faces.split() if not is_underlined(face)] == []
    others = "8 69 10 100 7 26 0.6 a x + < sun 8S 10H QS"
    assert [face for face in others.split() if is_underlined(face)] == []


@pytest.mark.parametrize(
    "pieces",
    [
        ["two  ", "words"],
        ["mother-", "in-", "law"],
        ["and/", "or"],
        ["Hund ", "(-e) ", "-chen"],
        ["-5 ", "or ", "1/2"],
        ["10\xa0km ", "(far)"],
        ["Qui ? ", "Toi !"],
        ["图", "书", "馆"],
        ["oui … ", "¿sí?"],
        ["བོད་", "ཡིག"],
        ["Ana", "の", "番。", "次"],
        ["「ジョー", "カー」", "で", "しょ\uff1f"],
        ["ち", "ず\u3001", "か\u3099", "き"],
        ["👩\u200d👩\u200d👧", "👍🏽"],
    ],
)
def test_where_a_line_may_break(pieces):
    narrowest = wrap("".join(pieces), size=10, room=1, most=100)
    assert narrowest == [piece.strip() for piece in pieces]


def test_every_word_in_the_hand_can_be_read_and_no_card_covers_another():
    words = [word.replace("schiff", "\xadschiff").replace("ges", "\xadges") for word in WORDS]
    words = [word for word in words if len(word) < 50]
    game = table(words, words, ["Old Maid"], variant=Variant("Words", TwinDeck(words)))
    game.offer(Offer(raised="🐸"))
    scale, cards = hand(game.view("Ana"))
    written = {joined(card).replace("-", "") for card in cards}
    assert written == {re.sub("[ \xad]", "", word) for word in words}
    sizes = [float(text.get("font-size")) for card in cards for text in card.iter(SVG + "text")]
    assert min(sizes) * scale >= 11
    places = [re.findall(r"-?[\d.]+", card.get("transform"))[:2] for card in cards]
    places = [(float(x), float(y)) for x, y in places]
    for index, (x, y) in enumerate(places):
        assert all(abs(x - u) >= 56 or abs(y - v) >= 80 for u, v in places[:index])
        assert 0 <= x * scale <= 788 - 56 * scale


def test_a_long_hand_of_playing_cards_takes_more_rows():
    view = deal(2, BABANUKI.replace(manual_pairs=True), seed=1).view("Player 2")
    scale, cards = hand(view)
    rows = {card.get("transform").split()[1] for card in cards}
    assert (scale, len(cards), len(rows)) == (1, 27, 2)


def test_a_card_as_text_a_back_and_a_language():
    assert svg.card("q♠") == svg.card(Card.parse("QS")) != svg.card("QH")
    assert svg.card("cat") == svg.card(Card("cat"))
    back = ElementTree.fromstring(svg.card(None))
    assert (lines(back), back.get("aria-label")) == ([], "A card, face down")
    assert "".join(lines(ElementTree.fromstring(svg.card("JK", language="ja")))) == "ジョーカー"
    assert svg.card(None)._repr_svg_() == svg.card(None)


@pytest.mark.parametrize("card", ["cat", "QS", "a place where books are borrowed", None])
def test_a_picture_on_a_card_stays_an_address(card):
    address = 'pictures/a.png?x="/><script>&y=1'
    assert images(svg.card(card, picture=address)) == [address]


@pytest.mark.parametrize("gap", [" ", "\t", "\n", "\r", "\x01", "\x1f", "\x0c"])
@pytest.mark.parametrize("count", [1, 100, 10_000])
def test_nothing_carries_a_script_past_the_check_on_an_address(gap, count):
    addresses = [gap * count + "javascript:x"]
    if gap != " ":  # With a space inside, it is a file's name.
        addresses += [f"java{gap * count}script:x", f"vbscript{gap * count}:x"]
    for address in addresses:
        with pytest.raises(SetupError, match="must be a URL or a data URI"):
            svg.card("cat", picture=address)


@pytest.mark.parametrize("address", [" HTTPS://example.org/a.png", "da\nta:,", "a/b:c.png"])
def test_an_address_that_a_browser_can_read_is_allowed(address):
    assert len(images(svg.card("cat", picture=address))) == 1


def test_pictures_by_face_or_code_and_spare_ones_are_allowed():
    pictures = {"QS": "code.png", "2♣": "face.png", "2": "rank.png", "QC": "spare.png"}
    view = table("2C 3C QS", "2D 3D").view("Ana")
    assert images(svg.render(view, pictures=pictures)) == ["face.png", "code.png"]
    view = table("2C 3C QS", "2D 3D").view("Ben")
    assert images(svg.render(view, pictures=pictures)) == ["rank.png"]


@given(rounds())
def test_a_view_refers_only_to_the_pictures_of_cards_that_it_may_see(game):
    cards = dict(enumerate(dict.fromkeys(game.variant.deck.cards)))
    pictures = {card.code: f"picture-{number}.png" for number, card in cards.items()}
    for view in views(game)[:3]:
        found = re.findall(r"picture-(\d+)", svg.render(view, pictures=pictures))
        assert set(view.hand) <= {cards[int(n)] for n in found} <= known_to(game, view.player)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: svg.card(7), "the card must be a Card"),
        (lambda: svg.card("cat", picture=b"PNG"), "a picture .* must be a str"),
        (lambda: svg.card("cat", picture=""), "must be a URL or a data URI"),
        (lambda: svg.card(None, picture=" Java\nScript:x"), "must be a URL or a data URI"),
        (lambda: svg.card("cat", picture="a\x00.png"), "must be a URL or a data URI"),
        (lambda: svg.render(deal(2, CLASSIC).view(), pictures=["a.png"]), "must map faces"),
        (lambda: svg.render(deal(2).view(), pictures={12: "a.png"}), "a key of pictures"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(SetupError, match=cause):
        call()


def test_an_emoji_by_itself_is_drawn_as_a_picture():
    def size(face):
        return float(re.search('font-size="(.+?)"', svg.card(face))[1])

    assert size("🐢") == size("🇹🇷") > 1.5 * size("x")
    assert size("🐢🐢") <= size("x")
