"""From the form to a match."""

from playwright.sync_api import expect
from visiting import link, play, saved_matches, table_in, visit

from oldmaid.languages import Narrator
from playing import OVER, misfits, play_until, press


def test_a_round_is_played_and_a_reload_resumes(device, address):
    page = visit(device(), address + link(list="a;b\nc;d\ne;f", rounds="2"))
    table = play(page, "<i>Ana</i>")
    press(table, "#rules button")
    play_until(OVER, table)
    [match] = saved_matches(page)
    outcome = Narrator(you="<i>Ana</i>")(match.current.outcome())
    expect(table.locator("#result")).to_contain_text(outcome)

    page.reload()
    table = table_in(page)
    expect(table.locator("#result")).to_contain_text(outcome)
    expect(table.locator(".seat.own b")).to_have_text("<i>Ana</i>")
    press(table, "#result button")
    expect(table.locator("#round")).to_have_text("Round 2 of 2")


def test_every_option_reaches_the_match(device, address):
    page = visit(device(), address)
    page.select_option("[name=variant]", "Papaz kaçtı")
    page.select_option("[name=bots]", "7")
    page.get_by_text("More rules").click()
    page.select_option("[name=direction]", "left")
    for box in page.locator("#rules [type=checkbox]").all():
        box.check()
    for rounds in ("three", "3"):
        page.fill("[name=rounds]", rounds)
        page.click("#play")
        expect(page.locator("#answer.refusal")).to_contain_text("rounds")
    page.fill("[name=rounds]", "")

    table = play(page, "Ana")
    [match] = saved_matches(page)
    variant = match.variant
    assert (variant.name, variant.direction.value, len(match.players)) == ("Papaz kaçtı", "left", 8)
    assert (variant.manual_pairs, variant.face_up, variant.choose_offerer) == (True, True, True)
    assert len(variant.house_rules) == 4
    press(table, "#rules button")
    assert misfits(table) == []
