"""A word list in the form."""

from playwright.sync_api import expect
from visiting import visit

from oldmaid.languages import LANGUAGES
from playing import PHONE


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
