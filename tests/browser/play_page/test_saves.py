"""Matches in the browser's storage."""

import json

import pytest
from playwright.sync_api import expect

from helpers import ROOT
from playing import OVER, play_until, press
from visiting import SAVES, leave, link, play, prompt, saved_matches, table_in, visit


def test_another_link_or_tab_never_drops_a_match(device, address):
    context = device()
    first = visit(context, address + link(variant="Classic", manual_pairs=True))
    play(first, "Ana")
    first.goto(address + link(variant="Babanuki"))  # The page is not loaded again.
    expect(first.locator("#matches b")).to_contain_text(["Ana · Classic"])
    play(first, "Ben")
    leave(first)
    first.locator("li", has_text="Ana").get_by_text("Carry on").click()
    left_behind = table_in(first)
    press(left_behind, "#rules button")

    second = visit(context, address + link(variant="Reverse"))
    expect(second.locator("#matches b")).to_contain_text(["Ana · Classic", "Ben · Babanuki"])
    second.locator("li", has_text="Ana").get_by_text("Carry on").click()
    table_in(second)
    press(left_behind, "#fan button")
    expect(first.locator("#problem")).to_have_text(prompt("other_tab"))
    assert "Ana" in saved_matches(first)[-1].current.turn().due

    first.once("dialog", lambda dialog: dialog.accept())
    first.locator("li", has_text="Ben").get_by_text("Discard").click()
    assert [match.players[0] for match in saved_matches(first)] == ["Ana"]


def test_an_older_tab_brings_back_no_match_that_has_ended(device, address):
    context = device()
    older = visit(context, address + link(list="a;b\nc;d", rounds="1", manual_pairs=True))
    newer = visit(context, address + link())

    def discard():
        newer.once("dialog", lambda dialog: dialog.accept())
        newer.click(".discard")

    def finish_and_start_another():
        newer.click(".carry-on")
        table = table_in(newer)
        press(table, "#rules button")
        play_until(OVER, table)
        leave(newer)
        play(newer, "Ben")

    for end, players in [(discard, []), (finish_and_start_another, ["Ben"])]:
        left_behind = play(older, "Ana")
        end()
        press(left_behind, "#rules button")
        press(left_behind, "#fan button")
        expect(older.locator("#problem")).to_have_text(prompt("save_ended"))
        assert [match.players[0] for match in saved_matches(older)] == players


def test_each_match_keeps_its_language_and_its_lesson(device, address):
    lesson = link(language="de", list="owl;Eule\nfox;Fuchs\nbee;Biene\ndog;Hund")
    page = visit(device(), address + lesson)
    expect(page).to_have_title("Schwarzer Peter · owl, fox, bee… (4)")
    play(page, "Ana")
    page.goto(address + link(list="red;rot\nblue;blau"))
    expect(page).to_have_title("Old Maid · red, blue (2)")
    play(page, "Ana")
    leave(page)
    titles = [
        "Ana · Word list · red, blue (2) · Round 1 of 2",
        "Ana · Wortliste · owl, fox, bee… (4) · Runde 1 von 2",
    ]
    expect(page.locator("#matches b")).to_have_text(titles)

    page.locator("li", has_text="owl").get_by_text("Carry on").click()
    table = table_in(page)
    expect(table.locator("#round")).to_have_text("Runde 1 von 2")
    expect(table.locator("#back")).to_have_attribute("title", prompt("back", "de"))


def test_a_link_and_a_save_from_2_0_still_open(device, address):
    kept = json.loads((ROOT / "tests" / "browser" / "saved_by_2_0_page.json").read_text())
    context = device()
    earlier = visit(context, address)
    earlier.evaluate("storage => void Object.assign(localStorage, storage)", kept["storage"])
    earlier.close()
    page = visit(context, address + kept["fragment"])
    faces = ["der Hund", "dog", "die Tür", "door", "das Auto", "car"]
    expect(page.locator("#pairs bdi")).to_have_text(faces)
    expect(page.locator("[name=manual_pairs]")).to_be_checked()
    [match] = saved_matches(page)
    page.get_by_text("Weiterspielen").click()
    expect(table_in(page).locator("#mine .card")).to_have_count(len(match.current.hand("Ana")))


def test_a_damaged_or_newer_save_is_told_and_kept(device, address):
    page = visit(device(), address)
    play(page, "Ana")
    leave(page)
    [save] = page.evaluate(SAVES)
    deep = "[" * 100_000
    tables = [
        save["table"][:-50],
        deep,
        json.dumps(json.loads(save["table"]) | {"record": deep}),
        json.dumps(json.loads(save["table"]) | {"people": []}),
        None,
    ]
    for text in ["{", "null", *(json.dumps(save | {"table": table}) for table in tables)]:
        page.evaluate("text => localStorage[localStorage.key(0)] = text", text)
        page.click(".carry-on")
        expect(page.locator("#problem")).to_have_text(prompt("save_damaged"))
        assert page.evaluate("Object.values(localStorage)") == [text]

    table = json.loads(save["table"])
    record = json.loads(table["record"])
    record["version"] += 1
    text = json.dumps(save | {"table": json.dumps(table | {"record": json.dumps(record)})})
    page.evaluate("text => localStorage[localStorage.key(0)] = text", text)
    page.click(".carry-on")
    expect(page.locator("#problem")).to_have_text(prompt("save_newer"))
    assert page.evaluate("Object.values(localStorage)") == [text]
    play(page, "Ben")


FULL = """for (let size = 2 ** 23; size >= 1; size /= 2) {
  try { localStorage.setItem(size, "x".repeat(size)); } catch {}
}"""
OFF = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.mark.parametrize("script", [FULL, OFF], ids=["full", "off"])
def test_play_goes_on_without_storage(device, address, script):
    context = device()
    context.add_init_script(script)
    page = visit(context, address + link(manual_pairs=True))
    table = play(page, "Ana")
    expect(page.locator("#unsaved")).to_have_text(prompt("not_stored"))
    press(table, "#rules button")
    press(table, "#fan button")
    table.wait_for_selector("#table:not([data-task=lay])")
    leave(page)
    page.click(".carry-on")
    table_in(page).wait_for_selector("#table:not([data-task=lay])")
