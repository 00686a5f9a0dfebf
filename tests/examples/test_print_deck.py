"""The script that writes a deck as a page to print."""

import re
import subprocess
import sys

import pytest

from helpers import ROOT, run_python

SCRIPT = ROOT / "examples" / "print_deck.py"


@pytest.fixture
def run(tmp_path):
    """What the script prints, and the page that it writes."""

    def run(*args):
        printed = run_python(SCRIPT, *args, cwd=tmp_path)
        return printed, (tmp_path / "deck.html").read_text(encoding="utf-8")

    return run


def folder_of(tmp_path, *names):
    folder = tmp_path / "pictures"
    folder.mkdir()
    for name in names:
        (folder / name).write_bytes(b"picture")
    return folder


def faces(page):
    return re.findall('aria-label="(.*?)"', page)


def test_the_shapes(run):
    printed, page = run()
    assert printed == "Wrote 13 cards to deck.html\n"
    assert (page.count("<figure>"), page.count("<image "), ">Dreieck<" in page) == (13, 6, True)


def test_a_word_that_prints_too_small_is_named(run, tmp_path):
    long = "Geschwindigkeitsbegrenzung"
    (tmp_path / "words.csv").write_text(f"{long};speed limit\nGeschwindigkeits-Messung;check")
    printed, page = run("--deck", "words.csv", "--encoding", "utf-8")
    assert f'Warning: These would print smaller than 9 pt: "{long}". A hyphen' in printed
    assert long in page


def test_a_folder_gives_twins_and_what_is_left_out_is_named(run, tmp_path):
    names = ("cat & dog.PNG", "owl.webp", "Old Maid.jpg", "._cat.png", "fox.tif", "notes.txt")
    printed, page = run(folder_of(tmp_path, *names))
    assert faces(page) == ["Old Maid", *["cat &amp; dog"] * 2, "owl", "owl"]
    assert re.findall("data:image/(.*?);", page) == ["jpeg", "png", "png", "webp", "webp"]
    assert re.findall("Left out (.*?):", printed) == ["fox.tif", "notes.txt"]


def test_a_word_list_with_pictures(run, tmp_path):
    rows = "No.;German;English\n1;Mädchen;girl\n2;Straße;street, road\n3;Hund;dog\n"
    (tmp_path / "words.csv").write_bytes(rows.encode("cp1252"))
    folder = folder_of(tmp_path, "Ma\u0308dchen.png", "dog.png")
    flags = "--deck words.csv --rows 2-3 --columns 2,3 --encoding cp1252"
    printed, page = run(folder, *flags.split())
    assert faces(page) == ["Mädchen", "Old Maid", "Straße", "girl", "street, road"]
    assert page.count("<image ") == 1
    assert re.search(r"2\b.*Mädchen.*girl", printed)
    assert "Left out the picture dog" in printed


def test_a_soft_hyphen_goes_from_the_list_to_the_card(run, tmp_path):
    (tmp_path / "words.csv").write_text("Schreibtisch\xadlampe;lamp", encoding="utf-8")
    folder = folder_of(tmp_path, "Schreibtischlampe.png")
    printed, page = run(folder, "--deck", "words.csv", "--encoding", "utf-8")
    assert re.findall(">([^<]+)</text>", page) == ["Old", "Maid", "Schreibtisch-", "lampe", "lamp"]
    assert (page.count("<image "), "Left out" in printed) == (1, False)


def test_a_word_list_in_another_language(run, tmp_path):
    (tmp_path / "words.csv").write_bytes("猫,cat\n".encode("cp932"))
    _, page = run("--deck", "words.csv", "--encoding", "cp932", "--language", "ja")
    assert faces(page) == ["ババ", "cat", "猫"]


@pytest.mark.parametrize(
    ("names", "args", "cause"),
    [
        (["fox.tif"], "pictures", "no pictures that a browser can show"),
        (["cat.png", "cat.jpg"], "pictures", "two pictures named cat"),
        (["words.csv"], "pictures/words.csv", "for a word list, use --deck"),
        ([], "--rows 2-5", "--deck"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, names, args, cause):
    folder_of(tmp_path, *names)
    command = [sys.executable, SCRIPT, *args.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert re.match(f"Sorry: .*{cause}", done.stderr)
    assert not (tmp_path / "deck.html").exists()


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("words.csv", "is the word list"),
        ("pictures/../words.csv", "is the word list"),
        ("soft.html", "is the word list"),
        ("hard.html", "is the word list"),
        ("cards.pdf", "must end in .html; for a PDF"),
        ("cards", "must end in .html"),
        ("pictures/cat.png", "must end in .html"),
        ("homework.html", "is not a sheet of cards"),
        ("folder.html", "is not a sheet of cards"),
        ("dangling.html", "is not a sheet of cards"),
    ],
)
def test_no_other_file_is_written_over(tmp_path, output, cause):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    folder_of(tmp_path, "cat.png")
    (tmp_path / "words.csv").write_text("Katze;cat")
    (tmp_path / "soft.html").symlink_to("words.csv")
    (tmp_path / "hard.html").hardlink_to(tmp_path / "words.csv")
    (tmp_path / "homework.html").write_text("<!doctype html>\n<section><figure>Mine</figure>")
    (tmp_path / "folder.html").mkdir()
    (tmp_path / "dangling.html").symlink_to("cards.pdf")
    before = files()
    with pytest.raises(AssertionError, match=f"^Sorry: .*{cause}"):
        run_python(SCRIPT, "--deck", "words.csv", "--output", output, cwd=tmp_path)
    assert files() == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_earlier_sheet_is_replaced(run, tmp_path, newline):
    (tmp_path / "deck.html").write_text(run()[1], encoding="utf-8", newline=newline)
    _, page = run(folder_of(tmp_path, "cat.png"))
    assert faces(page) == ["Old Maid", "cat", "cat"]
