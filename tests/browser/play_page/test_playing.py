"""From the form to a match."""

from playwright.sync_api import expect

from oldmaid.languages import LANGUAGES, Narrator
from playing import OVER, misfits, play_until, press
from visiting import link, play, saved_matches, table_in, visit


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


CUT_OFF = """() => [...document.querySelectorAll("#rules select, header select")].filter((menu) => {
  const width = menu.offsetWidth;
  menu.style.cssText = "width: auto; position: absolute";
  const needed = menu.offsetWidth;
  menu.style.cssText = "";
  return needed > width + 1;
}).map((menu) => menu.name)"""


def test_no_menu_cuts_off_a_name_on_a_phone(device, address):
    page = device().new_page()
    page.goto(address)
    page.get_by_text("More rules").click()
    for language in LANGUAGES:
        page.select_option("[name=language]", language)
        assert page.evaluate(CUT_OFF) == [], language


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
