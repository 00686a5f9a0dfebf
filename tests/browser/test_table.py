"""The browser table, played on a phone's screen in a real Chromium: `nox -s browser`."""

import re

import pytest
from playwright.sync_api import expect

from oldmaid import BABANUKI, VARIANTS
from oldmaid.languages import LANGUAGES, Narrator
from playing import assert_fits, at_turn, close_result, play_round, press, send, settled, stop_clock
from serving import BEN, match_where


def test_a_whole_match(server, sit):
    server.start("--variant", "papaz kacti", "--seats", 3)
    pages = {name: sit(name) for name in server.links}
    play_round(*pages.values())
    outcome = server.match.current.outcome()
    for name, page in pages.items():
        verdict = "💔 You lose this round" if name in outcome.losers else "🎉 You win this round"
        expect(page.locator("#verdict")).to_have_text(verdict)
    close_result(*pages.values())
    play_round(*pages.values())
    winners = server.match.winners()
    for name, page in pages.items():
        expect(page.locator("#verdict")).to_contain_text("🏆" if name in winners else "goes to")


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ([], ["no partner: 👵", "raise one to tempt them"]),
        (["--variant", "le pouilleux"], ["Do not be left with the last", "same colour"]),
        (["--language", "de_DE.UTF-8"], ["Paar", "👵"]),
    ],
)
def test_a_first_visit_explains_the_game(server, sit, options, rules):
    server.start(*options)
    page = sit("Ana", read_rules=False)
    expect(page.locator("#rules ul")).to_be_in_viewport()
    expect(page.locator("#rules li")).to_contain_text(rules)
    page.locator("#rules button").click()
    page.reload()
    expect(page.locator("#table")).to_be_visible()
    expect(page.locator("#rules ul")).to_be_hidden()
    page.locator("#see-rules").dblclick()
    expect(page.locator("#rules ul")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#rules ul")).to_be_hidden()
    expect(page.locator("header #variant")).to_have_text(server.match.variant.name)


@pytest.mark.parametrize(
    ("language", "names"),
    [("en", ["Player", "Robo", "Beep"]), ("ja", ["プレイヤー", "ロボ", "ピコ"])],
)
def test_default_names_follow_the_language(server, language, names):
    server.start("--language", language, "--seats", 3, people=())
    assert list(server.match.players) == names


def test_a_restart_keeps_the_latest_language(server):
    server.start("--language", "de_DE.UTF-8")
    for options, language in (([], "de"), (["--language", "en"], "en"), ([], "en")):
        server.restart(*options)
        assert server.screen("Ana")["language"] == language


def test_the_joker_and_the_variants_name_follow_the_language(server, sit):
    match = match_where(lambda game: BABANUKI.card("Joker") in game.hand("Ana"), variant=BABANUKI)
    server.resume(match, "--language", "ja")
    page = sit("Ana")
    expect(page.locator("#mine .card.odd svg > title")).to_have_text("ジョーカー")
    expect(page.locator("#variant")).to_have_text("ババ抜き")
    assert "Joker" not in page.locator("main").inner_text()
    assert_fits(page)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_languages_longest_variant_name_is_shown_whole(server, sit, language):
    say = Narrator(language)
    longest = max(VARIANTS, key=lambda variant: len(say(variant)))
    server.start("--language", language, "--variant", longest.name, "--face-up", "--seed", 1)
    page = sit("Ana")
    expect(page.locator("#variant")).to_have_text(say(longest))
    assert_fits(page)


def test_long_names_are_told_apart(server, sit):
    server.start(people=("Christopher", "Christina"))
    page = sit("Christina")
    expect(page.locator(".seat.own")).to_contain_text(re.compile("Christina.*you"))
    assert page.locator(".seat b").evaluate_all(
        "all => all.every(b => b.scrollWidth <= b.clientWidth)"
    )


def test_a_drawn_card_is_seen_by_both_players_until_their_hands_change_again(server, sit):
    server.start("--seats", 2)
    ana, ben = sit("Ana"), sit(BEN)
    expect(ben.locator("section button")).to_have_count(0)
    bait = server.match.current.hand("Ana")[1]
    ana.locator("#mine button.card").nth(1).tap()
    expect(ana.locator("#mine .raised svg > title")).to_have_text(bait.code)
    ben.locator("#fan button.raised").tap()
    press(ben, "[data-task=offer] #fan button")
    at_turn(4, ana, ben)
    expect(ana.locator("#own-move p")).to_contain_text(f"{BEN} draws the raised {bait} from you")
    expect(ana.locator("#own-move .card.taken svg > title")).to_have_text(bait.code)
    expect(ben.locator("#own-move .pair .card svg > title")).to_have_text([bait.code] * 2)


def test_the_dealt_pairs_go_down_once_the_rules_are_closed(server, sit):
    server.start("--seats", 2)
    page = sit("Ana", read_rules=False)
    page.emulate_media(reduced_motion="no-preference")
    [laid] = [e for e in server.match.current.view("Ana").history if getattr(e, "pairs", None)]
    moving = "document.querySelector('#own-move').getAnimations({subtree: true}).length"
    assert page.evaluate(moving) == 0
    assert page.evaluate(f"document.querySelector('#rules button').click(), {moving}") == laid.count
    codes = [card.code for pair in laid.pairs for card in pair]
    expect(page.locator("#own-move .pair .card svg > title")).to_have_text(codes)
    expect(page.locator("#own-move p")).to_have_text(f"You lay down {laid.count} pairs")


def test_nobody_with_one_card_is_asked_to_raise_it(server, sit):
    match = match_where(lambda game: not game.is_over() and game.turn().size == 1)
    turn = match.current.turn()
    server.resume(match, "--pause", 1000, "--patience", 0)
    screen = server.screen(turn.offerer)
    assert (screen["task"], screen["late"]) == (None, [])
    server.restart()
    expect(sit(turn.drawer).locator("#fan button.card")).to_have_count(1)
    assert server.moves[-1].raised is None


def test_a_round_can_be_finished_with_one_key(server, sit):
    match = match_where(lambda game: [len(game.hand(name)) for name in game.players] == [3, 2])
    server.resume(match, people=["Ana"])
    page = sit("Ana")
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    while not page.locator("#result button").count():
        expect(page.locator("main button:focus")).to_have_count(1)
        if pressed := page.query_selector("#table button:focus"):
            settled(page)
            page.keyboard.press("Enter")
            pressed.wait_for_element_state("hidden")
    expect(page.locator("#result button")).to_be_focused()
    assert {move.raised_at for move in server.moves if move.offerer == "Ana"} == {None}


def test_a_double_enter_makes_one_move(server, sit):
    server.start("--seats", 2)
    ana, ben = sit("Ana"), sit(BEN)
    ben.clock.install()
    press(ana, "#fan button")
    at_turn(2, ben)
    settled(ben)
    stop_clock(ben)
    ben.keyboard.press("ArrowRight")
    ben.keyboard.press("Enter")
    at_turn(3, ben)
    ben.clock.run_for(300)
    expect(ben.get_by_text("Don't raise")).to_be_focused()
    ben.keyboard.press("Enter")
    send(ben, [])  # Its refusal shows that the server has dealt with all that came before.
    expect(ben.locator("#problem")).to_contain_text("not a move")
    assert len(server.moves) == 2
    ben.clock.run_for(300)
    ben.keyboard.press("Enter")
    at_turn(4, ben)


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


def test_everyone_is_told_when_a_bot_takes_a_seat_and_a_restart_remembers_it(server, sit):
    server.start("--seats", 2, "--patience", 0.5)
    ben = sit(BEN)
    expect(ben.locator("#notices")).to_contain_text("Still waiting for Ana")
    ben.get_by_text("Let a bot play for Ana").click()
    at_turn(2, ben)
    expect(ben.locator("#notices p").first).to_have_text("🤖 A bot is playing for Ana.")
    server.kill()
    expect(ben.locator("#problem")).not_to_be_empty()
    server.restart()
    expect(ben.locator("#problem")).to_be_empty()
    press(ben, "#fan button.card")
    press(ben, "[data-task=offer] #fan button")
    at_turn(6, ben)  # The bot has drawn and offered.
    ana = sit("Ana")
    expect(ana.locator("#notices")).to_contain_text("A bot is playing for you")
    ana.get_by_text("I'm back").click()
    expect(ana.locator("#notices")).to_have_text("👋 Welcome back! You are playing again.")
    expect(ben.locator("#notices")).to_have_text("👋 Ana is back, and the bot has stopped playing.")
    server.restart()
    assert server.screen(BEN)["bots"] == []


def test_bots_wait_while_the_only_person_reads_the_rules(server, sit):
    server.start("--seats", 8, "--seed", 27, "--pause", 0.5, people=["Ana"])
    page = sit("Ana", read_rules=False)
    send(page, [])  # Its refusal shows that the server has dealt with all that came before.
    expect(page.locator("#problem")).to_contain_text("not a move")
    before = len(server.moves)
    page.wait_for_timeout(1500)
    assert len(server.moves) == before
    press(page, "#rules button")
    expect(page.locator("#news")).to_contain_text("draws")
