"""The manual's page for playing and printing, as `nox -s site` has built it."""

import base64
import json
import re
import threading
import zlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from helpers import ROOT
from oldmaid import Table, records
from oldmaid.languages import LANGUAGES, Narrator
from playing import OVER, PHONE, misfits, play_until, press

BUILD = ROOT / "docs" / "_build"
PAGE = BUILD / "html" / "play"
SPREADSHEET = """\
No.\tGerman\tEnglish
1\tder Hund\tdog
2\tdas Mädchen\tgirl
3\t<img src=x onerror=alert(1)>\t</svg><b>bold</b>
4\tdie Tür\tdoor
5\tdie Straße\tstreet
"""
FACES = [cell for row in SPREADSHEET.splitlines()[1:] for cell in row.split("\t")[1:]]
SAVES = "Object.keys(localStorage).map((key) => JSON.parse(localStorage[key]))"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def address():
    """The page's, in a sub-folder of what `python -m http.server` would serve."""
    assert PAGE.exists(), "build the site first, with nox -s site"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=BUILD)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/html/play/"
        server.shutdown()


@pytest.fixture
def device(browser, address):
    """Make a phone with its own storage. It may have no error, and may ask no other host."""
    contexts, errors, requests = [], [], []

    def device(**options):
        context = browser.new_context(viewport=PHONE, reduced_motion="reduce", **options)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("request", lambda request: requests.append(request.url))
        contexts.append(context)
        return context

    yield device
    for context in contexts:
        context.close()
    assert errors == []
    site = address.removesuffix("play/")
    assert [url for url in requests if not url.startswith((site, "file:", "blob:"))] == []


def visit(context, link):
    page = context.new_page()
    page.goto(link)
    page.wait_for_selector("#form")
    page.wait_for_selector("#loading", state="hidden")
    return page


def prompt(key, language="en"):
    path = ROOT / "examples" / "support" / "prompts" / "play" / f"{language}.json"
    return json.loads(path.read_text(encoding="utf-8"))[key]


def fragment(text):
    return "#1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def link(**settings):
    return fragment(json.dumps({"language": "en", "bots": "1"} | settings))


def table_in(page):
    frame = page.wait_for_selector("iframe").content_frame()
    frame.wait_for_selector("#back")
    return frame


def play(page, name):
    page.fill("#name", name)
    page.click("#play")
    return table_in(page)


def leave(page):
    table_in(page).click("#back")
    page.wait_for_selector("#form")


def saved_matches(page):
    """The oldest first."""
    saves = sorted(page.evaluate(SAVES), key=lambda save: save["time"])
    return [records.loads(json.loads(save["table"])["record"], Table).match for save in saves]


def test_the_page_is_small_and_the_index_points_to_it(device, address):
    assert sum(path.stat().st_size for path in PAGE.rglob("*") if path.is_file()) < 16_000_000
    page = device().new_page()
    page.goto(address.removesuffix("play/"))
    page.get_by_role("link", name="Play a match").click()
    expect(page.locator("#play")).to_have_text("Play")


def test_the_form_shows_while_python_loads_and_a_failure_is_told(device, address):
    context, held = device(locale="de-AT"), []
    context.route("**/*.wasm", lambda route: held.append(route))
    page = context.new_page()
    page.goto(address)
    expect(page.locator("#play")).to_have_text("Spielen")
    page.wait_for_selector("progress[value]")
    assert 0 < page.locator("progress").evaluate("bar => bar.value") < 1
    page.fill("#name", "Ana")
    held[0].fulfill(status=404)
    expect(page.locator("#problem")).to_have_text(prompt("not_loaded", "de"))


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


def test_a_teacher_prints_a_pasted_list_and_a_class_opens_its_link(device, address):
    teacher = visit(device(permissions=["clipboard-read", "clipboard-write"]), address)
    teacher.fill("#name", "Mrs Smith")
    teacher.fill("[name=list]", SPREADSHEET)
    expect(teacher.locator("#verdict")).to_contain_text(prompt("list_third_column.form"))
    teacher.select_option("[name=first_column]", label="2: German")
    teacher.select_option("[name=second_column]", label="3: English")
    teacher.check("[name=headings]")
    expect(teacher.locator("#pairs bdi")).to_have_text(FACES)

    teacher.evaluate("window.print = () => document.body.classList.add('printed'); null")
    teacher.click("#print")
    teacher.wait_for_selector(".printed")
    assert len(re.findall(rb"/Type /Page\b", teacher.pdf())) == 2
    teacher.emulate_media(media="print")
    assert [node.get_attribute("id") for node in teacher.locator("body > :visible").all()] == [
        "sheet"
    ]
    titles = teacher.locator("#sheet figure > svg > title").all_text_contents()
    assert sorted(titles) == sorted([*FACES, "Old Maid"])
    teacher.emulate_media(media="screen")

    teacher.check("[name=manual_pairs]")
    teacher.click("#copy")
    expect(teacher.locator("#answer")).to_have_text(prompt("copied"))
    copied = teacher.evaluate("navigator.clipboard.readText()")

    seeds = set()
    for name, end in [("Ana", ""), ("Ben", ").")]:
        child = visit(device(locale="fr"), copied + end)
        expect(child.locator("#name")).to_have_value("")
        expect(child.locator("#summary")).to_have_text("Word list · Pairs: 5")
        expect(child.locator("[name=list]")).to_be_hidden()
        expect(play(child, name).locator(".seat.own b")).to_have_text(name)
        [match] = saved_matches(child)
        assert {card.rank for card in match.variant.deck.cards} == {*FACES, "Old Maid"}
        assert match.variant.manual_pairs
        seeds.add(match.seed)
    assert len(seeds) == 2
    assert min(seeds) > 2**64


def test_following_the_advice_on_a_list_gives_its_pairs(device, address):
    page = visit(device(), address)
    pairs, verdict = page.locator("#pairs bdi"), page.locator("#verdict")

    page.fill("[name=list]", "Lesson 1\n\nder Hund;dog\ndie Tür;door")
    expect(verdict).to_contain_text('put 3 in "From row"')
    page.click("#more-reading summary")
    page.get_by_label("From row").fill("three")
    expect(verdict).to_have_text('"From row" takes a whole number from 1 up.')
    page.get_by_label("From row").fill("3")
    expect(pairs).to_have_text(["der Hund", "dog", "die Tür", "door"])
    page.get_by_label("From row").fill("")

    page.fill("[name=list]", "\n\nder Hund: dog\ndie Tür: door")
    page.locator(".reading:has(bdi + bdi)").click()
    expect(pairs).to_have_text(["der Hund", "dog", "die Tür", "door"])
    page.check("[name=headings]")
    expect(pairs).to_have_text(["die Tür", "door"])

    page.fill("[name=separator]", "")
    page.fill("[name=list]", "German;English\ndas Auto;car\nder Wagen;ca\u200br")
    expect(page.locator(".warning")).to_contain_text("look the same")


def test_refusals_are_in_the_language_of_the_form(device, address):
    page = visit(device(), address)
    page.select_option("[name=bots]", "7")
    refusals = []
    for language in LANGUAGES:
        page.select_option("[name=language]", language)
        for too_few_or_stuck in ("a;b", "a;b\na;c\nd;c"):
            page.fill("[name=list]", too_few_or_stuck)
            page.click("#copy")
            refusals.append(page.inner_text("#answer.refusal"))
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], language
    assert len(set(refusals)) == len(refusals)


def test_a_link_that_cannot_be_trusted_is_refused(device, address):
    page = visit(device(), address)
    whole = link(list=SPREADSHEET)
    cases = {
        "link_damaged": [
            *(whole[:length] for length in (2, 3, 4, 40, -2, -1)),
            whole[:30] + whole[31:],
            fragment("[" * 40_000 + "]" * 40_000),
            fragment("null"),
            link(list=["a", "b"]),
            link(bots="99"),
            link(face_up="yes"),
            link(seed="1"),
        ],
        "link_too_long": [link(list="a" * 50_000_000), whole + "A" * 200_000],
    }
    for problem, fragments in cases.items():
        for each in fragments:
            page.goto(address + link())
            expect(page.locator("#problem")).to_be_empty()
            page.goto(address + each)
            expect(page.locator("#problem")).to_have_text(prompt(problem))
            expect(page.locator("[name=list]")).to_have_value("")

    page.click("#words > summary")
    page.fill("[name=list]", "a" * 100_000)
    expect(page.locator("#answer")).to_have_text(prompt("too_long_for_link"))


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


def test_a_damaged_save_is_told_and_kept(device, address):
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


def test_opening_the_page_as_a_file_is_explained(device):
    page = device().new_page()
    page.goto((PAGE / "index.html").as_uri())
    expect(page.locator("#problem")).to_have_text(prompt("opened_as_file"))
