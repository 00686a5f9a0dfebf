"""The link that a teacher gives to a class."""

import re

from playwright.sync_api import expect
from visiting import (
    FACES,
    SPREADSHEET,
    fragment,
    link,
    play,
    print_cards,
    prompt,
    saved_matches,
    visit,
)


def test_a_teacher_prints_a_pasted_list_and_a_class_opens_its_link(device, address):
    teacher = visit(device(permissions=["clipboard-read", "clipboard-write"]), address)
    teacher.fill("#name", "Mrs Smith")
    teacher.fill("[name=list]", SPREADSHEET)
    expect(teacher.locator("#verdict")).to_contain_text(prompt("list_third_column.form"))
    teacher.select_option("[name=first_column]", label="2: German")
    teacher.select_option("[name=second_column]", label="3: English")
    teacher.check("[name=headings]")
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
