"""The link that a teacher gives to a class."""

import json
import random
import re

from playwright.sync_api import expect

from helpers import ROOT
from visiting import (
    FACES,
    SPREADSHEET,
    fragment,
    link,
    play,
    print_cards,
    prompt,
    saved_matches,
    settings_in,
    visit,
)


def test_a_teacher_prints_a_pasted_list_and_a_class_opens_its_link(device, address):
    teacher = visit(device(permissions=["clipboard-read", "clipboard-write"]), address)
    teacher.fill("#name", "Mrs Smith")
    teacher.fill("[name=list]", SPREADSHEET)
    expect(teacher.locator("#verdict")).to_contain_text(prompt("list_third_column.form"))
    teacher.select_option("[name=first_column]", label="2: German")
    teacher.select_option("[name=second_column]", label="3: English")
    teacher.check("[name=heading_row]")
    expect(teacher.locator("#pairs bdi")).to_have_text(FACES)

    print_cards(teacher)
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
    assert copied == teacher.url
    assert settings_in(copied) == {
        "language": "en",
        "bots": "3",
        "manual_pairs": True,
        "list": "".join(row.partition("\t")[2] + "\n" for row in SPREADSHEET.splitlines()[1:]),
        "separator": "tab",
    }
    teacher.reload()  # The teacher still has the whole list.
    expect(teacher.locator("[name=list]")).to_have_value(SPREADSHEET)
    expect(teacher.locator("#pairs bdi")).to_have_text(FACES)

    seeds = set()
    for name, end in [("Ana", ""), ("Ben", ").")]:
        child = visit(device(locale="fr"), copied + end)
        expect(child.locator("#name")).to_have_value("")
        expect(child.locator("#summary")).to_have_text("Word list · Pairs: 5")
        expect(child.locator("[name=list]")).to_be_hidden()
        expect(child.locator("#first-pair")).to_be_hidden()
        expect(play(child, name).locator(".seat.own b")).to_have_text(name)
        [match] = saved_matches(child)
        assert {card.rank for card in match.variant.deck.cards} == {*FACES, "Old Maid"}
        assert match.variant.manual_pairs
        seeds.add(match.seed)
    assert len(seeds) == 2
    assert min(seeds) > 2**64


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
            page.goto(address + link(list="a;b"))
            expect(page.locator("[name=list]")).to_have_value("a;b")
            expect(page.locator("#problem")).to_be_empty()
            page.goto(address + each)
            expect(page.locator("#problem")).to_have_text(prompt(problem))
            expect(page.locator("[name=list]")).to_have_value("")


def test_a_long_link_is_called_long_and_a_longer_list_survives_a_reload(device, address):
    page = visit(device(permissions=["clipboard-write"]), address)
    chance = random.Random(1)

    def copy_list(rows, letters):
        faces = ["".join(chance.choices("𠀀𠀁𠀂𠀃𠀄", k=letters)) for _ in range(2 * rows)]
        text = "\n".join(map("\t".join, zip(faces[::2], faces[1::2], strict=True)))
        page.fill("[name=list]", text)
        page.click("#copy")
        return text

    copy_list(10, 20)
    expect(page.locator("#answer")).to_have_text(prompt("copied"))
    copy_list(100, 20)
    page.wait_for_selector("#answer.warning")
    length = len(page.input_value("#link"))
    expect(page.locator("#answer")).to_contain_text(prompt("long_link").format(count=length))

    text = copy_list(130, 100)
    expect(page.locator("#answer")).to_have_text(prompt("too_long_for_link"))
    assert page.url == address
    page.reload()
    expect(page.locator("[name=list]")).to_have_value(text)


def test_a_link_keeps_faces_that_look_like_markup(device, address):
    sheet = '1,#tags: x,"""to be"""\n2,**a**,"b, c"\n3,1. d,e - f'
    page = visit(device(), address + link(list=sheet, first_column="2", second_column="3"))
    page.click("#copy")
    page.wait_for_selector("#link")
    copied = page.input_value("#link")
    page.goto(address + link())
    expect(page.locator("#pairs bdi")).to_have_count(0)
    page.goto(copied)
    faces = ["#tags: x", '"to be"', "**a**", "b, c", "1. d", "e - f"]
    expect(page.locator("#pairs bdi")).to_have_text(faces)


ROUND_TRIPS = """async () => {
  const start = document.querySelector("[src$='start.js']").src;
  const { pack, unpack } = await import(new URL("link.js", start));
  const trips = [];
  for (let rounds = 0; rounds < 1000; rounds += 1) {
    const fragment = await pack({ list: String(rounds ** 5), rounds });
    trips.push([fragment, (await unpack(fragment)).rounds]);
  }
  return trips;
}"""
# As WebKit does, this refuses to write once the click's own task has waited for another.
STRICT_CLIPBOARD = """if (window.Clipboard) Clipboard.prototype.write = async ([item]) => {
  if (!["click", "submit"].includes(window.event?.type)) throw new DOMException("");
  window.copied = await (await item.getType("text/plain")).text();
}"""


def test_a_link_is_copied_at_once_and_ends_in_what_mail_keeps(device, address):
    context = device()
    context.add_init_script(STRICT_CLIPBOARD)
    page = visit(context, address)
    page.click("#copy")
    expect(page.locator("#answer")).to_have_text(prompt("copied"))
    assert page.evaluate("window.copied") == page.url

    fragments, rounds = zip(*page.evaluate(ROUND_TRIPS), strict=True)
    assert rounds == tuple(range(1000))
    assert all(each[-1].isalnum() for each in fragments)
    assert any(each.endswith(("-.0", "_.0")) for each in fragments)


def test_links_from_2_0_open_with_their_cards_or_offer_them(device, address):
    path = ROOT / "tests" / "browser" / "linked_by_2_0_page.json"
    page = visit(device(), address)
    pairs, asked = page.locator("#pairs bdi"), []
    for name, kept in json.loads(path.read_text(encoding="utf-8")).items():
        page.goto(address + kept["fragment"])
        expect(page.locator("[name=list]")).to_have_value(settings_in(kept["fragment"])["list"])
        page.wait_for_selector("#pairs bdi, .reading", state="attached")
        faces = [face.strip("*") for face in kept["faces"]]  # Markup now comes off.
        if page.locator(".reading").count():
            asked.append(name)
            expect(page.locator(".reading").first).to_be_in_viewport()
            assert page.url == address + kept["fragment"]
            named = re.compile("|".join(re.escape(f'"{face}"') for face in faces))
            page.locator(".reading", has_text=named).last.click()
        expect(pairs).to_have_text(faces)
    misread = ["commas and colons", "dashes and commas", "thousands", "a title and colons"]
    assert asked == ["twins of two words", *misread, "brackets"]
