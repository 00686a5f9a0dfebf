"""The whole table is in sight at once, on a small phone and on a short laptop screen."""

import pytest
from playwright.sync_api import expect

from oldmaid import PAPAZ_KACTI, PASS_RIGHT, POUILLEUX, Match
from playing import (
    LAPTOP,
    PAINTED,
    PHONE,
    SIDEWAYS,
    assert_fits,
    close_result,
    play_until,
    press,
    resize,
)
from serving import lost_by, match_where

EIGHT = ("Ana", "Christopher", "Cem", "Dee", "Maximiliane", "Fay", "Gus", "Hal")


@pytest.mark.parametrize("language", ["en", "de", "fr", "ja", "tr"])
def test_eight_seats_fit(server, sit, language):
    match = match_where(lost_by("Dee"), EIGHT, PAPAZ_KACTI)
    server.resume(match, "--language", language, people=["Ana"])
    page = sit("Ana", read_rules=False)
    assert_fits(page)  # The rules, and the result under them.
    press(page, "#rules button")
    close_result(page)
    for task in ("draw", "offer"):
        play_until(f"[data-task={task}]", page)
        assert_fits(page)


def test_large_hands_fit_under_a_notice(server, sit):
    match = match_where(lambda game: len(game.hand("Ben")) > 17, ("Ana", "Ben"), POUILLEUX)
    server.resume(match, "--language", "fr", "--patience", 0, people=match.players)
    ana, ben = sit("Ana"), sit("Ben")
    for task in ("offer", "draw"):
        play_until(f"[data-task={task}]", ana, ben)
        expect(ben.locator("#notices button")).to_be_visible()
        for page in (ana, ben):
            assert_fits(page)
            for card in page.locator("button.card").all():
                assert card.bounding_box()["width"] >= 24  # WCAG 2.2's least size for a target.


def test_the_finger_points_only_at_cards_that_can_be_pressed(server, sit):
    server.start(people=["Ana"])
    page = sit("Ana")
    expect(page.locator("#mine h3:has(+ .spread button.card)")).to_contain_text("👇")
    assert page.locator("main").inner_text().count("👇") == 1
    play_until("[data-task=draw]", page)
    assert "👇" not in page.locator("main").inner_text()


@pytest.mark.parametrize("seats", [3, 8])
def test_left_and_right_are_as_the_rules_say(server, sit, seats):
    match = Match(EIGHT[:seats], PASS_RIGHT, seed=1)
    turn = match.next_round().turn()
    server.resume(match, people=match.players)
    page = sit(turn.drawer)
    expect(page.locator("#rules")).to_contain_text("take a card from the player on your left")
    place = match.players.index(turn.drawer)
    clockwise = [*match.players[place + 1 :], *match.players[:place]]
    assert clockwise[0] == turn.offerer
    for size in (LAPTOP, PHONE):
        assert_fits(page)
        page.set_viewport_size(size)
        own, left, *opposite, right = (
            page.locator(f".seat:has(b:text-is('{name}'))").bounding_box()
            for name in (turn.drawer, *clockwise)
        )
        assert left["x"] < own["x"] < right["x"]
        assert [box["x"] for box in opposite] == sorted(box["x"] for box in opposite)
        assert all(box["y"] < left["y"] <= own["y"] + 5 for box in opposite)


@pytest.mark.parametrize("seats", [2, 3])
def test_laid_pairs_never_cover_their_sentence(server, sit, seats):
    """A real screen is drawn again with each number of pairs in its last move."""
    server.start("--variant", "classic", "--seats", seats, "--pause", 1000, people=["Ana"])
    page, screen = sit("Ana"), server.screen("Ana")
    pair = screen["own_move"]["cards"][0]
    screens = [
        screen | {"own_move": screen["own_move"] | {"cards": [pair] * count}}
        for count in range(2, 14)
    ]
    draw = """async (screens) => {
      const { showPlay } = await import("./page/play.js");
      return screens.map((screen) => {
        showPlay(screen);
        const edge = (selector) => document.querySelector(selector).getBoundingClientRect();
        return edge("#own-move .pair:last-child").bottom - edge("#own-move p").top;
      });
    }"""
    for size in (PHONE, SIDEWAYS, LAPTOP):
        resize(page, size)
        overlaps = page.evaluate(draw, screens)
        assert max(overlaps) <= 0, (size, overlaps)


def test_an_arrow_shows_that_the_rules_go_on_below(server, sit):
    server.start("--manual-pairs", "--language", "de")
    page = sit("Ana", read_rules=False)
    rules = page.locator("#rules .body")
    has_arrow = "body => getComputedStyle(body, '::after').content.includes('▼')"
    resize(page, SIDEWAYS)
    expect(page.locator("#rules li").last).not_to_be_in_viewport()
    assert rules.evaluate(has_arrow)
    rules.evaluate("body => body.scrollTo(0, body.scrollHeight)")
    page.evaluate(PAINTED)
    assert not rules.evaluate(has_arrow)
    resize(page, LAPTOP | {"height": 1000})
    assert not rules.evaluate(has_arrow)
