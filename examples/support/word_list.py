"""A deck from a word list's file: the flag --deck, and the flags that go with it."""

import argparse
import codecs
import re
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from oldmaid import Deck, SetupError, TwinDeck

from .list_wording import explain, printable, reading_text, spelled_separator, typed_separator
from .usage import UsageError

MAX_MEGABYTES = 2
NOT_PLAIN_TEXT = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers", ".rtf")
# What spreadsheets write when they are not asked for UTF-8, by the computer's language.
CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "cp949", "gb18030", "cp950", "big5hkscs", "mac_roman"),
)
# A match may have been saved from a list that was split at one of these, and is now asked about.
SAVED_WITH = (None, "\t", ";", ",", ", ", " = ", " - ", "none")


def add_flags(parser: argparse.ArgumentParser) -> None:
    flags = parser.add_argument_group("a deck from a word list")
    flags.add_argument("--deck", type=Path, metavar="FILE", help="text, with a pair on each row")
    flags.add_argument("--rows", help="which to use, as in 2-21, or 2- to skip a heading")
    flags.add_argument("--columns", help="which two to use, as in 2,3 or B,C")
    flags.add_argument("--separator", help='what is between the two, as in ":" or " - ", or tab')
    flags.add_argument("--encoding", help="as in cp1252, for a file that is not in UTF-8")


def read_deck(
    args: argparse.Namespace, prompts: dict[str, str], odd: str | None = "Old Maid"
) -> TwinDeck | None:
    """The deck that the flags ask for, if any. It prints what it read, for the user to check."""
    if args.deck is None:
        for flag in ("rows", "columns", "separator", "encoding"):
            if getattr(args, flag) is not None:
                raise UsageError(f"--{flag} is for a word list, so name its file with --deck")
        return None
    options = parse_options(args)
    try:
        text = read_text(args.deck, args.encoding, prompts)
        with warnings.catch_warnings(record=True, action="always") as doubts:
            deck = TwinDeck.from_text(text, odd=odd, **options)
    except UsageError as error:
        raise UsageError(f"{args.deck}: {error}") from None
    except SetupError as error:
        lines = [f"{args.deck}: {explain(error, prompts)}"]
        for reading in error.details.get("readings", ()):
            flags = flags_for(reading, options["last_row"])
            lines.append(f"  {flags}  {reading_text(reading, prompts)}")
        raise UsageError("\n".join(lines)) from None
    first, second = deck.cards[:2]
    count = len(deck.faces)
    print(prompts["list_read"].format(path=args.deck, count=count, first=first, second=second))
    if all(isinstance(pair, str) for pair in deck.faces):
        print(prompts["list_twins"])
    print_warnings(doubts, prompts)
    return deck


def print_warnings(doubts: list[warnings.WarningMessage], prompts: dict[str, str]) -> None:
    for doubt in doubts:
        print(prompts["list_warning"].format(warning=explain(doubt.message, prompts)))


def flags_for(reading: dict[str, Any], last_row: int | None) -> str:
    separator = spelled_separator(reading["separator"])
    space = "=" if separator.startswith("-") else " "  # Or argparse would take -> for a flag.
    flags = (
        f"--separator {separator}" if separator.isalpha() else f'--separator{space}"{separator}"'
    )
    if reading["first_row"]:
        flags += f" --rows {reading['first_row']}-{last_row or ''}"
    return flags


def gave(args: argparse.Namespace, prompts: dict[str, str], saved: Deck) -> bool:
    """Whether a saved deck came from --deck, in any of the ways that the list can be read."""
    if args.deck is None:
        return False
    options = parse_options(args)
    try:
        text = read_text(args.deck, args.encoding, prompts)
    except UsageError:
        return False  # `read_deck` reports it.
    for separator in [options["separator"]] if args.separator else SAVED_WITH:
        options["separator"] = separator
        with suppress(SetupError), warnings.catch_warnings(action="ignore"):
            deck = TwinDeck.from_text(text, odd=None, **options)
            if what_pairs(deck) == what_pairs(saved):
                return True
    return False


def what_pairs(deck: Deck) -> list[list[str]]:
    """The faces that pair with each other, whatever the order of the rows and their Markdown."""
    groups: dict[Hashable, list[str]] = defaultdict(list)
    for card in deck.cards:
        groups[deck.pair_key(card)].append(str(card).replace("**", ""))
    return sorted(sorted(group) for group in groups.values() if len(group) > 1)


def parse_options(args: argparse.Namespace) -> dict[str, Any]:
    first_row, last_row = (1, None) if args.rows is None else parse_rows(args.rows)
    return {
        "first_row": first_row,
        "last_row": last_row,
        "columns": None if args.columns is None else parse_columns(args.columns),
        "separator": None if args.separator is None else parse_separator(args.separator),
    }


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


def parse_separator(text: str) -> str:
    if not re.fullmatch("[^\r\n]{1,100}", text):
        raise UsageError('--separator takes a few characters, as in --separator ":", or tab')
    return typed_separator(text)


def read_text(path: Path, encoding: str | None, prompts: dict[str, str]) -> str:
    if path.suffix.lower() in NOT_PLAIN_TEXT:
        raise not_text(prompts)
    content = read_bytes(path, prompts)
    text = decode(content, prompts) if encoding is None else decode_as(encoding, content, prompts)
    if "\0" in text:
        raise not_text(prompts)
    return text


def not_text(prompts: dict[str, str]) -> UsageError:
    return UsageError(f"{prompts['file_not_text']} {prompts['file_save_as_csv']}")


def read_bytes(path: Path, prompts: dict[str, str]) -> bytes:
    if path.is_dir():
        raise UsageError("it is a folder, and --deck takes a file")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise UsageError(error.strerror) from None
    if len(content) > MAX_MEGABYTES * 10**6:
        cause = prompts["file_too_large"].format(megabytes=MAX_MEGABYTES)
        raise UsageError(f"{cause} {prompts['file_one_lesson']}")
    return content


def decode(content: bytes, prompts: dict[str, str]) -> str:
    """UTF-8, or what a byte order mark says. A list is too short to guess any other encoding."""
    try:
        import webencodings  # Here, so that everything else runs without it.

        return webencodings.decode(content, "utf-8", errors="strict")[0]
    except ImportError:
        raise UsageError("run `pip install webencodings`, or add --encoding utf-8") from None
    except UnicodeDecodeError as error:
        if b"\0" in content:
            raise not_text(prompts) from None
        row = len(error.object[: error.start + 1].splitlines())
    keys = ("file_not_utf_8", "file_save_as_csv", "file_choose_encoding")
    advice = " ".join(prompts[key].format(row=row) for key in keys)
    readings = {}
    for encoding in CODE_PAGES:
        with suppress(UnicodeError):
            readings[encoding] = re.split("[\r\n]", content.decode(encoding))
    raise UsageError("\n".join([advice, *choices(readings)]))


def choices(readings: dict[str, list[str]], indent: str = "  ") -> Iterator[str]:
    """The first doubtful row as each code page has it. Under those that agree is a later row."""
    by_row = zip(*readings.values(), strict=True)
    versions = next((each for each in by_row if len(set(each)) > 1), None)
    if versions is None:
        return
    groups: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for (encoding, rows), version in zip(readings.items(), versions, strict=True):
        groups[version][encoding] = rows
    for version, group in groups.items():
        flags = " / ".join(f"--encoding {encoding}" for encoding in group)
        yield f"{indent}{flags}  {excerpt(version)}"
        yield from choices(group, indent + "    ")


def excerpt(row: str) -> str:
    """The part of a row around its first letter that is not plain ASCII."""
    start = next((place for place, letter in enumerate(row) if not letter.isascii()), 0)
    return printable(row[max(0, start - 40) : start + 40].strip())


def decode_as(encoding: str, content: bytes, prompts: dict[str, str]) -> str:
    wrong = UsageError(prompts["file_wrong_encoding"].format(encoding=encoding))
    try:
        # Whoever saves the file again as "CSV UTF-8" may leave the old flag in their command.
        if content.startswith(codecs.BOM_UTF8) and "utf-8" not in codecs.lookup(encoding).name:
            raise wrong
        return content.decode(encoding)
    except LookupError:
        raise UsageError(f"--encoding: {encoding!r} is unknown; try utf-8 or cp1252") from None
    except UnicodeError:
        raise wrong from None
