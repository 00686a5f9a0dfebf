"""Lists that can be read in several ways, and the readings that are offered for them."""

import pytest

from oldmaid import SetupError, TwinDeck


def question(text, **options):
    with pytest.raises(SetupError) as caught:
        TwinDeck.from_text(text, **options)
    assert caught.value.code == "list_ambiguous"
    return caught.value


def answer(text, reading):
    first_row = reading["first_row"] or 1
    return TwinDeck.from_text(text, separator=reading["separator"], first_row=first_row).faces


# Each list, and the first pair of each reading, in order. " | " parts the faces of a pair.
@pytest.mark.parametrize(
    ("text", "first_pairs"),
    [
        (
            "die Eule, -n: owl\ndie Biene, -n: bee\nder Fuchs, -e: fox",
            ["die Eule, -n | owl", "die Eule, -n: owl", "die Eule | -n: owl"],
        ),
        ("Animals\nowl: Eule\nfox: Fuchs\nbee: Biene", ["owl | Eule", "Animals"]),
        ("1. сова owl\n2. лиса fox", ["сова owl", "1. сова owl", "сова | owl"]),
        (
            "- gufo (owl)\n- volpe (fox)",
            ["gufo (owl)", "- gufo (owl)", "gufo | owl", "gufo | (owl)"],
        ),
        ("gehen - go,walk\nsehen - see,look", ["gehen - go | walk", "gehen | go,walk"]),
        ("1,000\n2,500", ["1,000", "1 | 000"]),
        ("0,5 × 2\n1,5 × 4", ["0 | 5 × 2", "0,5 × 2"]),
        ("7 - 3,4\n9 - 4,5", ["7 - 3 | 4", "7 | 3,4"]),
        ("1/2 = 0,5\n1/4 = 0,25", ["1/2 | 0,5", "1/2 = 0 | 5"]),
        ("1/2; 0,5\n1/4; 0,25", ["1/2 | 0,5", "1/2; 0 | 5"]),
        ("owl - Eule, Kauz\ncar - Auto, Wagen", ["owl | Eule, Kauz", "owl - Eule | Kauz"]),
        ("Pythagoras - a² + b² = c²", ["Pythagoras - a² + b² | c²", "Pythagoras | a² + b² = c²"]),
        ("2 - 4\n3 - 9", ["2 - 4", "2 | 4"]),
        ("4 × 7 → 28\n2 × 7 → 14", ["4 × 7 → 28", "4 × 7 | 28"]),
        ("to meet, to see;;\nto ask, to beg;;", ["to meet | to see", "to meet, to see"]),
        ("France-Paris\nSpain-Madrid", ["France-Paris", "France | Paris"]),
        ("hot ↔ cold\nbig ↔ small", ["hot | cold", "hot ↔ cold"]),
        ("dog ....... Hund\ncat .... Katze", ["dog | Hund", "dog ....... Hund"]),
        ("polar bear   Eisbär\ndog    Hund", ["polar bear | Eisbär", "polar bear Eisbär"]),
        ("白熊 polar bear\nアイス ice cream", ["白熊 polar bear", "白熊 | polar bear"]),
        ("owl | Eule\nfox | Fuchs\n--- | ---", ["owl | Eule", "owl | Eule"]),
        ("Sag: »ja«\t»yes«", ["Sag | »ja« »yes«", "Sag: »ja« | »yes«", "Sag: »ja« »yes«"]),
        ("3.\ta - b\n7.\tc - d", ["3. a | b", "3. | a - b"]),
        ("der Hund\ndie Katze", ["der Hund", "der | Hund"]),
        ("1. cat\n2. dog", ["cat", "1. cat"]),
        ("1.\tfirst\n2.\tsecond", ["1. | first", "first"]),
        ("cat\ndog\nTom - Jerry", ["Tom | Jerry", "cat"]),
        ("Unit 2 - Zoo\nowl = Eule\nfox = Fuchs", ["owl | Eule", "Unit 2 | Zoo"]),
        ("English - German\n1. owl - Eule\n2. fox - Fuchs", ["owl | Eule", "English | German"]),
        ("English - German\n• owl - Eule\n• fox - Fuchs", ["owl | Eule", "English | German"]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_each_reading_is_one_step_away(text, first_pairs):
    error, found = question(text), []
    for reading in error.details["readings"]:
        faces = answer(text, reading)
        rows = [[pair] if isinstance(pair, str) else list(pair) for pair in faces]
        assert list(reading["cells"].values()) in rows
        assert reading["twins"] == all(len(row) == 1 for row in rows)
        assert f"separator={reading['separator']!r}" in str(error)
        found.append(" | ".join(rows[0]))
    assert found == first_pairs


def test_rows_count_from_the_top_of_the_list():
    details = question('"a\nb";c\n\nAnimals\nowl: Eule\nfox: Fuchs', first_row=2).details
    assert details["row"] == 4
    assert [each["first_row"] for each in details["readings"]] == [4, None]


def test_a_missing_answer_does_not_hand_the_list_to_another_mark():
    for text in ("go - went = gehen\nsee - saw", "a - b,c\nd - e,f\ng - h"):
        assert len(question(text).details["readings"]) > 1


def test_the_same_marks_on_a_few_rows_raise_no_question():
    text = "owl: Eule\nhare: Hase, Feldhase\nbee: Biene"
    assert TwinDeck.from_text(text).faces[1] == ("hare", "Hase, Feldhase")


def test_a_number_with_a_bare_hyphen_is_a_label_before_a_word_and_not_before_a_letter():
    assert TwinDeck.from_text("1-elma = apple\n2-kedi = cat").faces[0] == ("elma", "apple")
    assert TwinDeck.from_text("1-x = 2\n2-y = 5").faces[0] == ("1-x", "2")
