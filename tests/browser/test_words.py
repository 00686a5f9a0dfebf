"""A teacher's word list at the table, with pairs face down or face up."""

import csv
import re

import pytest
from playwright.sync_api import expect

from oldmaid import CLASSIC, JIJINUKI, Draw, PairsLaid, TwinDeck
from playing import (
    ANY_MOVE,
    LAPTOP,
    OVER,
    PHONE,
    assert_fits,
    misfits,
    play_until,
    press,
    resize,
    tap,
)
from serving import BEN, GERMAN, deal_where, match_where

FACE = ".word > .text"
LESSON = CLASSIC.replace(deck=TwinDeck(GERMAN))


def test_a_list_is_played_face_up_and_a_wrong_pair_is_tried_again(server, sit, tmp_path):
    with (tmp_path / "words.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(GERMAN)
    deck = ["--deck", tmp_path / "words.csv", "--encoding", "utf-8"]
    server.start(*deck, "--manual-pairs", "--face-up", "--seats", 2, people=["Ana"])
    page = sit("Ana")
    expect(page.locator("#news")).to_contain_text("Robo lays down")
    game = server.match.current
    hand, right = game.hand("Ana"), game.view("Ana").true_pairs()[0]
    expect(page.locator(f"#mine {FACE}")).to_have_text([card.code for card in hand])
    wrong = [card for card in hand if card not in sum(game.view("Ana").true_pairs(), ())][:2]
    tap(page, *map(hand.index, [*right, *wrong]))
    page.get_by_text("Lay them down (2)").tap()
    expect(page.locator(".refusal")).to_contain_text("are not a pair; try again")
    expect(page.locator(".refusal")).to_contain_text(wrong[0].code)
    expect(page.locator(f".paired{FACE}")).to_have_text([card.code for card in sorted(right)])
    assert_fits(page)
    page.get_by_text("Lay them down (1)").tap()
    [robos] = [e.pairs for e in game.history if isinstance(e, PairsLaid)]
    pairs = [*robos, right]
    expect(page.locator("#see-pairs")).to_have_text(f"Pairs: {len(pairs)}")
    page.locator("#see-pairs").tap()
    expect(page.locator("#pairs h3")).to_have_text(["Robo", "Ana"])
    expect(page.locator(f"#pairs {FACE}")).to_have_text([c.code for pair in pairs for c in pair])
    page.keyboard.press("Escape")
    expect(page.locator("#pairs")).to_be_hidden()


def test_a_pair_that_a_draw_makes_is_shown_face_up(server):
    def ben_has_paired(game):
        return getattr(game.history[-1], "paired", False) and game.history[-1].drawer == "Ben"

    match = match_where(ben_has_paired, ("Ana", "Ben", "Cem"), LESSON.replace(face_up=True))
    draw = match.current.history[-1]
    server.resume(match, people=match.players)
    screen = server.screen("Cem")
    assert dict(screen["face_up"])["Ben"][-1] == [draw.card.code, draw.partner.code]
    laid = {code for _, pairs in screen["face_up"] for pair in pairs for code in pair}
    assert screen["faces"].keys() == laid | set(screen["view"]["hand"])


def test_no_answer_is_given_away_and_a_face_stays_text(server, sit):
    match = match_where(lambda game: True, variant=LESSON.replace(manual_pairs=True))
    assert LESSON.card("<b>treffen</b>") in match.current.hand(BEN)
    server.resume(match)
    page = sit(BEN, read_rules=False)
    expect(page.locator("#mine")).to_contain_text("<b>treffen</b>")
    expect(page.locator("#mine b")).to_have_count(0)
    words = " ".join(page.locator("header, #rules, #stage").all_text_contents())
    assert [question for question, _ in GERMAN if question in words] == []


def test_a_very_long_hand_of_words_scrolls_and_keeps_its_place(server, sit):
    deck = TwinDeck([(f"the long question {n}", f"its long answer {n}") for n in range(30)])
    variant = CLASSIC.replace(deck=deck, manual_pairs=True)
    server.resume(match_where(lambda game: True, variant=variant), people=["Ana"])
    page = sit("Ana")
    cards = page.locator("#mine .card")
    expect(cards.first).to_be_in_viewport(ratio=1)
    expect(cards.last).not_to_be_in_viewport()
    expect(page.locator("#mine .has-more")).to_have_count(1)
    cards.last.tap()
    expect(cards.last).to_have_class(re.compile("raised"))
    expect(cards.last).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#fan .go")).to_be_in_viewport(ratio=1)
    play_until("[data-task=draw]", page)
    assert page.locator("#fan .card").first.bounding_box()["width"] >= 24


MIXED = [
    ("die Sehenswürdigkeit", "tourist attraction"),
    ("das Herz", "heart"),
    ("die Schreibtischlampe", "desk lamp"),
    ("die Geschwindigkeitsbegrenzung", "speed limit"),
    ("достопримечательность", "landmark"),
    ("ありがとうございます", "thank you"),
    ("مستشفى", "hospital"),
    ("מה שלומך?", "How are you?"),
    ("안녕히 가세요", "goodbye"),
    ("die Schwiegermutter", "mother-in-law"),
    ("das Eichhörnchen", "🐿️ squirrel"),
    ("7 - 3", "4"),
    ("der Igel", "🦔"),
    ("sich entschuldigen", "to apologise"),
    ("die Straßenbahn", "tram"),
    ("das Ei", "egg"),
]
# For each tile: its text and size, the words that lie on two lines, and whether all is in sight.
TILES = r"""selector => [...document.querySelectorAll(`${selector} .word > .text`)].map((text) => {
  const range = new Range();
  const broken = [...text.textContent.matchAll(/[^\s\u00ad\u2066-\u2069-]+/g)].filter((word) => {
    range.setStart(text.firstChild, word.index + 1);
    range.setEnd(text.firstChild, word.index + word[0].length);
    return new Set([...range.getClientRects()].map((box) => Math.round(box.bottom))).size > 1;
  });
  range.selectNodeContents(text);
  const box = range.getBoundingClientRect();
  const isInside = (room) => box.left >= room.left - 1 && box.right <= room.right + 1
    && box.top >= room.top - 3 && box.bottom <= room.bottom + 3;
  const rooms = [text.parentNode, text.closest(".spread, .body"), document.body];
  return {
    text: text.textContent,
    size: parseFloat(getComputedStyle(text.parentNode).fontSize),
    broken: broken.map((word) => word[0]),
    whole: rooms.every((room) => isInside(room.getBoundingClientRect())),
  };
})"""


def assert_readable(page, selector, count):
    expect(page.locator(f"{selector} .word")).to_have_count(count)
    tiles = page.evaluate(TILES, selector)
    assert [tile for tile in tiles if tile["broken"] or not tile["whole"]] == []
    [size] = {tile["size"] for tile in tiles}
    assert size >= 12
    return size


def holding(rows, *faces):
    def wanted(game):
        return set(faces) <= {card.code for card in game.hand("Ana")}

    return deal_where(wanted, CLASSIC.replace(deck=TwinDeck(rows), manual_pairs=True))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_hand_of_sixteen_words_is_read_on_a_phone(server, sit, language):
    match = holding(MIXED, *(question for question, _ in MIXED[:5]))
    server.resume(match, "--language", language, "--seats", 2)
    page = sit("Ana")
    assert_readable(page, "#mine", 16)
    assert_fits(page)
    tap(page, 0, 1, 2)
    assert_readable(page, "#mine", 16)
    assert all(tile.bounding_box()["height"] >= 24 for tile in page.locator("#mine .card").all())


def test_sixteen_words_leave_room_for_the_fan_and_the_last_move(server, sit):
    def ben_draws_with_sixteen(game):
        if game.is_over() or game.turn().drawer != BEN or len(game.hand(BEN)) != 16:
            return False
        return isinstance(game.history[-1], Draw) and game.history[-1].paired

    variant = CLASSIC.replace(deck=TwinDeck(MIXED + GERMAN[:8] + [("das Ohr", "ear")]))
    server.resume(match_where(ben_draws_with_sixteen, variant=variant), people=[BEN])
    page = sit(BEN)
    page.wait_for_selector("[data-task=draw]")
    assert_readable(page, "#mine", 16)
    assert_readable(page, "#own-move", 1)
    assert page.locator("#fan .card").first.bounding_box()["width"] >= 24
    assert_fits(page)


def test_the_last_move_and_the_pairs_panel_are_read_on_a_phone(server, sit):
    def ana_lays_long_words(game):
        laid = {card.code for pair in game.view("Ana").history[-2].pairs or () for card in pair}
        return len(laid) == 10 and {MIXED[0][0], MIXED[3][0]} <= laid

    match = deal_where(ana_lays_long_words, CLASSIC.replace(deck=TwinDeck(MIXED), face_up=True))
    server.resume(match, people=["Ana"])
    page = sit("Ana")
    assert_readable(page, "#own-move", 10)
    assert_fits(page)
    sizes = set()
    while not (game := server.match.current).is_over():
        play_until(f"{OVER}, #table:not([data-task=''])", page)
        turn = page.get_attribute("body", "data-turn")
        if turn != "over":
            sizes.add(count := page.locator("#own-move .word").count())
            assert_readable(page, "#own-move", count)
            assert misfits(page) == []
            press(page, ANY_MOVE)
            expect(page.locator("body")).not_to_have_attribute("data-turn", turn)
    assert {1, 2} <= sizes
    assert_readable(page, "#result", len(game.outcome().odd_cards[game.outcome().holder]))
    page.locator("#see-pairs").tap()
    resize(page, PHONE | {"height": 1000})  # Or the longest lists would scroll.
    assert_readable(page, "#pairs", 2 * len(MIXED))


def test_a_few_words_are_large_and_follow_the_size_of_the_screen(server, sit):
    server.resume(holding(MIXED[:4], MIXED[3][0]))
    page = sit("Ana")
    on_a_phone = assert_readable(page, "#mine", 4)
    resize(page, LAPTOP)
    assert 14 <= on_a_phone < assert_readable(page, "#mine", 4)


def test_a_word_too_wide_for_the_screen_breaks_at_its_own_hyphens(server, sit):
    soft = "\xad".join(["Rindfleisch", "etikettierungs", "überwachungs", "aufgaben", "gesetz"])
    hard = "great-great-great-great-great-great-great-grandmother"
    server.resume(holding([(soft, "a law"), (hard, "an ancestor"), *MIXED[:2]], soft, hard))
    assert_readable(sit("Ana"), "#mine", 4)


def test_a_run_longer_than_any_word_stays_on_its_card(server, sit):
    runs = ["W" * 100, "あ" * 100]
    server.resume(holding([runs, *MIXED[:3]], *runs))
    tiles = sit("Ana").evaluate(TILES, "#mine")
    assert [tile["text"] for tile in tiles if tile["broken"] or not tile["whole"]] == runs
    assert all(tile["whole"] for tile in tiles)


def test_right_to_left_text_ends_on_the_left(server, sit):
    server.resume(holding(MIXED[4:8], "מה שלומך?", "How are you?"))
    page = sit("Ana")
    mark_is_left = """text => {
      const range = new Range();
      const place = text.textContent.indexOf("?");
      range.setStart(text.firstChild, place);
      range.setEnd(text.firstChild, place + 1);
      return range.getBoundingClientRect().left - text.getBoundingClientRect().left < 2;
    }"""
    assert page.locator(FACE, has_text="שלומך").evaluate(mark_is_left)
    assert not page.locator(FACE, has_text="How are").evaluate(mark_is_left)


def test_words_are_text_when_any_card_may_be_the_odd_one(server):
    variant = JIJINUKI.replace(deck=TwinDeck(GERMAN, odd=None))
    server.resume(match_where(lambda game: True, variant=variant))
    screen = server.screen("Ana")
    assert screen["faces"] == {code: {"text": code} for code in screen["view"]["hand"]}


def test_a_lists_odd_card_is_named_in_the_tables_language(server, tmp_path):
    (tmp_path / "words.csv").write_text("der Hund,dog\ndie Katze,cat\n")
    options = ["--variant", "black peter", "--language", "de", "--seats", 2, "--manual-pairs"]
    server.start("--deck", tmp_path / "words.csv", *options)
    faces = server.screen("Ana")["faces"] | server.screen(BEN)["faces"]
    assert faces["Black Peter"] == {"text": "Schwarzpeter"}
