"""Word lists, as spreadsheets save and copy them, Anki exports them and people type them."""

import ast
import csv
import io
import json
import pickle
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import ROOT
from oldmaid import SetupError, TwinDeck, Variant
from oldmaid.languages import LANGUAGES, Narrator

PAIRS = (("die Frage, -n", "question"), ("das Mädchen", "girl"), ("treffen", "to meet; to see"))


@pytest.mark.parametrize(
    "text",
    [
        'die Frage, -n;question\ndas Mädchen;girl\ntreffen;"to meet; to see"',
        '"die Frage, -n",question\r\ndas Mädchen,girl\r\ntreffen,to meet; to see\r\n',
        "die Frage, -n\tquestion\rdas Mädchen\tgirl\rtreffen\tto meet; to see\r",
        '\ufeff"die Frage, -n";"question"\n"das Ma\u0308dchen";"girl"\n"treffen";"to meet; to see"',
        'sep=,\n"die Frage, -n",question\ndas Mädchen,girl\ntreffen,to meet; to see',
        ';;;\n;die Frage, -n;;question\n\n;das Mädchen;;girl;\n;treffen;;"to meet; to see"\n;;;\n',
        ' "die Frage, -n" , question \n das\xa0 Mädchen\u200b , girl\ntreffen, "to meet;\nto see" ',
    ],
)
def test_each_way_of_saving_gives_the_same_deck(text):
    assert TwinDeck.from_text(text) == TwinDeck(PAIRS)


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("cat\ndog\n\nsea lion\n", ("cat", "dog", "sea lion")),
        ('cat;\n"a, b";\n', ("cat", "a, b")),
        ("1/2;0,5\n1/4;0,25", (("1/2", "0,5"), ("1/4", "0,25"))),
        ("gehen,to go; to walk", (("gehen", "to go; to walk"),)),
        ("der Hund; dog\ndie Frage, -n; question", (("der Hund", "dog"), PAIRS[0])),
        ('"Hallo" sagen\tto greet\n12"\tfoot', (('"Hallo" sagen', "to greet"), ('12"', "foot"))),
        ("Hotel,Hotel\n犬,dog", ("Hotel", ("犬", "dog"))),
    ],
)
def test_what_separates_the_cells(text, faces):
    assert TwinDeck.from_text(text).faces == faces


LESSON = "Lesson 3\nNo;German;English\n1;Hund;dog\n\n2;Katze;cat\n3;Igel;hedgehog\n"


def test_a_space_after_a_quotation_mark_inside_a_cell_is_kept():
    deck = TwinDeck.from_text('dire;"say ""oui"" ; agree" \nvoir;"see ""it""" ')
    assert deck.faces == (("dire", 'say "oui" ; agree'), ("voir", 'see "it"'))


def test_rows_and_columns_count_as_in_a_spreadsheet():
    deck = TwinDeck.from_text(LESSON, first_row=3, last_row=5, columns=(3, 2), odd="Kater")
    assert deck == TwinDeck([("dog", "Hund"), ("cat", "Katze")], odd="Kater")
    assert TwinDeck.from_text(LESSON, first_row=5, last_row=99, columns=[2]).faces == (
        "Katze",
        "Igel",
    )


ANIMALS = (("der Igel", "hedgehog"), ("die Eule", "owl"))
SUMS = (("7 - 3", "4"), ("9 - 4", "5"))


@pytest.mark.parametrize(
    "text",
    [
        "der Igel - hedgehog\ndie Eule - owl",
        "der Igel = hedgehog\r\ndie Eule = owl\r\n",
        "der Igel - hedgehog\ndie Eule = owl",
        "der Igel \u2013 hedgehog\n\ndie Eule \u2014 owl",
        "der Igel -- hedgehog\n  die Eule\xa0\u2011\xa0owl ",
        "der Igel - hedgehog,\ndie Eule - owl;",
        "1. der Igel \u2013 hedgehog\n2. die Eule - owl",
        " 9) der Igel = hedgehog\n10)die Eule = owl",
        "1- der Igel = hedgehog\n2.- die Eule = owl",
        "(1) der Igel - hedgehog\n(2) die Eule - owl",
        "1.\tder Igel - hedgehog\n2.\tdie Eule - owl",
        "1. der Igel; hedgehog\n2. die Eule; owl",
        "1. der Igel, hedgehog\n2. die Eule, owl",
        "- der Igel - hedgehog\n- die Eule - owl",
        "•\tder Igel - hedgehog\n•\tdie Eule - owl",
        "a) der Igel: hedgehog\nb) die Eule : owl",
        "1.\tder Igel -> hedgehog\n2.\tdie Eule -> owl",
        "① der Igel\uff1ahedgehog\n② die Eule\uff1aowl",
        "der Igel=hedgehog\ndie Eule = owl",
        "* **der Igel:** hedgehog\n* die *Eule*: `owl`",
        "sep=|\nder Igel|hedgehog\ndie Eule|owl",
        "| German | English |\n|:--|--:|\n| **der Igel** | hedgehog |\n| die Eule | owl |",
        "German | English\n--- | ---\nder Igel | hedgehog\ndie Eule | owl",
        "der Igel\t\thedgehog\ndie Eule\towl",
        # A typed list that was pasted into one column of a spreadsheet.
        "der Igel - hedgehog;;\n;;\ndie Eule - owl;;",
        '"der Igel - hedgehog"\n"die Eule - owl"',
        # Stray tabs.
        "der Igel,hedgehog\ndie\tEule,owl",
        "der Igel\t;hedgehog\ndie Eule;owl",
        "der Igel; hedgehog\t\ndie Eule; owl\t",
    ],
    ids=ascii,
)
def test_each_way_of_typing_gives_the_same_deck(text):
    assert TwinDeck.from_text(text).faces == ANIMALS


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ('"owl - Eule, Kauz"\ncar - Auto', [("owl", "Eule, Kauz"), ("car", "Auto")]),
        ("owl - Eule, Kauz,\ncar - Auto,", [("owl", "Eule, Kauz"), ("car", "Auto")]),
        ("die Frage, -n = question", [("die Frage, -n", "question")]),
        ('"Hallo" - "hello"', [('"Hallo"', '"hello"')]),
        ('"Hallo" sagen; to greet', [('"Hallo" sagen', "to greet")]),
        ("7 - 3 = 4\n9 - 4 = 5", SUMS),
        ("1. 7 - 3 = 4\n2. 9 - 4 = 5", SUMS),
        ("7 - 3;4\n9 - 4;5", SUMS),
        ("7 - 3; 4\n9 - 4; 5", SUMS),
        ("7 - 3, 4\n9 - 4, 5", SUMS),
        ("3 × 4 =\t12", [("3 × 4 =", "12")]),
        ("F - a = b\nE - e\nI - i", [("F", "a = b"), ("E", "e"), ("I", "i")]),
        ("0,5; 1/2\n0,25; 1/4", [("0,5", "1/2"), ("0,25", "1/4")]),
        ("1,000; one thousand", [("1,000", "one thousand")]),
        ("1,000, one thousand\n10, ten", [("1,000", "one thousand"), ("10", "ten")]),
        ("go, went, gone - gehen", [("go, went, gone", "gehen")]),
        ("go - went - gone = gehen", [("go - went - gone", "gehen")]),
        ("gehen (ging, gegangen), go", [("gehen (ging, gegangen)", "go")]),
        ("9:30: half past nine", [("9:30", "half past nine")]),
        ("2*3*4 = 24\nLehrer*in = a*", [("2*3*4", "24"), ("Lehrer*in", "a*")]),
        ("**a**;*b*", [("**a**", "*b*")]),
        # Numbers that are part of the faces.
        ("1. - first\n2. - second", [("1.", "first"), ("2.", "second")]),
        ("1. Fall - wer\n2. Fall - wessen", [("1. Fall", "wer"), ("2. Fall", "wessen")]),
        (
            "1. Mai - Arbeit\n3. Oktober - Einheit",
            [("1. Mai", "Arbeit"), ("3. Oktober", "Einheit")],
        ),
        ("1. Mai;May 1\n2. Juni;June 2", [("1. Mai", "May 1"), ("2. Juni", "June 2")]),
        ("1.5 = 3/2\n2.5 = 5/2", [("1.5", "3/2"), ("2.5", "5/2")]),
        ("- 5 + 3 = -2\n- 1 + 4 = 3", [("- 5 + 3", "-2"), ("- 1 + 4", "3")]),
        # Twins.
        ("3:15\n4:30", ["3:15", "4:30"]),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_separator_may_be_part_of_a_face(text, faces):
    assert TwinDeck.from_text(text).faces == tuple(faces)


@pytest.mark.parametrize("separator", [*'\t;,|:-*^]\\"é', "::", " / ", ".*", " means ", "  "])
def test_any_text_can_be_the_separator(separator):
    text = "\n".join(separator.join(pair) for pair in ANIMALS)
    assert TwinDeck.from_text(text, separator=separator).faces == ANIMALS


def test_a_separator_that_is_given_is_the_only_one():
    assert TwinDeck.from_text("1. a - b\n2. c, d", separator="\t").faces == ("1. a - b", "2. c, d")
    assert TwinDeck.from_text("sep=;\na;b,c", separator=",").faces == (("a;b", "c"),)
    assert TwinDeck.from_text("#separator:tab\na|b", separator="|").faces == (("a", "b"),)
    assert TwinDeck.from_text("a = b \u2013 c", separator=" - ").faces == (("a = b", "c"),)


@pytest.mark.parametrize(
    "text",
    [
        "#separator:tab\n#html:false\nder Igel\thedgehog\ndie Eule\towl\n",
        "#separator:tab\n#html:false\n#guid column:1\n#notetype column:2\n#deck column:3\n"
        '#tags column:7\n"#a;b"\tBasic\tZoo\tder Igel\thedgehog\t\t\n'
        "x,y\tBasic\tZoo\tdie Eule\towl\t\tbird",
        "#separator:Pipe\r\n# Animals\r\n#columns:Front|Back\r\nder Igel|hedgehog\r\ndie Eule|owl",
        '#separator:Space\n#deck:Zoo\n"der Igel" hedgehog\n"die Eule" owl',
        '#separator: \n"der Igel" hedgehog\n"die Eule" owl',
        "#separator:tab;\n#html:true;\nder <b>Igel</b>;hedgehog\ndie Eule;owl",
        "#separator:tab\n#deck column:1\nZoo,der Igel,hedgehog\nZoo,die Eule,owl",
        "#separator::\n#notetype:Basic\nder Igel:hedgehog\ndie Eule:owl",
        "#tags:zoo\n#deck column: 1\nZoo;der Igel;hedgehog\nZoo;die Eule[sound:a.mp3];owl",
        "#separator:tab\n#html:true\nder <b>Ig</b>el\thedgehog<br>\t[sound:f.mp3]\n"
        '"<div style=""color: red"">die</div><DIV>Eule</DIV>"\t&nbsp;&#111;wl<img src=o.png>',
        "#html:true\nder Igel\tder Igel<hr id=answer>hedgehog\n#a\tcomment\ndie Eule\towl",
        "#separator:tab\n#html:true\nder Igel<hr id=answer>hedgehog\ndie Eule<hr id=answer>owl",
        "#guid column:1\n#x\tder Igel\thedgehog\n# A\tlong\tcomment\ny\tdie Eule\towl",
        "#html:true\nder {{c1::Igel::Tier}}\thedgehog\n"
        "<ruby>die Eule<rt>oi</rt></ruby>\t{{c2::owl}}",
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_anki_exports(text):
    assert TwinDeck.from_text(text).faces == ANIMALS


def test_markup_is_removed_only_where_a_header_says_that_it_is_markup():
    rows = "2<sup>3</sup> &lt; 9\towl<br>night&nbsp;bird"
    assert TwinDeck.from_text("#html:true\n" + rows).faces == (("2^3 < 9", "owl night bird"),)
    for header in ("", "#html:false\n"):
        assert TwinDeck.from_text(header + rows).faces == (tuple(rows.split("\t")),)
    assert TwinDeck.from_text("#red: 1;rot\n#f00;2").faces == (("#red: 1", "rot"), ("#f00", "2"))


def test_a_power_keeps_its_meaning_and_a_quoted_line_is_no_comment():
    text = '#html:true\nx<sup>n</sup>\t2<sup>n+1</sup>\n1<sup>st</sup>\t"is\n#1"'
    assert TwinDeck.from_text(text).faces == (("x^n", "2^(n+1)"), ("1st", "is #1"))


def test_an_anki_export_with_one_field_gives_twins():
    assert TwinDeck.from_text("#separator:tab\na, b\nc - d").faces == ("a, b", "c - d")


def test_an_anki_header_counts_as_rows_and_its_columns_as_columns():
    text = "#separator:tab\n#deck column:1\nZoo\ta\tb\tnote\nZoo\tc\td\tmore"
    assert TwinDeck.from_text(text, first_row=4, columns=(2, 3)).faces == (("c", "d"),)


def refusal(text, **options):
    with pytest.raises(SetupError) as caught:
        TwinDeck.from_text(text, **options)
    return caught.value


STUCK = "groß,big\nrot,red\ngroß,tall\n\nhoch,tall"
REFUSALS = [
    ("a" * 2_000_001, {}, "list_too_long", {"limit": 2_000_000}),
    (" \n,,\n", {}, "list_empty", {}),
    ("#html:true", {}, "list_empty", {}),
    ("a,b", {"first_row": 2}, "list_nothing_chosen", {"count": 1}),
    ("a,b\n" * 800, {}, "list_too_many_rows", {"count": 800, "limit": 255}),
    ("a\n7 - 3,4", {"first_row": 2}, "list_ambiguous", {"row": 2}),
    ('a,b\n"c,d\ne,f', {}, "list_open_quote", {"row": 2}),
    (LESSON, {}, "list_title", {"row": 1, "cells": {"1": "Lesson 3"}, "first_row": 2}),
    ("Zoo\nName\nDate\na;b\nc;d", {}, "list_title", {"first_row": 4}),
    ("cat\ndog\na,b", {}, "list_split_face", {"row": 3, "cells": {"1": "a", "2": "b"}}),
    ("cat\nsea\tlion\ndog", {}, "list_split_face", {"row": 2}),
    (LESSON, {"first_row": 3}, "list_third_column", {"row": 3, "columns": [2, 3]}),
    ("a,b\nc,d,e", {}, "list_third_column", {"row": 2, "cells": {"1": "c", "2": "d", "3": "e"}}),
    ("a\tb\t\nc\t\tnote", {}, "list_third_column", {"row": 2}),
    ("a;b\n\nc;\nd;e", {}, "list_missing_face", {"row": 3, "cells": {"1": "c"}, "column": 2}),
    ("0,5;1/2\n0,25\n0,2;1/5", {}, "list_missing_face", {"row": 2, "cells": {"1": "0,25"}}),
    ("0,5; 1/2\n0,25\n0,2; 1/5", {}, "list_missing_face", {"row": 2}),
    ("7 - 3;4\n9 - 4", {}, "list_missing_face", {"row": 2}),
    ("7 - 3 = 4\n9 - 4\n8 - 1 = 7", {}, "list_missing_face", {"row": 2, "cells": {"1": "9 - 4"}}),
    ("a - b\nc -d\ne - f", {}, "list_missing_face", {"row": 2}),
    ("a;b\nc;d", {"columns": (2, 3)}, "list_missing_face", {"row": 1, "column": 3}),
    ("a,b\nc," + "d" * 101, {}, "list_long_face", {"row": 2, "column": 2, "limit": 100}),
    ("a;" + "b" * 200_000, {}, "list_long_face", {"row": 1, "column": 2}),
    ("#html:true\na\t&#" + "1" * 5000, {}, "list_long_face", {"row": 2}),
    ("a,b\nc\0,d", {}, "list_control_character", {"row": 2, "column": 1}),
    (STUCK, {}, "list_stuck", {"rows": [1, 3, 5], "faces": ["tall", "big", "groß", "hoch"]}),
    ("cat\ndog\ncat", {}, "list_repeated_face", {"rows": [1, 3], "faces": ["cat"]}),
    ("Bad,bath\nrot,red\nBad,Bad", {}, "list_repeated_face", {"rows": [1, 3]}),
    ("a,b\nalte Jungfer,Old Maid", {}, "list_odd_face", {"rows": [2], "faces": ["Old Maid"]}),
]


@pytest.mark.parametrize(
    ("text", "options", "code", "details"), REFUSALS, ids=lambda value: ascii(value)[:30]
)
def test_a_list_is_refused_by_its_cause(text, options, code, details):
    error = refusal(text, **options)
    assert error.code == code
    assert {key: error.details[key] for key in details} == details
    assert json.loads(json.dumps(error.to_dict())) == error.to_dict()
    assert not re.search(r"\w=", error.to_dict()["message"])  # Advice on Python is not for people.
    worded = [Narrator(language)(error) for language in LANGUAGES]
    assert (worded[0], len(set(worded))) == (error.to_dict()["message"], len(LANGUAGES))
    assert Narrator("de")(pickle.loads(pickle.dumps(error))) == Narrator("de")(error)
    if rows := details.get("rows") or details.get("row"):
        assert re.search(rf"rows? {min(rows) if 'rows' in details else rows}\b", str(error))


def test_the_manual_lists_each_code_with_its_details():
    page = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    documented = {
        code: set(re.findall(r"`(\w+)`", details))
        for codes, details in re.findall(r"^\| (`list_.*?) \| (.*?) ?\|", page, re.MULTILINE)
        for code in re.findall(r"`(\w+)`", codes)
    }
    errors = (refusal(text, **options) for text, options, _, _ in REFUSALS)
    assert documented == {error.code: set(error.details) for error in errors}


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("1;der Igel;hedgehog\n2;die Eule;owl", [2, 3]),
        ("3;4;12\n4;5;20\n5;6;30", None),
        ("1;7;7\n2;7;14\n3;7;21", None),
        ("3\t×\t4\t=\t12\n2\t×\t5\t=\t10", None),
        ("Zoo;der Igel;hedgehog;spiny\nZoo;die Eule;owl;wise", None),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_columns_are_advised_only_where_they_are_plain(text, columns):
    error = refusal(text)
    assert (error.details["columns"] if error.details["certain"] else None) == columns
    assert ("columns=(" in str(error)) == bool(columns)
    assert all(f'({n}) "{cell}"' in str(error) for n, cell in error.details["cells"].items())


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("Lesson 3, animals\n\nder Igel - hedgehog\ndie Eule - owl", ANIMALS),
        ("Lesson 3 - Animals\nder Igel,hedgehog\ndie Eule,owl", ANIMALS),
        ("Animals\n1. der Igel = hedgehog\n2. die Eule = owl", ANIMALS),
        ("der Igel ~ hedgehog\ndie Eule ~ owl", ANIMALS),
        ("Animals\n1;der Igel;hedgehog\n2;die Eule;owl", ANIMALS),
        ("1 - der Igel - hedgehog\n2 - die Eule - owl", ANIMALS),
        ("der Igel\t-\thedgehog\ndie Eule\t-\towl", ANIMALS),
        ("der Igel;noun;hedgehog\ndie Eule;noun;owl", ANIMALS),
        ("der Igel;rare;hedgehog\ndie Eule;;owl", ANIMALS),
        ("Sums\n7 - 3,4\n9 - 4,5", SUMS),
        ("cat\nTom - Jerry", ("cat", "Tom - Jerry")),
        ("Tom - Jerry\ncat", ("Tom - Jerry", "cat")),
        ("cat\ndog\nsalt, pepper", ("cat", "dog", "salt, pepper")),
        (
            "Title\n\n" + "".join(f"q{n};a{n}\n\n" for n in range(254)),
            tuple((f"q{n}", f"a{n}") for n in range(254)),
        ),
        (
            "".join(f"\nq{n};a{n}\n" for n in range(300)),
            tuple((f"q{n}", f"a{n}") for n in range(255)),
        ),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_the_advice_in_a_message_leads_to_the_right_deck(text, faces):
    def decks(options):
        try:
            return [TwinDeck.from_text(text, **options).faces]
        except SetupError as error:
            advice = [
                re.findall(r"(\w+)=(\d+|\(\d+, \d+\)|'.+?')", e) for e in str(error).split("; ")
            ]
        given = [{name: ast.literal_eval(value) for name, value in each} for each in advice]
        given = [each for each in given if each.keys() - options.keys()]
        return [deck for each in given for deck in decks(options | each)]

    refusal(text)
    assert faces in decks({})


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a,b", {"odd": ""}, "^the odd card's face is blank"),
        (b"a,b", {}, "must be text"),
        ("a,b", {"first_row": 0}, "first_row must be a whole number of at least 1"),
        ("a,b", {"first_row": 3, "last_row": 2}, "last_row must be a whole number of at least 3"),
        ("a,b", {"columns": (1, 1)}, "two different numbers"),
        ("a,b", {"columns": (1, 2, 3)}, "two different numbers"),
        ("a,b", {"columns": (0, 1)}, "a column must be a whole number of at least 1"),
        ("a,b", {"separator": 9}, "separator must be a str"),
        ("a,b", {"separator": ""}, "separator must be 1 to 100 characters on one line"),
        ("a,b", {"separator": ";\n"}, "separator must be 1 to 100 characters on one line"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_argument_is_named(text, options, message):
    error = refusal(text, **options)
    assert re.search(message, str(error))
    assert error.code == ("blank_text" if "odd" in options else "bad_setup")


@given(
    st.lists(
        st.sampled_from([*'",;\t\n\r -=a1.:#\0', *"|()*", " - ", " = ", "1. ", "#html:true\n"])
    ),
    st.sampled_from([None, None, ",", " ", " - "]),
)
def test_any_text_gives_a_deck_or_a_code(pieces, separator):
    try:
        result = TwinDeck.from_text("".join(pieces), separator=separator).faces
    except SetupError as error:
        result = error.code in {code for _, _, code, _ in REFUSALS}
    assert result


MARKS = "a" + "\u0315\u0300" * 15_000  # Putting these in order takes quadratic time.


@pytest.mark.parametrize(
    "make",
    [
        lambda: TwinDeck.from_text(MARKS),
        lambda: TwinDeck.from_text(f"a;b\nc;{MARKS}"),
        lambda: TwinDeck.from_text(f"a;b;{MARKS}\nc", columns=(1, 2)),
        lambda: TwinDeck.from_text("a;b", odd=MARKS),
        lambda: TwinDeck([MARKS]),
        lambda: TwinDeck([("a", MARKS)]),
    ],
)
def test_a_long_text_is_refused_without_being_normalised(make, monkeypatch):
    def only_if_short(form, text, normalize=unicodedata.normalize):
        assert len(text) < 1000
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", only_if_short)
    with pytest.raises(SetupError):
        make()


def test_a_face_is_measured_with_its_accents_joined():
    face = "\u1f82" * 100
    assert TwinDeck.from_text(unicodedata.normalize("NFD", face)).faces == (face,)


def test_soft_hyphens_are_kept_and_make_no_face_differ():
    deck = TwinDeck.from_text("Schreibtisch;desk\nSchreib\xadtisch;bureau")
    assert deck.faces == (("Schreib\xadtisch", "desk"), ("Schreib\xadtisch", "bureau"))
    assert TwinDeck.from_text("#html:true\nBahn&shy;hof\tx").faces == (("Bahn\xadhof", "x"),)
    assert refusal("Bahn\xadhof\nBahnhof").code == "list_repeated_face"


def test_the_longest_list_makes_a_variant():
    text = "".join(f"q{n},a{n}\n" for n in range(256))
    assert len(Variant("Long", TwinDeck.from_text(text, last_row=255)).deck.cards) == 511
    assert len(TwinDeck.from_text(text, odd=None).cards) == 512


words = st.lists(st.sampled_from(["Hund", "é", "犬", "-n", '"so"', "1/2"]), min_size=1, max_size=3)
faces = st.builds(str.join, st.sampled_from([" ", ", ", "; "]), words)
phrases = st.lists(st.sampled_from(["Hund", "é,", "犬", "-n", '"so"', "T-Shirt"]), min_size=1).map(
    lambda some: " ".join(some[:4])
)


@given(
    st.lists(st.tuples(faces, faces), min_size=1, max_size=8),
    st.sampled_from("\t;,"),
    st.booleans(),
)
def test_whatever_a_csv_writer_writes_comes_back(pairs, separator, quote_all):
    pairs = [(f"{one} q{n}", f"{other} a{n}") for n, (one, other) in enumerate(pairs)]
    file, quoting = io.StringIO(), csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(pairs)
    assert TwinDeck.from_text(file.getvalue()).faces == tuple(pairs)


@given(
    st.lists(st.tuples(phrases, phrases), min_size=2, max_size=8),
    st.sampled_from([" = ", " - ", " \u2013 "]),
    st.sampled_from(["", "{}. ", "{}) ", "• "]),
)
def test_whatever_is_typed_with_a_mark_is_the_likeliest_reading(pairs, mark, label):
    pairs = [(f"{one} q{n}", f"{other} a{n}") for n, (one, other) in enumerate(pairs)]
    text = "\n".join(label.format(n) + mark.join(pair) for n, pair in enumerate(pairs, 1))
    try:
        deck = TwinDeck.from_text(text)
    except SetupError as error:
        deck = TwinDeck.from_text(text, separator=error.details["readings"][0]["separator"])
    assert deck.faces == tuple(pairs)


@pytest.mark.parametrize(
    "alike", ["car ", "c\u200bar", "\u0441ar", "\uff43\uff41\uff52", "\xa0car"], ids=ascii
)
def test_faces_that_only_look_alike_get_a_warning(alike):
    with pytest.warns(UserWarning, match="and 'car' look the same but differ") as caught:
        TwinDeck([("Wagen", alike), ("Auto", "car")])
    assert caught[0].filename == __file__
    warning = caught[0].message
    assert (warning.code, warning.details) == ("list_lookalikes", {"faces": [alike, "car"]})
    with pytest.warns(UserWarning, match="look the same"):
        TwinDeck([alike], odd="car")
    assert len(TwinDeck([(alike, "car"), ("Car", "cart")]).faces) == 2  # These get none.


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        (["cat", " "], "the face of pair 2 is blank"),
        (["cat", ("Hund", "")], "the face that goes with 'Hund' in pair 2 is blank"),
        ([("x" * 101, "dog")], "goes with 'dog' in pair 1 has 101 characters.*: 'xxx"),
    ],
)
def test_a_bad_face_is_named(faces, message):
    with pytest.raises(SetupError, match=message):
        TwinDeck(faces)
