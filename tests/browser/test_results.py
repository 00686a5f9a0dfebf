"""A result names its round, holds its scores, and stays within reach until it is read."""

import pytest
from playwright.sync_api import expect

import oldmaid
from oldmaid import CLASSIC, PAPAZ_KACTI, REVERSE
from oldmaid.house_rules import FirstOutWins
from playing import assert_fits, close_result, play_round, press, send, settled, stop_clock
from serving import BEN, GERMAN, lost_by, match_where


@pytest.mark.parametrize("rounds", [1, 2], ids=["play again", "next round"])
def test_a_result_stays_open_when_someone_else_deals(server, sit, rounds):
    server.resume(match_where(lost_by("Ana"), rounds=rounds))
    ana, ben = sit("Ana"), sit(BEN)
    scores = [f"{BEN}Lost: 0", "AnaLost: 1"]
    expect(ben.locator(".scores li")).to_contain_text(scores)
    expect(ben.locator("#result .awaited")).to_be_hidden()
    close_result(ana)
    expect(ben.locator("#result button")).to_have_text("Back to the game")
    expect(ben.locator("#result .round")).to_contain_text(f"Round 1 of {rounds}")
    expect(ben.locator(".scores li")).to_contain_text(scores)
    expect(ben.locator("#result .earlier")).to_have_count(1 if rounds == 1 else 0)
    if server.screen("Ana")["task"]:
        expect(ben.locator("#result .awaited")).to_be_hidden()
        press(ana, "#fan button")
    expect(ben.locator("#result .awaited")).to_be_visible()
    dealt = server.match.current.history
    close_result(ben)
    expect(ben.locator("#see-result")).to_be_hidden()
    assert server.match.current.history == dealt


def test_missed_results_outlast_a_restart_and_wait_behind_a_button(server, sit):
    server.resume(match_where(lost_by("Ana"), rounds=2), "--patience", 0)
    ana = sit("Ana")
    close_result(ana)
    press(ana, "#notices button")  # Ben deals, so he is the first to be late.
    play_round(ana)
    close_result(ana)
    server.restart("--language", "de", "--pause", 1000)
    ben = sit(BEN)
    for number in (2, 1):
        expect(ben.locator("#see-result")).to_have_text(f"Frühere Partie: Runde {number}")
        expect(ben.locator("#result")).to_be_hidden()
        ben.locator("#see-result").click()
        expect(ben.locator("#result .round")).to_have_text(f"Frühere Partie: Runde {number} von 2")
        close_result(ben)
    server.restart("--pause", 1000)
    assert [server.screen(name)["result"] for name in server.links] == [None, None]


def test_a_double_enter_does_not_dismiss_a_result(server, sit):
    match = match_where(lambda game: not game.is_over() and game.turn().size == 1, rounds=2)
    turn = match.current.turn()
    server.resume(match)
    page = sit(turn.drawer)
    page.clock.install()
    page.wait_for_selector("[data-task=draw]")
    settled(page)
    stop_clock(page)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#result button")).to_be_focused()
    page.clock.run_for(1000)
    page.keyboard.press("Enter")
    send(page, [])  # Its refusal shows that the server has dealt with all that came before.
    expect(page.locator("#problem")).to_contain_text("not a move")
    assert server.match.current.is_over()
    page.clock.run_for(1500)
    page.keyboard.press("Enter")
    expect(page.locator("#round")).to_have_text("Round 2 of 2")


def test_a_lost_match_is_not_headed_by_a_cheer(server, sit):
    for seed in range(100):
        match = oldmaid.Match(["Ana", "Ben"], rounds=3, seed=seed)
        while not match.is_over():
            oldmaid.play(match.next_round())
        if match.winners() == match.current.outcome().losers == ("Ben",):
            break
    server.resume(match, people=match.players)
    ana, ben = sit("Ana"), sit("Ben")
    expect(ana.locator("#verdict")).to_have_text("The match goes to Ben")
    expect(ana.locator("#result")).not_to_contain_text("win")
    expect(ben.locator("#verdict")).to_have_text("🏆 You win the match!")


@pytest.mark.parametrize("variant", [REVERSE, CLASSIC.replace(house_rules=[FirstOutWins()])])
def test_an_empty_hand_that_can_lose_is_not_called_safe(server, sit, variant):
    names = ("Ana", "Ben", "Cem")
    server.resume(match_where(lambda game: game.is_over(), names, variant), people=names)
    game = server.match.current
    page = sit(next(name for name in game.outcome().losers if not game.hand(name)))
    expect(page.locator("#verdict")).to_have_text("💔 You lose this round")
    expect(page.locator(".seat.own")).to_contain_text("no cards")


def test_being_out_of_the_match_is_told_apart_from_having_no_cards(server, sit):
    names = ("Ana", "Ben", "Cem")
    server.resume(match_where(lost_by("Ana"), names, PAPAZ_KACTI), people=names[:2])
    ana = sit("Ana")
    expect(ana.locator("#result")).to_contain_text("You are out of the match")
    expect(ana.locator(".seat.own .state")).to_have_text("out")
    expect(ana.locator(".seat:not(.own)")).to_contain_text(["safe", "safe"])
    expect(ana.get_by_text("Skip to the end")).to_have_count(0)  # Ben is still playing.
    send(ana, {"type": "skip", "part": "match"})
    close_result(ana)
    assert not server.match.is_over()


def test_a_lone_person_who_is_safe_can_skip_to_the_end_of_the_round(server, sit):
    match = match_where(lambda game: not game.hand("Ana") and not game.is_over(), ("Ana", "B", "C"))
    server.resume(match, "--pause", 1000, people=["Ana"])
    ana = sit("Ana")
    assert_fits(ana)
    ana.get_by_text("Skip to the end of the round").click()
    expect(ana.locator("#verdict")).to_have_text("🎉 You win this round")
    expect(ana.locator("#result button")).to_have_text(["Next round"])


def test_a_person_who_is_out_is_told_that_a_stand_in_is_waiting(server, sit):
    names = ("Ana", BEN, "Cem")
    server.resume(match_where(lost_by("Ana"), names, PAPAZ_KACTI), stand_ins=[BEN])
    ana = sit("Ana")
    expect(ana.locator("#notices")).to_have_text(f"Still waiting for {BEN}.")
    press(sit(BEN), "#notices button")
    expect(ana.locator("#notices")).to_contain_text("is back")


@pytest.mark.parametrize("place", ["#result", "#mine"])
def test_a_person_who_is_out_can_skip_to_the_end(server, sit, place):
    match = match_where(lost_by("Ana"), ("Ana", "Ben", "Cem", "Dee"), PAPAZ_KACTI)
    server.resume(match, "--pause", 1000, people=["Ana"])
    ana = sit("Ana")
    if place == "#mine":
        close_result(ana)
    ana.locator(place).get_by_text("Skip to the end").click()
    expect(ana.locator("#result .round")).to_have_text("Round 3")
    expect(ana.locator("#verdict")).to_have_text(f"The match goes to {server.match.winners()[0]}")
    losers = [game.outcome().holder for game in server.match.played]
    expect(ana.locator(".scores b")).to_have_text([*server.match.winners(), *reversed(losers)])


def test_a_result_says_how_many_pairs_were_missed(server, sit):
    variant = CLASSIC.replace(deck=oldmaid.TwinDeck(GERMAN[:6]), manual_pairs=True)
    for seed in range(100):
        match = oldmaid.Match(["Ana", "Ben"], variant, seed=seed)
        game = match.next_round()
        while not game.is_over():
            if laying := game.turn().laying:
                game.lay_pairs([] if laying[0] == "Ana" else None, by=laying[0])
            else:
                game.draw()
        if len(game.hand("Ana")) == 5:
            break
    server.resume(match, people=["Ana"])
    expect(sit("Ana").locator("#result")).to_contain_text("2 pairs were missed")
