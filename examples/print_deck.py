"""Write a deck as a page to print and cut out. Open the page in a browser to print it.

With --deck, each row of a word list makes a pair. With a folder of pictures, each makes a pair of
twins, and its file's name is their face. With both, each picture goes on the face that it is named
after. A picture named "Old Maid" goes on the odd card. With neither, the deck pairs six shapes with
their German names.
"""

import argparse
import base64
import os
import sys
import unicodedata
import warnings
from pathlib import Path

import oldmaid
from oldmaid import TwinDeck, Variant, svg

from support import table_setup as setup
from support import word_list

SHAPES = {
    ("circle", "der Kreis"): '<circle cx="50" cy="50" r="40" fill="#e4572e"/>',
    ("square", "das Quadrat"): '<path d="M14 14h72v72h-72z" fill="#2e86ab"/>',
    ("triangle", "das Dreieck"): '<path d="M50 12l42 74h-84z" fill="#4c9f70"/>',
    ("rectangle", "das Rechteck"): '<path d="M6 28h88v44h-88z" fill="#8e5ea2"/>',
    ("hexagon", "das Sechseck"): '<path d="M28 12h44l22 38-22 38h-44l-22-38z" fill="#d17a22"/>',
    ("star", "der Stern"): '<path d="M50 8l26 80-68-50h84l-68 50z" fill="#f0b400"/>',
}

# What browsers can show. The mimetypes module knows other kinds too, and differs between systems.
MEDIA_TYPES = {
    ".apng": "image/apng",
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".gif": "image/gif",
    ".ico": "image/x-icon",
    ".jfif": "image/jpeg",
    ".jpe": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}

# Where a sheet's first card begins. Only a file that has this near its start is written over.
START_OF_CARDS = '</style>\n<section>\n<figure><svg xmlns="http://www.w3.org/2000/svg"'


def data_uri(content: bytes, media_type: str) -> str:
    """A picture that is part of the page, so that the page can be sent on by itself."""
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def shapes() -> tuple[Variant, dict[str, str]]:
    pictures = {}
    for (english, _), shape in SHAPES.items():
        drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{shape}</svg>'
        pictures[english] = data_uri(drawing.encode(), "image/svg+xml")
    return Variant("Shapes", TwinDeck(list(SHAPES))), pictures


def read_pictures(folder: Path) -> dict[str, str]:
    """Each picture by its file's name. Any other file is reported, unless it is hidden."""
    pictures = {}
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        media_type = MEDIA_TYPES.get(path.suffix.lower())
        if media_type is None or not path.is_file():
            print(f"Left out {path.name}: if it is a picture, save it as PNG, JPEG or WebP")
            continue
        face = unicodedata.normalize("NFC", path.stem)  # A Mac may keep an accent apart.
        if face in pictures:
            raise setup.UsageError(f"there are two pictures named {face}; rename one")
        pictures[face] = data_uri(path.read_bytes(), media_type)
    if not pictures:
        raise setup.UsageError(f"there are no pictures that a browser can show in {folder}")
    return pictures


def read_cards(args: argparse.Namespace) -> tuple[Variant, dict[str, str]]:
    deck = word_list.read_deck(args, setup.shared_prompts(args))
    if args.folder is None:
        return shapes() if deck is None else (Variant("Words", deck), {})
    pictures = read_pictures(args.folder)
    if deck is None:
        deck = TwinDeck(face for face in pictures if face != "Old Maid")
    faces = {card.rank for card in deck.cards}
    faces |= {face.replace("\N{SOFT HYPHEN}", "") for face in faces}  # A file's name needs none.
    for name in sorted(pictures.keys() - faces):
        print(f"Left out the picture {name}: no face is spelled like that")
    return Variant("Pictures", deck), pictures


def check_output(output: Path, deck: Path | None) -> None:
    """Refuse to write over anything but an earlier sheet, or under a name that is not a page's."""
    if output.exists() and deck and deck.exists() and output.samefile(deck):
        raise setup.UsageError(f"{output} is the word list; give --output another name")
    if output.suffix.lower() not in (".html", ".htm"):
        raise setup.UsageError(
            "--output must end in .html; for a PDF, open that page in a browser and print it to one"
        )
    if os.path.lexists(output) and not is_sheet(output):
        raise setup.UsageError(
            f"{output} exists, and is not a sheet of cards; move it, or give --output another name"
        )


def is_sheet(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as file:
        start = file.read(4000)
    return start.startswith("<!doctype html>") and START_OF_CARDS in start


def main() -> None:
    setup.survive_any_terminal()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="your own pictures")
    parser.add_argument("--output", type=Path, default=Path("deck.html"), help="the page to write")
    parser.add_argument("--language", default="en", help="of the odd card, as in de or ja")
    word_list.add_flags(parser)
    args = parser.parse_args()
    try:
        if args.folder and args.folder.is_file():
            raise setup.UsageError(f"{args.folder} is no folder; for a word list, use --deck")
        check_output(args.output, args.deck)
        variant, pictures = read_cards(args)
        with warnings.catch_warnings(record=True, action="always") as doubts:
            page = svg.sheet(variant, pictures=pictures, language=args.language)
        word_list.print_warnings(doubts, setup.shared_prompts(args))
        args.output.write_text(page, encoding="utf-8")
    except (setup.UsageError, oldmaid.OldMaidError, OSError) as error:
        sys.exit(f"Sorry: {error}")
    print(f"Wrote {len(variant.deck.cards)} cards to {args.output}")


if __name__ == "__main__":
    main()
