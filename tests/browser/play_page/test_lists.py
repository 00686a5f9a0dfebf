"""A word list in the form."""

import re

from playwright.sync_api import expect

from oldmaid.languages import LANGUAGES
from playing import PHONE
from visiting import SPREADSHEET, link, print_cards, visit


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
    expect(pairs).to_have_text(["der Hund", "dog", "die Tür", "door"])
    page.check("[name=heading_row]")
    expect(pairs).to_have_text(["die Tür", "door"])

    page.fill("[name=list]", "German;English\ndas Auto;car\nder Wagen;ca\u200br")
    expect(page.locator(".warning")).to_contain_text("look the same")


def test_each_reading_is_a_button_and_twins_are_called_twins(device, address):
    page = visit(device(), address)
    pairs, buttons = page.locator("#pairs bdi"), page.locator(".reading")
    page.fill("[name=list]", "1. сова owl\n2. лиса fox")
    expect(buttons).to_have_count(3)
    buttons.get_by_text('"сова" and "owl"').click()
    expect(pairs).to_have_text(["сова", "owl", "лиса", "fox"])
    expect(page.locator(".twins")).to_be_hidden()
    buttons.get_by_text('twins: two cards with "сова owl"').click()
    expect(pairs).to_have_text(["сова owl", "сова owl", "лиса fox", "лиса fox"])
    expect(page.locator(".twins")).to_contain_text("These are twins")

    page.fill("[name=list]", "Unit 2 - Zoo\nowl = Eule\nfox = Fuchs")
    buttons.get_by_text("starting at row 2").click()
    expect(pairs).to_have_text(["owl", "Eule", "fox", "Fuchs"])
    page.locator(".reading[aria-pressed=false]").click()
    expect(pairs).to_have_text(["Unit 2", "Zoo", "owl", "Eule", "fox", "Fuchs"])


def test_columns_are_shown_and_none_is_chosen(device, address):
    page = visit(device(), address + link(list="3;4;12\n4;5;20\n5;6;30"))
    expect(page.locator("#verdict")).to_contain_text('(1) "3", (2) "4"')
    expect(page.locator("[name=second_column] option")).to_contain_text(["1: 3", "2: 4", "3: 12"])
    expect(page.locator("[name=second_column]")).to_have_value("")
    expect(page.locator("[name=second_column]")).to_be_in_viewport()


def test_a_title_and_headings_are_both_left_out(device, address):
    page = visit(device(), address)
    first_pair = page.locator("#first-pair bdi")
    page.fill("[name=list]", "\nLesson 1\n\nGerman;English\nder Hund;dog\ndie Tür;door")
    page.get_by_label("Row 2 is a title").check()
    expect(first_pair).to_have_text(["German", "English"])
    page.locator("h1").scroll_into_view_if_needed()
    expect(first_pair.last).to_be_in_viewport()
    page.get_by_label("Row 4 is column headings").check()
    expect(first_pair).to_have_text(["der Hund", "dog"])

    page.click("#more-reading summary")
    page.get_by_label("From row").fill("4")
    expect(first_pair).to_have_text(["German", "English"])
    page.get_by_label("Row 4 is column headings").check()
    expect(first_pair).to_have_text(["der Hund", "dog"])


def test_choices_outlast_an_edit_but_not_the_list(device, address):
    chosen = {"first_column": "3", "second_column": "2", "heading_row": True, "last_row": "3"}
    page = visit(device(), address + link(list=SPREADSHEET, separator="tab", **chosen))
    page.click("#words > summary")
    pairs = page.locator("#pairs bdi")
    page.fill("[name=list]", SPREADSHEET.replace("dog", "hound"))
    expect(pairs).to_have_text(["hound", "der Hund", "girl", "das Mädchen"])
    page.fill("[name=list]", SPREADSHEET.replace("dog", "hound").partition("\n")[2])
    expect(page.locator("[name=heading_row]")).not_to_be_checked()
    expect(pairs).to_have_count(6)

    page.check("[name=heading_row]")
    page.fill("[name=list]", "owl;Eule\nfox;Fuchs\nbee;Biene\nhare;Hase")
    expect(pairs).to_have_text(["owl", "Eule", "fox", "Fuchs", "bee", "Biene", "hare", "Hase"])


def test_a_word_that_would_print_small_is_named_first(device, address):
    word = "Donaudampfschifffahrtsgesellschaftskapitän"
    page = visit(device(), address + link(list=f"{word};captain\ndie Tür;door"))
    page.evaluate("window.print = () => { throw new Error('printed unasked'); }; null")
    page.click("#print")
    expect(page.locator("#answer.warning")).to_contain_text(re.compile(f'"{word}".*hyphen'))
    print_cards(page)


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
