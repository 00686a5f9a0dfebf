"""Word lists, through the flags that the three scripts share."""

import argparse
import importlib
import os
import re
import shlex

import pytest

from helpers import ROOT, run_python
from oldmaid import (
    BLACK_PETER,
    JIJINUKI,
    PAPAZ_KACTI,
    Match,
    SetupError,
    Table,
    TwinDeck,
    Variant,
    records,
)
from oldmaid.languages import LANGUAGES

SCRIPT = ROOT / "examples" / "terminal.py"
GERMAN = [("der Hund", "dog"), ("das Mädchen", "girl"), ("die Frage, -n", "to ask, to see")]
FRENCH = [("le chien", "dog"), ("la sœur", "sister"), ("l\u2019école", "school")]
SPANISH = [("el niño", "boy"), ("el árbol", "tree")]
SUMS = [("3 × 4", "12"), ("8 ÷ 2", "4"), ("½", "0,5")]
KANJI = [("犬", "dog"), ("学校", "school"), ("鳥", "bird")]
KANA = [("いぬ", "dog"), ("ねこ", "cat"), ("りんご", "apple"), ("テレビ", "TV")]
TURKISH = [("köpek", "dog"), ("kuş", "bird"), ("ağaç", "tree")]
UTF_8 = ("--encoding", "utf-8")


def as_text(pairs, separator=";"):
    rows = ([f'"{face}"' if separator in face else face for face in pair] for pair in pairs)
    return "".join(separator.join(row) + "\r\n" for row in rows)


@pytest.fixture
def play(tmp_path):
    """Runs the table in a new folder, with `content` in words.csv."""

    def play(content, *options, typed="", **env):
        if content is not None:
            data = content.encode() if isinstance(content, str) else content
            (tmp_path / "words.csv").write_bytes(data)
            options = ("--deck", "words.csv", *options)
        options = ("--save", "match.json", "--seed", 1, *options)
        return run_python(SCRIPT, *options, stdin=typed, cwd=tmp_path, **env)

    return play


@pytest.fixture
def saved(tmp_path):
    return lambda: records.load(tmp_path / "match.json", Table).match.variant


def deck_of(pairs, odd="Old Maid"):
    return Variant("Words", TwinDeck(pairs, odd=odd), secret_card=odd is None).deck


@pytest.fixture
def read(tmp_path, monkeypatch):
    """The faces that `content` gives under some flags, or else the refusal, in this process."""
    pytest.importorskip("webencodings")
    monkeypatch.syspath_prepend(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    word_list = importlib.import_module("support.word_list")
    load_prompts = importlib.import_module("support.prompts").load_prompts

    def read(content, flags="", language="en"):
        data = content.encode() if isinstance(content, str) else content
        (tmp_path / "words.csv").write_bytes(data)
        parser = argparse.ArgumentParser()
        word_list.add_flags(parser)
        args = parser.parse_args(["--deck", "words.csv", *shlex.split(flags)])
        try:
            return list(word_list.read_deck(args, load_prompts("shared", language)).faces)
        except word_list.UsageError as error:
            return str(error)

    return read


@pytest.mark.parametrize(
    ("pairs", "separator", "encoding", "language"),
    [(GERMAN, ",", "utf-8-sig", "en"), (SUMS, " = ", "utf-8", "ja"), (KANA, "\t", "utf-16", "de")],
)
def test_ordinary_files(play, saved, pairs, separator, encoding, language):
    pytest.importorskip("webencodings")
    content = as_text(pairs, separator).encode(encoding)
    text = play(content, "--language", language, "--manual-pairs")
    assert saved().deck == deck_of(pairs)
    [report] = [line for line in text.splitlines() if "words.csv" in line]
    assert all(part in report for part in (str(len(pairs)), *pairs[0]))


def test_utf_8_whose_first_accent_comes_late(read):
    content = as_text((f"q{n}", f"a{n}") for n in range(50_000)) + as_text(GERMAN)
    assert read(content, "--rows 50001-") == GERMAN


@pytest.mark.parametrize(
    ("pairs", "encoding"),
    [
        ([("taxi", "cab"), ("żółw", "turtle")], "cp1250"),
        ([("ёж", "hedgehog")], "cp1251"),
        (FRENCH + SPANISH + SUMS, "cp1252"),
        ([("γάτα", "cat")], "cp1253"),
        (TURKISH, "cp1254"),
        ([("כלב", "dog")], "cp1255"),
        ([("كلب", "dog")], "cp1256"),
        ([("แมว", "cat"), ("นกฮูก", "owl")], "cp874"),
        (KANJI + KANA, "cp932"),
        ([("고양이", "cat")], "cp949"),
        ([("乌龟", "turtle")], "gb18030"),
        ([("學校", "school")], "cp950"),
        (GERMAN, "mac_roman"),
    ],
)
def test_a_code_page_is_never_guessed_and_the_right_reading_is_beside_its_flag(
    read, pairs, encoding
):
    text = as_text(pairs)
    advice, *lines = read(text.encode(encoding)).splitlines()
    number, row = next(each for each in enumerate(text.splitlines(), 1) if not each[1].isascii())
    assert re.match(f'words.csv: Row {number} is not in UTF-8.* "CSV UTF-8"', advice)
    shown = [re.fullmatch(r"( +)(--encoding .*?)  (.*)", line).groups() for line in lines]
    readings = [reading for indent, _, reading in shown if indent == "  "]
    assert len(set(readings)) == len(readings)
    assert row in readings
    # Any flag will do that stands only beside rows that look right.
    right, wrong = set(), set()
    for _, flags, reading in shown:
        (right if reading in text.splitlines() else wrong).update(flags.split(" / "))
    assert f"--encoding {encoding}" in right - wrong
    assert all(read(text.encode(encoding), flag) == pairs for flag in right - wrong)


def test_only_a_file_without_a_named_encoding_needs_webencodings(play, tmp_path):
    (tmp_path / "webencodings.py").write_text("raise ImportError")
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    with pytest.raises(AssertionError, match=r"^Sorry: .*pip install webencodings"):
        play(as_text(GERMAN), PYTHONPATH=path)
    assert "words.csv: 3." in play(as_text(GERMAN), *UTF_8, PYTHONPATH=path)


@pytest.mark.parametrize("flag", ["tab", "TAB", r"'\t'", "'\t'"])
def test_ways_to_type_a_tab(read, flag):
    assert read("a - b\tc, d", f"--separator {flag}") == [("a - b", "c, d")]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("content", "faces"),
    [
        ("Lesson 1\n\n1;a;b\n2;c;d", [("a", "b"), ("c", "d")]),
        ("1/2 = 0,5\n1/4 = 0,25", [("1/2", "0,5"), ("1/4", "0,25")]),
        ("Zoo\na -> b\nc -> d", [("a", "b"), ("c", "d")]),
        ("1. сова owl\n2. лиса fox", [("сова", "owl"), ("лиса", "fox")]),
        ("der Hund\ndie Katze", ["der Hund", "die Katze"]),
        ("a\nb\nc, d", ["a", "b", "c, d"]),
        (as_text((f"q{n}", "a") for n in range(300)), [(f"q{n}", "a") for n in range(255)]),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_the_flags_in_a_refusal_lead_to_the_right_deck(read, content, faces, language):
    def decks(flags):
        result = read(content, flags, language)
        if isinstance(result, list):
            return [result]
        advice = re.findall(
            r"^  (--.+?)  (?=[^ ])", result, re.MULTILINE
        )  # A reading on each line.
        advice = advice or re.findall(r"--\w+ (?:tab|\d+-\d*|\d+,\d+)", result)
        return [deck for flag in advice if flag not in flags for deck in decks(f"{flags} {flag}")]

    assert isinstance(read(content), str)
    assert faces in decks("")


@pytest.mark.parametrize(
    ("content", "flags", "parts"),
    [
        ("", "", []),
        ("a;b", "--rows 7-", ["1", "--rows"]),
        ("a;b\n" * 800, "", ["800", "--rows 1-255"]),
        ("7 - 3,4", "", ["3,4", "7 - 3", '--separator ","']),
        ('a,b\n"c,d', "", ["2"]),
        ("{0} first_row=1\na;b", "--separator ;", ["{0} first_row=1", "--rows 2-"]),
        ("a\nb\nsalt, pepper", "", ["salt", "--separator none", '--separator ","']),
        ("a;b;\x1b[2J", "", ["(3)", "\ufffd[2J", "--columns"]),
        ("a\nb\nsalt,pepper", "", ["salt", "--separator none"]),
        ("a;b\nowl;\nd;e", "", ["owl", "--rows"]),
        ("a;" + "b" * 101, "", ["100"]),
        ("a;b\x07", "", ["2"]),
        ("owl\nowl", "", ["owl", "2"]),
        ("a;Old Maid", "", ["Old Maid"]),
        ("groß;big\ngroß;tall\nhoch;tall", "", ["3", "hoch"]),
        ("a;b\n" * 600_000, "", ["2"]),
        (b"PK\3\4\x14\0\0\0" + bytes(range(256)), "", ["CSV UTF-8"]),
        ("a;b".encode("utf-16-le"), "", ["CSV UTF-8"]),
        (b"\xe4;b", "", ["CSV UTF-8", "--encoding cp1252"]),
        (b"\xe4;b", "--encoding utf-8", ["utf-8"]),
        ("ä;b".encode("utf-8-sig"), "--encoding cp1252", ["cp1252"]),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_each_refusal_is_worded_in_each_language(read, content, flags, parts):
    messages = [read(content, flags, language) for language in LANGUAGES]
    assert len(set(messages)) == len(LANGUAGES)
    assert [(part, each) for part in parts for each in messages if part not in each] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_columns_are_advised_for_a_times_table(read, language):
    assert not re.search(r"\d,\d", read("3;4;12\n4;5;20", language=language))


def test_twins_are_named_as_twins(read, capsys):
    assert '--separator none  twins: two cards with "1,000"' in read("1,000\n2,500")
    read("a;b\nc;d")
    assert "twins" not in capsys.readouterr().out
    read("cat\ndog")
    assert "These are twins" in capsys.readouterr().out


def test_a_reading_keeps_the_last_row_that_was_chosen(read):
    assert '--separator ":" --rows 2-3  ' in read("Zoo\na: b\nc: d\ne: f", "--rows 1-3")


def test_a_program_with_other_controls_brings_its_own_advice(read):
    explain = importlib.import_module("support.list_wording").explain
    prompts = importlib.import_module("support.prompts").load_prompts("shared", "en")
    prompts["list_title.form"] = "Set the first row to {first_row}."
    with pytest.raises(SetupError) as refusal:
        TwinDeck.from_text("Lesson\na;b")
    text = explain(refusal.value, prompts, "form")
    assert re.fullmatch('Row 1 has only "Lesson"; [^-]+ Set the first row to 2.', text)


@pytest.mark.parametrize(("rows", "columns"), [("3-5", "2,3"), ("3\u20135", "b c"), ("3:5", "B-C")])
def test_rows_and_columns(play, saved, rows, columns):
    numbered = [(str(number), *pair) for number, pair in enumerate(GERMAN + FRENCH)]
    content = "Lesson 1\nNo.;Word;English\n" + as_text(numbered)
    play(content, "--rows", rows, "--columns", columns, "--manual-pairs", *UTF_8)
    assert saved().deck == deck_of(GERMAN)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (None, ["--rows", "2-"], "--rows is for a word list, so name its file with --deck"),
        (None, ["--columns", "1,2"], "--columns is for a word list"),
        (None, ["--separator", ":"], "--separator is for a word list"),
        (None, UTF_8, "--encoding is for a word list"),
        (None, ["--deck", "lost.csv"], "lost.csv: No such file"),
        (None, ["--deck", "."], "is a folder"),
        (None, ["--deck", "words.XLSX"], 'is a workbook, .* save it as "CSV UTF-8"'),
        (None, ["--deck", "words.ods"], "is a workbook"),
        ("a;b", ["--encoding", "ansi?"], r"--encoding: 'ansi\?' is unknown"),
        ("a;b", ["--encoding", "base64"], "--encoding: 'base64' is unknown"),
        ("a;b", ["--rows", "5"], "--rows takes the first row and the last"),
        ("a;b", ["--rows", "0-3"], "--rows takes"),
        ("a;b", ["--rows", "3-2"], "--rows takes"),
        ("a;b", ["--columns", "1,2,3"], "--columns takes two numbers or letters"),
        ("a;b", ["--separator", ""], "--separator takes a few characters"),
        ("a;b", ["--columns", "A,1"], "--columns takes two different"),
        ("Lesson 1\n\na;b\nc;d", UTF_8, "words.csv: Row 1 .* --rows 3-"),
        ("a;b\ngroß;big\ngroß;tall\nhoch;tall", UTF_8, "rows 2, 3, 4, the game could get stuck"),
        ("a;b", [*UTF_8, "--bots", 7], "--deck: the deck has too few cards for 8"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_refused_says_why_in_one_line(play, tmp_path, content, options, message):
    with pytest.raises(AssertionError, match=f"^Sorry: .*{message}") as refusal:
        play(content, *options)
    assert "=" not in str(refusal.value).splitlines()[0]
    assert not (tmp_path / "match.json").exists()


def test_a_warning_is_a_plain_line(play):
    text = play("Wagen;c\u0430r\nAuto;car", *UTF_8, PYTHONWARNINGS="error")
    assert text.splitlines()[1].startswith('Warning: "c\u0430r" and "car" look the same')


@pytest.mark.parametrize("variant", [BLACK_PETER, JIJINUKI, PAPAZ_KACTI], ids=str)
def test_a_variant_keeps_its_rules_and_resumes_with_or_without_the_file(play, saved, variant):
    pairs = GERMAN + FRENCH + SUMS
    options = ("--variant", variant.name, "--manual-pairs", "--face-up", "--choose")
    play(as_text(pairs), *options, *UTF_8)
    deck = deck_of(pairs, None if variant.secret_card else variant.holder_title)
    assert saved() == variant.replace(
        deck=deck, manual_pairs=True, face_up=True, choose_offerer=True
    )
    assert "Resuming" in play(as_text(reversed(pairs)), *UTF_8)
    assert "Saved in" not in play(None, *options, typed="\n" * 5000)


@pytest.mark.parametrize(
    ("row", "pair"),
    [
        ("q{} - go,walk{}", ("q{} - go", "walk{}")),
        ("{}. сова owl{}", "{}. сова owl{}"),
        ("**q{}** - a{}", ("**q{}**", "a{}")),
    ],
    ids=ascii,
)
def test_a_saved_match_resumes_though_its_list_is_now_read_otherwise(
    play, saved, tmp_path, row, pair
):
    """Each list has the cards that 2.0 made of it."""
    numbers = range(1, 7)
    faces = [
        pair.format(n, n) if isinstance(pair, str) else [face.format(n) for face in pair]
        for n in numbers
    ]
    variant = Variant("Word list", TwinDeck(faces), manual_pairs=True)
    records.save(Table(Match(["Player", "A", "B"], variant, seed=1)), tmp_path / "match.json")
    assert "Resuming" in play("\n".join(row.format(n, n) for n in numbers), *UTF_8)
    assert saved() == variant


def test_a_saved_match_with_other_pairs_is_kept(play, saved):
    play("a;b\nc;d\ne;f", *UTF_8, "--manual-pairs")
    with pytest.raises(AssertionError, match="does not fit --deck"):
        play("a;d\nc;b\ne;f", *UTF_8)
    with pytest.raises(AssertionError, match="does not fit --variant"):
        play(None, "--variant", "reverse")
    assert saved().deck == deck_of([("a", "b"), ("c", "d"), ("e", "f")])
