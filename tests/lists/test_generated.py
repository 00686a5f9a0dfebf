"""Lists whose truth is known, made from kinds of faces, marks, labels and titles.

Run this file to count how each kind of list is read: python tests/lists/test_generated.py 5000
"""

import csv
import io
import random
import re
import sys
from collections import Counter
from typing import NamedTuple

import pytest

from oldmaid import SetupError, TwinDeck

NOUNS = [
    ("die Eule", "owl", "сова", "ふくろう"),
    ("der Fuchs", "fox", "лиса", "きつね"),
    ("die Biene", "bee", "пчела", "蜂"),
    ("der Hase", "hare", "заяц", "うさぎ"),
    ("der Eisbär", "polar bear", "белый медведь", "白熊"),
    ("die Tür", "door", "дверь", "ドア"),
    ("das Eis", "ice cream", "мороженое", "アイス"),
    ("der Igel", "hedgehog", "ёж", "針鼠"),
    ("die Schule", "school", "школа", "学校"),
    ("der Apfel", "apple", "яблоко", "りんご"),
    ("die Katze", "cat", "кошка", "猫"),
    ("der Vogel", "bird", "птица", "鳥"),
]

# Each makes a pair from a noun and a number that no other row has.
ORDINARY = {
    "words": lambda noun, n: (noun[1], noun[0][4:]),
    "articles": lambda noun, n: noun[:2],
    "endings": lambda noun, n: (f"{noun[0]}, -n", noun[1]),
    "meanings": lambda noun, n: (noun[0], f"{noun[1]}, little {noun[1]}"),
    "senses": lambda noun, n: (noun[0], f"{noun[1]}; toy {noun[1]}"),
    "forms": lambda noun, n: (f"{noun[1]}, {noun[1]}s, {noun[1]}'s", noun[0]),
    "notes": lambda noun, n: (f"{noun[0]} (Tier, Ding)", noun[1]),
    "phrases": lambda noun, n: (f"Wo ist {noun[0]}?", f"Where is the {noun[1]}?"),
    "speech": lambda noun, n: (f'Sag "{noun[0]}"', f'say "{noun[1]}"'),
    "hyphens": lambda noun, n: (f"Mini-{noun[0][4:]}", f"mini {noun[1]}"),
    "cyrillic": lambda noun, n: (noun[2], noun[1]),
    "japanese": lambda noun, n: (noun[3], noun[1]),
    "products": lambda noun, n: (f"{n} × 7", str(n * 7)),
    "times": lambda noun, n: (f"{n}:30", f"half past {n}"),
}
HARD = {
    "bare meanings": lambda noun, n: (noun[0], f"{noun[1]},{noun[1]}s"),
    "dashed forms": lambda noun, n: (f"{noun[1]} - {noun[1]}s", noun[0]),
    "colons": lambda noun, n: (noun[0], f"noun: {noun[1]}"),
    "differences": lambda noun, n: (f"{n + 3} - 3", str(n)),
    "quotients": lambda noun, n: (f"{n * 4} : 4", str(n)),
    "equations": lambda noun, n: (f"x + 1 = {n + 1}", str(n)),
    "decimals": lambda noun, n: (f"{2 * n + 1}/2", f"{n},5"),
    "thousands": lambda noun, n: (f"{n},000", f"{n} thousand"),
    "squares": lambda noun, n: (str(n), str(n * n * 100)),
}
FACES = ORDINARY | HARD
# "x + 1 = 7 - 6" is a sound pair of "x + 1" and "7 - 6", whoever meant an equation and its root.
TYPED = {kind: make for kind, make in FACES.items() if kind != "equations"}
COMMON_MARKS = [" - ", " \u2013 ", " = ", ": ", " : ", ", ", "; ", " | ", " -> ", " → ", "=", ":"]
COMMON_MARKS += [" => ", "\uff1a", "\uff0c", "\uff1d"]
ODD_MARKS = [" / ", " ~ ", " ... ", " ⇒ ", " --> ", " <-> ", "\u2014", "- ", "   ", " _ "]
LABELS = ["", "", "", "{n}. ", "{n}) ", "({n}) ", "{n}.\t", "- ", "• ", "* ", "{letter}) "]
TITLES = [""] * 10 + ["Animals", "Lesson 3", "Unit 2 - Words", "Week 4: new words", "Words, part 1"]


class Case(NamedTuple):
    kind: str
    text: str
    faces: tuple


def some_pairs(rng, kinds):
    """Of one kind throughout, or plain words with a few of another kind among them."""
    kind, share = rng.choice(list(kinds)), rng.choice([1, 1, 0.3])
    nouns = rng.sample(NOUNS, rng.randint(2, len(NOUNS)))
    numbers = rng.sample(range(1, 13), len(nouns))
    makers = [kinds[kind] if rng.random() < share else FACES["articles"] for _ in nouns]
    return [make(noun, n) for make, noun, n in zip(makers, nouns, numbers, strict=True)]


def saved(rng, kinds):
    pairs, file = some_pairs(rng, kinds), io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(file, delimiter=rng.choice("\t;,"), quoting=quoting).writerows(pairs)
    return file.getvalue(), pairs


def labelled(rng, rows, titles):
    label, title = rng.choice(LABELS), rng.choice(titles)
    if label == "- " and all(row.strip("*")[0].isdigit() for row in rows):
        label = "• "  # Those dashes would be minus signs.
    lines = [label.format(n=n, letter=chr(96 + n)) + row for n, row in enumerate(rows, 1)]
    return "\n".join([title] * bool(title) + lines)


def typed(rng, marks):
    """No face or title has the list's own mark, as nobody could read such a list."""
    pairs, mark = some_pairs(rng, TYPED), rng.choice(marks)
    sign = mark.strip().replace("\u2013", "-") or mark
    is_csv_too = sign == ";" and all(re.search(r",[^ \d]", other) for _, other in pairs[1:])
    if is_csv_too or any(sign in face for pair in pairs for face in pair):
        return typed(rng, marks)
    bold = rng.choice(["", "", "", "**"])
    rows = [f"{bold}{one}{bold}{mark}{other}" for one, other in pairs]
    return labelled(rng, rows, [each for each in TITLES if sign not in each]), pairs


def unmarked(rng):
    form, kind = rng.choice([("{} {}", "cyrillic"), ("{} {}", "japanese"), ("{} ({})", "articles")])
    pairs = [FACES[kind](noun, 0) for noun in rng.sample(NOUNS, rng.randint(2, len(NOUNS)))]
    return labelled(rng, [form.format(*pair) for pair in pairs], TITLES), pairs


def markdown(rng):
    pairs, edge = some_pairs(rng, FACES), rng.choice(["|", ""])
    rows = [("Word", "Meaning"), (rng.choice(["---", ":--", ":-:"]),) * 2, *pairs]
    return "\n".join(f"{edge} {one} | {other} {edge}" for one, other in rows), pairs


def twins(rng):
    """One column. Faces such as "owl, little owl" are left out: they are a sound list of pairs."""
    kind, side = rng.choice(
        [(kind, 0) for kind in FACES if kind not in ("forms", "dashed forms", "equations")]
        + [("decimals", 1), ("words", 1)]
    )
    faces = [pair[side] for pair in some_pairs(rng, {kind: FACES[kind]})]
    return labelled(rng, faces, [""]), faces


KINDS = {
    "ordinary spreadsheet": lambda rng: saved(rng, ORDINARY),
    "hard spreadsheet": lambda rng: saved(rng, HARD),
    "common mark": lambda rng: typed(rng, COMMON_MARKS),
    "odd mark": lambda rng: typed(rng, ODD_MARKS),
    "space or brackets": unmarked,
    "Markdown table": markdown,
    "twins": twins,
}


def generate(kind, seed):
    text, faces = KINDS[kind](random.Random(f"{kind} {seed}"))
    return Case(kind, text, tuple(faces))


def answers(error):
    """The options that a refusal offers, each of which is one step."""
    if error.code == "list_title":
        return [{"first_row": error.details["first_row"]}]
    return [
        {"separator": each["separator"], "first_row": each.get("first_row") or 1}
        for each in error.details.get("readings", ())
    ]


def read(text, **options):
    try:
        return TwinDeck.from_text(text, **options).faces
    except SetupError as error:
        return error


def verdict(case):
    """Right or misread, in silence; asked, with the right answer one step away; or else refused."""
    result = read(case.text)
    if not isinstance(result, SetupError):
        return "right" if result == case.faces else "misread"
    is_offered = any(read(case.text, **options) == case.faces for options in answers(result))
    return "asked" if is_offered else "refused"


@pytest.mark.parametrize("kind", KINDS)
def test_a_list_is_read_rightly_or_asked_about(kind):
    cases = (generate(kind, seed) for seed in range(100))
    allowed = ("right",) if kind == "ordinary spreadsheet" else ("right", "asked")
    assert [case.text for case in cases if verdict(case) not in allowed] == []


if __name__ == "__main__":
    for kind in KINDS:
        print(kind, dict(Counter(verdict(generate(kind, n)) for n in range(int(sys.argv[1])))))
