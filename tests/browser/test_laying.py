"""With --manual-pairs, a child taps two cards to lay them."""

import re
import time

import pytest
from playwright.sync_api import expect

from oldmaid import PairsLaid
from playing import OVER, assert_fits, play_until, press, settled, stop_clock, tap
from serving import BEN


def places(view, pair):
    first = view.hand.index(pair[0])
    return first, next(n for n, card in enumerate(view.hand) if card == pair[1] and n != first)


def laid(server, name):
    history = server.match.current.history
    return [e.pairs for e in history if isinstance(e, PairsLaid) and e.player == name]


def test_two_people_gather_at_once_and_can_take_a_pair_back(server, sit):
    server.start("--manual-pairs", "--seats", 2)
    ana, ben = sit("Ana"), sit(BEN)
    view = server.match.current.view("Ana")
    first, second, *_ = view.true_pairs()
    tap(ana, places(view, first)[0], places(view, second)[0])  # A slip.
    tap(ana, places(view, first)[0])
    expect(ana.locator(".paired")).to_have_count(0)
    ana.wait_for_timeout(500)  # Or the next tap would count as half of a double one.
    tap(ana, *places(view, first))
    ana.locator("#mine .card").nth(places(view, second)[0]).dblclick()
    ben.get_by_text("I have no pairs").tap()
    expect(ben.locator("#prompt")).to_have_text("Waiting for Ana to lay down pairs")
    expect(ana.locator(".seat.active")).to_have_count(1)
    tap(ana, places(view, second)[1])
    ana.get_by_text("Lay them down (2)").tap()
    expect(ana.locator("#own-move p")).to_have_text("You lay down 2 pairs")
    assert (laid(server, "Ana"), laid(server, BEN)) == ([(first, second)], [()])


def test_a_double_tap_on_got_it_picks_up_no_card(server, sit):
    server.start("--manual-pairs", "--seats", 2, "--variant", "classic")
    page = sit("Ana", read_rules=False)
    page.clock.install()
    stop_clock(page)
    got_it = page.locator("#rules button").bounding_box()
    page.touchscreen.tap(got_it["x"] + 20, got_it["y"] + 10)
    card = page.locator("#mine .card").last.bounding_box()  # Any card may lie under the finger.
    for wait, raised in ((300, 0), (300, 1)):
        page.clock.run_for(wait)
        page.touchscreen.tap(card["x"] + 20, card["y"] + 20)
        expect(page.locator("#mine .raised")).to_have_count(raised)


def test_pairs_can_be_laid_by_keyboard_with_each_enter_doubled(server, sit):
    server.start("--manual-pairs", "--seats", 2, people=["Ana"])
    page = sit("Ana")
    expect(page.locator("#news")).to_contain_text("Robo lays down")
    press(page, "#see-rules")
    settled(page)
    page.clock.install()
    stop_clock(page)
    view = server.match.current.view("Ana")
    pair = view.true_pairs()[0]
    place = places(view, pair)[0]  # Twins are side by side.
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(page.locator("#mine .card").first).to_be_focused()
    page.clock.run_for(600)
    for key in ["ArrowRight"] * place + ["Enter", "Enter", "ArrowRight", "Enter", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".paired svg > title")).to_have_text([card.code for card in pair])
    expect(page.locator("#mine .raised")).to_have_count(0)
    for _ in range(place + 2):
        page.keyboard.press("ArrowLeft")
    expect(page.get_by_text("Lay them down (1)")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#own-move p")).to_have_text("You lay down 1 pair")
    assert laid(server, "Ana") == [(pair,)]


def test_a_bot_that_stands_in_lays_the_true_pairs_and_the_result_shows_a_false_one(server, sit):
    server.start("--manual-pairs", "--seats", 2, "--patience", 0)
    game = server.match.current
    hand, his_pairs = game.hand("Ana"), game.view(BEN).true_pairs()
    ana = sit("Ana")
    expect(ana.locator("#notices")).to_contain_text("Are you still there?")
    tap(ana, 0, len(hand) - 1)
    press(ana, "#fan .go")
    ana.get_by_text(f"Let a bot play for {BEN}").tap()
    ana.wait_for_selector("#table:not([data-task=''])")
    assert laid(server, BEN) == [his_pairs]
    play_until(OVER, ana)
    expect(ana.locator("#verdict")).to_have_text("💔 You lose this round")
    expect(ana.locator(".false-pairs b")).to_have_text(re.compile("Ana: these do not match"))
    expect(ana.locator(".false-pairs .card svg > title")).to_have_text(
        [min(hand).code, max(hand).code]
    )
    assert_fits(ana)


@pytest.mark.parametrize(("language", "seats"), [("fr", 2), ("de", 8)])
def test_laying_fits_the_screen(server, sit, language, seats):
    options = ["--variant", "pouilleux", "--language", language, "--seats", seats]
    server.start("--manual-pairs", *options, "--patience", 0)
    page, size = sit(BEN), len(server.match.current.hand(BEN))
    expect(page.locator("#notices p")).to_have_text([re.compile("⏰")])
    assert_fits(page)
    before = page.locator("#mine .spread").bounding_box()
    assert page.locator("#mine .card").first.bounding_box()["width"] >= 40
    for _ in range(size - size % 2):
        press(page, "#mine button:not(.raised, .paired)")
    expect(page.locator(".number")).to_have_text([str(n // 2 + 1) for n in range(size // 2 * 2)])
    assert page.locator("#mine .spread").bounding_box() == before
    assert_fits(page)


def test_a_reload_keeps_the_pairs_that_were_gathered(server, sit):
    server.start("--manual-pairs", "--seats", 2)
    page, view = sit("Ana"), server.match.current.view("Ana")
    first, second, *_ = view.true_pairs()
    tap(page, *places(view, first), places(view, second)[0])
    page.reload()
    expect(page.locator("#mine .raised")).to_have_count(1)
    tap(page, places(view, second)[1])
    page.get_by_text("Lay them down (2)").tap()
    expect(page.locator("#own-move p")).to_have_text("You lay down 2 pairs")
    assert laid(server, "Ana") == [(first, second)]


def test_a_warning_goes_at_a_tap_and_a_tap_on_a_card_sends_a_bot_away(server, sit):
    server.start("--manual-pairs", "--seats", 2, "--patience", 3, "--pause", 1000)
    ana = sit("Ana")
    expect(ana.locator("#notices")).to_contain_text("Are you still there?")
    tap_and_see_it_go = """() => new Promise((done, fail) => {
      const notices = document.querySelector("#notices");
      const check = () => notices.textContent.includes("still there") || done();
      setTimeout(fail, 20000);
      new MutationObserver(check).observe(notices, { childList: true });
      document.querySelector("#mine .card").click();
    })"""
    ana.evaluate(tap_and_see_it_go)
    ben = sit(BEN)
    press(ben, "#fan .go")
    press(ben, "#notices button")
    expect(ana.locator("#notices")).to_contain_text("A bot is playing for you")
    tap(ana, 3)
    expect(ana.locator("#notices")).to_contain_text("Welcome back")
    expect(ana.locator(".paired")).to_have_count(2)


def test_a_double_tap_is_known_by_the_times_of_the_taps(server, sit):
    """On a busy phone, a tap may be handled long after it was made, or together with the next."""
    server.start("--manual-pairs", "--seats", 2)
    page = sit("Ana")
    mouse = page.context.new_cdp_session(page)

    def once_settled():
        settled(page)
        page.wait_for_timeout(100)  # The two clocks may differ a little.
        return time.time()

    def click(selector, made_at):
        box = page.locator(selector).first.bounding_box()
        place = {"x": box["x"] + 15, "y": box["y"] + 15, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "timestamp": made_at, **place}
            mouse.send("Input.dispatchMouseEvent", event)

    start = once_settled()
    click("#mine .card", made_at=start)
    page.wait_for_timeout(1500)
    click("#mine .card", made_at=start + 0.2)
    expect(page.locator("#mine .raised")).to_have_count(1)
    click("#mine .card", made_at=start + 0.6)
    expect(page.locator("#mine .raised")).to_have_count(0)
    click("#mine .card", made_at=start + 1.2)
    expect(page.locator("#mine .raised")).to_have_count(1)

    press(page, "#see-rules")
    start = once_settled()
    click("#rules button", made_at=start)
    settled(page)
    click("#mine .card:not(.raised)", made_at=start + 0.2)
    expect(page.locator("#mine .paired")).to_have_count(0)
    click("#mine .card:not(.raised)", made_at=once_settled())
    expect(page.locator("#mine .paired")).to_have_count(2)
