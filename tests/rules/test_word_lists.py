"""Word lists, as spreadsheets save and copy them."""

import csv
import io
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oldmaid import SetupError, TwinDeck, Variant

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


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (LESSON, {}, "row 1 has only 'Lesson 3'.* start below it with first_row=2"),
        (LESSON, {"first_row": 3}, r"row 3 has a third column.* columns=\(2, 3\)"),
        ("Hund;dog;noun", {}, r"row 1 has a third column.* columns=\(1, 2\)"),
        pytest.param("a;" + "b" * 200_000, {}, "row 1 has a cell that is far too long", id="long"),
        ("a,b\nc,d,e", {}, "row 2 has a third column: 'c', 'd' and 'e'"),
        ("a;b\n\nc;\nd;e", {}, "row 3 has 'c', but nothing in column 2"),
        ("0,5;1/2\n0,25\n0,2;1/5", {}, "row 2 has '0,25', but nothing in column 2"),
        ("a;b\nc;d", {"columns": (2, 3)}, "row 1 has 'b', but nothing in column 3"),
        ("cat\ndog\na, b", {}, "row 1 has only 'cat'.* in quotation marks"),
        ('a,b\n"c,d\ne,f', {}, 'row 2 has a cell that starts with "'),
        ("a,b\nc," + "d" * 101, {}, "the face in row 2, column 2 has 101 characters"),
        ("a,b\nc\0,d", {}, "row 2, column 1.* control character"),
        (" \n,,\n", {}, "the list is empty"),
        ("a,b", {"first_row": 2}, "no words in those rows and columns; it has 1 row"),
        ("a,b\n" * 800, {}, "800 rows of words.* at most 255 pairs.* first_row= and last_row="),
        ("a" * 2_000_001, {}, "the limit is 2000000"),
        ("a,b", {"odd": ""}, "^the odd card's face is blank"),
        (b"a,b", {}, "must be text"),
        ("a,b", {"first_row": 0}, "first_row must be a whole number of at least 1"),
        ("a,b", {"first_row": 3, "last_row": 2}, "last_row must be a whole number of at least 3"),
        ("a,b", {"columns": (1, 1)}, "two different numbers"),
        ("a,b", {"columns": (1, 2, 3)}, "two different numbers"),
        ("a,b", {"columns": (0, 1)}, "a column must be a whole number of at least 1"),
        (
            "groß,big\nrot,red\ngroß,tall\n\nhoch,tall",
            {},
            "rows 1, 3 and 5: the game could get stuck",
        ),
        ("cat\ndog\ncat", {}, "rows 1 and 3: cat is listed twice"),
        ("Bad,bath\nrot,red\nBad,Bad", {}, "rows 1 and 3: Bad is listed twice"),
        ("a,b\nalte Jungfer,Old Maid", {}, "row 2: Old Maid is listed twice"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_ambiguous_is_refused_by_its_row(text, options, message):
    with pytest.raises(SetupError, match=message):
        TwinDeck.from_text(text, **options)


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


def test_the_longest_list_makes_a_variant():
    text = "".join(f"q{n},a{n}\n" for n in range(256))
    assert len(Variant("Long", TwinDeck.from_text(text, last_row=255)).deck.cards) == 511
    assert len(TwinDeck.from_text(text, odd=None).cards) == 512


words = st.lists(st.sampled_from(["Hund", "é", "犬", "-n", '"so"', "1/2"]), min_size=1, max_size=3)
faces = st.builds(str.join, st.sampled_from([" ", ", ", "; "]), words)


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


@pytest.mark.parametrize(
    "alike", ["car ", "c\u200bar", "\u0441ar", "\uff43\uff41\uff52", "\xa0car"], ids=ascii
)
def test_faces_that_only_look_alike_get_a_warning(alike):
    with pytest.warns(UserWarning, match="and 'car' look the same but differ") as caught:
        TwinDeck([("Wagen", alike), ("Auto", "car")])
    assert caught[0].filename == __file__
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
