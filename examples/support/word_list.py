"""A deck from a spreadsheet's file: the flag --deck, and the flags that go with it."""

import argparse
import re
import unicodedata
import warnings
from pathlib import Path

from oldmaid import SetupError, TwinDeck

from .usage import UsageError

MAX_MEGABYTES = 2
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers")
UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
SAVE_AS_CSV = 'open it in a spreadsheet, and save it as "CSV UTF-8"'


def add_flags(parser: argparse.ArgumentParser) -> None:
    flags = parser.add_argument_group("a deck from a word list")
    flags.add_argument("--deck", type=Path, metavar="FILE", help="CSV, with a pair on each row")
    flags.add_argument("--rows", help="which to use, as in 2-21, or 2- to skip a heading")
    flags.add_argument("--columns", help="which two to use, as in 2,3 or B,C")
    flags.add_argument("--encoding", help="as in cp1252; by default, chardet guesses it")


def read_deck(
    args: argparse.Namespace, prompts: dict[str, str], odd: str | None = "Old Maid"
) -> TwinDeck | None:
    """The deck that the flags ask for, if any. It prints what it read, for the user to check."""
    if args.deck is None:
        for flag in ("rows", "columns", "encoding"):
            if getattr(args, flag) is not None:
                raise UsageError(f"--{flag} is for a word list, so name its file with --deck")
        return None
    first_row, last_row = (1, None) if args.rows is None else parse_rows(args.rows)
    columns = None if args.columns is None else parse_columns(args.columns)
    text = read_text(args.deck, args.encoding, prompts)
    with warnings.catch_warnings(record=True, action="always") as doubts:
        try:
            deck = TwinDeck.from_text(
                text, first_row=first_row, last_row=last_row, columns=columns, odd=odd
            )
        except SetupError as error:
            raise UsageError(f"{args.deck}: {with_flags(str(error))}") from None
    first, second = deck.cards[:2]
    count = len(deck.faces)
    print(prompts["list_read"].format(path=args.deck, count=count, first=first, second=second))
    for doubt in doubts:
        print(prompts["list_warning"].format(warning=with_flags(str(doubt.message))))
    return deck


def parse_rows(text: str) -> tuple[int, int | None]:
    found = re.fullmatch(r"(\d{1,9})\s*(?:[-\u2013:]|\.\.)\s*(\d{1,9})?", text.strip())
    if found:
        first, last = int(found[1]), int(found[2]) if found[2] else None
        if first >= 1 and (last is None or last >= first):
            return first, last
    raise UsageError(
        "--rows takes the first row and the last, counting from 1, as in --rows 2-21; "
        "--rows 2- goes on to the end"
    )


def parse_columns(text: str) -> list[int]:
    # Full-width letters will do. Each is normalised alone, as a long text takes quadratic time.
    plain = "".join(unicodedata.normalize("NFKC", letter) for letter in text)
    names = re.split(r"[\s,;:-]+", plain.strip().upper())
    if len(names) > 2 or not all(re.fullmatch("[A-Z]|[1-9][0-9]{0,3}", name) for name in names):
        raise UsageError("--columns takes two numbers or letters, as in --columns 2,3 or B,C")
    numbers = [int(name) if name.isdecimal() else ord(name) - ord("A") + 1 for name in names]
    if len(set(numbers)) < len(numbers):
        raise UsageError("--columns takes two different columns, or one for a deck of twins")
    return numbers


def read_text(path: Path, encoding: str | None, prompts: dict[str, str]) -> str:
    content = read_bytes(path)
    name = guess_encoding(content, prompts) if encoding is None else encoding
    if name is None:
        raise UsageError(f"{path} does not look like text; {SAVE_AS_CSV}")
    try:
        text = content.decode(name)
    except LookupError:
        raise UsageError(f"--encoding: {name!r} is unknown; try utf-8, cp1252 or cp932") from None
    except UnicodeError:
        raise UsageError(
            f"{path} is not in {name}; give another --encoding, or {SAVE_AS_CSV}"
        ) from None
    # The first pair may be plain English, so show a row that a wrong guess would spoil.
    row = next((row for row in text.split("\n") if not row.isascii()), None)
    if row and encoding is None and not name.lower().startswith("utf"):
        print(prompts["list_encoding"].format(encoding=name, row=repr(row.strip()[:60])))
    return text


def read_bytes(path: Path) -> bytes:
    if path.suffix.lower() in WORKBOOKS:
        raise UsageError(f"{path} is a workbook; {SAVE_AS_CSV}")
    if path.is_dir():
        raise UsageError(f"{path} is a folder, and --deck takes a CSV file")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > MAX_MEGABYTES * 10**6:
        raise UsageError(f"{path} is over {MAX_MEGABYTES} MB; copy one lesson to a new file")
    return content


def guess_encoding(content: bytes, prompts: dict[str, str]) -> str | None:
    # A word list is too short to tell among all encodings: "3 × 4" would be taken for Russian.
    # So each language's prompts list those that its users' spreadsheets are likely to write.
    likely = prompts["encodings"].split()
    try:
        from chardet import detect  # Here, so that everything else runs without it.

        guess = detect(content, include_encodings=UNICODE + likely, no_match_encoding=likely[0])
    except (ImportError, TypeError):  # An old chardet lacks those arguments.
        raise UsageError(
            "--deck needs a recent chardet; run `pip install --upgrade chardet`, "
            "or name the file's encoding, as in --encoding utf-8"
        ) from None
    return guess["encoding"]


def with_flags(message: str) -> str:
    """The library's advice, with flags in place of its keyword arguments."""
    message = re.sub(r"first_row=(\d+)", r"--rows \1-", message)
    message = message.replace("first_row= and last_row=", "--rows, as in --rows 2-21")
    return re.sub(r"columns=\((\d+), (\d+)\)", r"--columns \1,\2", message)
