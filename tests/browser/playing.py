"""Playing in a page, without the waits that keep a person from pressing twice."""

import time

from playwright.sync_api import expect

PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1366, "height": 650}
SIDEWAYS = {"width": 640, "height": 360}
PRESS = """selector => {
  document.body.classList.remove("settling");
  delete document.body.dataset.settlesAt;
  document.querySelector(selector)?.click();
}"""
ANY_MOVE = "#table:not([inert]) #fan button"
OVER = "body[data-turn=over]"
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
MISFITS = """() => {
  document.getAnimations().forEach((animation) => animation.cancel());
  const parts = `.card, .seat, .seat b, .state, #prompt, #news, #own-move p, #mine h3,
    button, #notices p, .refusal, #variant, .sheet, #verdict`;
  const misfits = [...document.querySelectorAll(parts)].filter((node) => {
    if (!node.checkVisibility()) return false;
    const box = node.getBoundingClientRect();
    const part = node.parentNode.closest("#fan, #own-move, section, .seat, .sheet, body");
    const room = part.getBoundingClientRect();
    const slack = node.matches(".raised") ? 8 : 1;
    return box.left < room.left - 1 || box.right > room.right + 1
      || box.top < room.top - slack || box.bottom > Math.min(room.bottom, innerHeight) + 1
      || (node.matches("b") && node.scrollWidth > node.clientWidth + 1)
      || (node.matches("b") && node.scrollHeight > node.clientHeight + 3);
  });
  const page = document.documentElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) misfits.push(page);
  return misfits.map((node) => node.outerHTML.slice(0, 120));
}"""


def press(page, selector):
    page.wait_for_selector(selector)
    page.evaluate(PRESS, selector)


def tap(page, *places):
    for place in places:
        page.locator("#mine .card").nth(place).tap()


def at_turn(turn, *pages):
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-turn", str(turn))


def send(page, message):
    page.evaluate("async data => (await import('./page/connection.js')).send(data)", message)


def play_until(selector, page, *others):
    """Make the first move on offer in each page, until the first page has this element."""
    deadline = time.monotonic() + 60
    unless = f"([wanted, move]) => !!document.querySelector(wanted) || ({PRESS})(move)"
    while not page.evaluate(unless, [selector, ANY_MOVE]):
        assert time.monotonic() < deadline
        for other in others:
            other.evaluate(PRESS, ANY_MOVE)
        time.sleep(0.01)


def play_round(*pages):
    play_until(OVER, *pages)
    at_turn("over", *pages)


def close_result(*pages):
    for page in pages:
        sheet = page.locator("#result .sheet").element_handle()
        press(page, "#result button")
        sheet.wait_for_element_state("hidden")


def settled(page):
    page.wait_for_selector("body:not(.settling)")


def stop_clock(page):
    """So that a slow machine cannot stretch a double press. The page's clock must be installed."""
    page.evaluate("delete document.body.dataset.settlesAt")  # It may be by the real clock.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


def misfits(page):
    """What is off the screen, outside its part of the table, or cut short."""
    return page.evaluate(MISFITS)


def resize(page, size):
    page.set_viewport_size(size)
    page.evaluate(PAINTED)


def assert_fits(page):
    for size in (LAPTOP, PHONE):
        resize(page, size)
        found = misfits(page)
        assert found == [], (size, found)
