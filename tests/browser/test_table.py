"""The browser table, played on a phone's screen in a real Chromium: `nox -s browser`."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from oldmaid import VARIANTS, Dealt, Draw
from serving import BEN


def at_turn(turn, *pages):
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-turn", str(turn))


def send(page, message):
    page.evaluate("text => socket.send(text)", json.dumps(message))


def play_round(*pages):
    """Click the first card on offer until every page shows the result."""
    deadline = time.monotonic() + 120
    while not all(page.evaluate("document.body.dataset.turn === 'over'") for page in pages):
        assert time.monotonic() < deadline
        for page in pages:
            page.evaluate("document.querySelector('#fan button, #mine button')?.click()")
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def next_round(*pages):
    for page in pages:
        before = page.locator("#result button").element_handle()
        before.click()
        before.wait_for_element_state("hidden")


def known_cards(game, name, view):
    known = set()
    for event in game.history[: len(view["history"])]:
        if isinstance(event, Dealt) and event.player == name:
            known |= set(event.cards)
        elif isinstance(event, Draw) and name in (event.drawer, event.offerer):
            known.add(event.card)
    return known


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_a_whole_match_in_which_no_seat_is_sent_a_hidden_card(server, sit, variant):
    server.start("--variant", variant, "--seats", 3, *["--rounds", 2] * (not variant.elimination))
    pages = {name: sit(name) for name in server.links}
    play_round(*pages.values())
    outcome = server.match.current.outcome()
    for name, page in pages.items():
        verdict = "💔 You lose this round" if name in outcome.losers else "🎉 You win this round"
        expect(page.locator("#result h2")).to_have_text(verdict)
        assert ("🎉" in page.locator("main").inner_text()) == (name in outcome.winners)
    next_round(*pages.values())
    play_round(*pages.values())
    match = server.match
    assert match.is_over()
    for name, page in pages.items():
        expect(page.locator("#result")).to_contain_text("the match")
        frames = [json.loads(frame) for frame in page.frames_seen]
        screens = [frame for frame in frames if "view" in frame]
        assert len(screens) > 20
        for screen in screens:
            game = match.played[screen["scoreboard"]["round"] - 1]
            # The deck and the rules name cards, but not where they are. A result is public.
            del screen["view"]["variant"]["deck"], screen["rules"], screen["result"]
            known = known_cards(game, name, screen["view"])
            if screen["view"]["outcome"]:
                ending = game.outcome()
                known |= {*ending.odd_cards[ending.holder], ending.secret_card} - {None}
            text = json.dumps(screen, ensure_ascii=False)
            named = re.findall(r"\b(?:10|[2-9AJQK])(?:[CDHS]\b|[♣♦♥♠])|Joker", text)
            assert set(map(variant.card, named)) == known
            assert str(game.seed) not in text
            assert not any(link.rsplit("/")[-1] in text for link in server.links.values())


@pytest.mark.parametrize(
    ("options", "rule", "tip"),
    [
        ([], "raise one to tempt them", "no partner: 👵"),
        (["--variant", "le pouilleux"], "Do not be left with the last", "same colour"),
        (["--variant", "Jijinuki"], "Do not be left with the last", "One card is hidden"),
        (["--language", "de_DE.UTF-8"], "Paar", "👵"),
    ],
)
def test_a_first_visit_explains_the_game(server, sit, options, rule, tip):
    server.start(*options)
    page = sit("Ana", read_rules=False)
    expect(page.locator("#rules ul")).to_be_in_viewport()
    expect(page.locator("#rules ul")).to_contain_text(rule)
    page.locator("#rules button").click()
    page.reload()
    expect(page.locator("#tip")).to_contain_text(tip)
    expect(page.locator("#rules ul")).to_be_hidden()


def test_the_loser_of_papaz_kacti_is_told_and_the_survivors_are_safe(server, sit):
    names = ("Ana", "Ben", "Cem")
    server.start("--variant", "Papaz kacti", "--seats", 3, people=names)
    pages = {name: sit(name) for name in names}
    play_round(*pages.values())
    page = pages[server.match.current.outcome().holder]
    expect(page.locator("#result")).to_contain_text("You are out of the match")
    expect(page.locator(".seat.own")).to_contain_text("out of the match")
    expect(page.locator(".seat:not(.own)")).to_contain_text(["safe", "safe"])


@pytest.mark.parametrize("rounds", [1, 2], ids=["play again", "next round"])
def test_a_result_stays_until_its_reader_moves_on(server, sit, rounds):
    server.start("--seats", 2, "--rounds", rounds)
    ana, ben = sit("Ana"), sit(BEN)
    play_round(ana, ben)
    result = ben.locator("#result").inner_text()
    next_round(ana)
    ben.reload()
    expect(ben.locator("#stage")).to_be_visible()
    assert ben.locator("#result").inner_text() == result
    dealt = server.match.current.history
    next_round(ben)
    assert server.match.current.history == dealt


def test_long_names_are_told_apart(server, sit):
    server.start(people=("Christopher", "Christina"))
    page = sit("Christina")
    expect(page.locator(".seat.own")).to_contain_text("Christinayou")
    assert page.locator(".seat b").evaluate_all(
        "all => all.every(b => b.scrollWidth <= b.clientWidth)"
    )


def test_a_card_that_pairs_is_seen_going_down_with_its_partner(server, sit):
    server.start("--seats", 2)
    ana, ben = sit("Ana"), sit(BEN)
    expect(ben.locator("section button")).to_have_count(0)
    bait = server.match.current.hand("Ana")[1]
    ana.locator("#mine button.card").nth(1).click()
    expect(ana.locator("#mine .raised")).to_have_text(bait.code)
    ben.locator("#fan button.raised").click()
    expect(ana.locator("#news li").first).to_contain_text(f"{BEN} draws the raised {bait} from you")
    expect(ben.locator("#drawn .pair .card")).to_have_text([bait.code] * 2)
    expect(ben.locator("#drawn")).to_be_in_viewport()


def test_a_round_can_be_played_with_one_key(server, sit):
    server.start("--seats", 3, people=["Ana"])
    page = sit("Ana")
    for key in ("ArrowRight", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    while not page.locator("#result button").count():
        expect(page.locator("section button:focus")).to_have_count(1)
        if pressed := page.query_selector("#fan button:focus, #mine button:focus"):
            page.keyboard.press("Enter")
            pressed.wait_for_element_state("hidden")
    expect(page.locator("#result button")).to_be_focused()
    assert server.moves[0].raised is None


def test_double_clicks_and_bad_messages_change_nothing(server, sit):
    server.start("--seats", 2)
    ana, ben = sit("Ana"), sit(BEN)
    ana.get_by_text("Don't raise").dblclick()
    at_turn(2, ben)
    send(ana, {"type": "draw", "position": 0, "at": 2})
    expect(ana.locator("#problem")).to_have_text(f"it is {BEN}'s turn to draw, not yours")
    for _ in range(2):
        send(ben, {"type": "draw", "position": 0, "at": 2})
    at_turn(3, ana, ben)
    send(ana, {"type": "let_bot_play", "for": BEN})
    send(ana, {"type": "dismiss", "result": []})
    for page, junk in ((ana, {"type": "snap"}), (ben, [])):
        send(page, junk)
        expect(page.locator("#problem")).to_contain_text("that is not a move")
    assert len(server.moves) == 2


def test_a_bot_can_take_an_absent_persons_seat_and_give_it_back(server, sit):
    server.start("--seats", 2, "--patience", 0.5)
    ben = sit(BEN)
    expect(ben.locator("#waiting")).to_contain_text("Still waiting for Ana")
    ben.mouse.wheel(0, 2000)
    expect(ben.locator("#waiting")).to_be_in_viewport()
    ben.get_by_text("Let a bot play for Ana").click()
    at_turn(2, ben)
    ana = sit("Ana")
    ana.get_by_text("I'm back").click()
    expect(ana.locator(".seat.own .face")).not_to_have_text("🤖")
