"""How a user's own text looks on a screen, and laying text out in columns."""

import re
import unicodedata
from collections.abc import Iterable

SOFT_HYPHEN = "\xad"
_SELECTORS = re.compile("[\ufe0e\ufe0f]")  # They ask for a symbol as text, or as an emoji.

# Unicode's default-ignorable characters outside category Cf, and two that are drawn as nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U0001d159\U000e0000-\U000e0fff]"
)

# Where such characters do show: in a region's flag, joining emoji, and choosing a letter's shape.
_EMOJI = "\u2190-\u27ff\u2b00-\u2bff\U0001f300-\U0001faff"
_SHOWN = re.compile(
    "(\U0001f3f4[\U000e0030-\U000e007a]{2,7}\U000e007f"
    f"|(?<=[{_EMOJI}])\u200d(?=[{_EMOJI}])"
    "|(?<=[\u1820-\u18aa])[\u180b-\u180f]"
    "|(?<=[\u3400-\u9fff\U00020000-\U0003ffff])[\ufe00-\ufe0d\U000e0100-\U000e01ef])"
)

# Cyrillic and Greek letters, and punctuation, that most fonts draw as these Latin ones.
_LOOKALIKES = str.maketrans(
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425"
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456"
    "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7\u03bf"
    "\u2018\u2019\u02bc\u2010\u2011\u2013\u2212",
    "ABEKMHOPCTX" + "aeopcyxi" + "ABEZHIKMNOPTYXo" + "'''----",
) | {0xFEE0 + code: code for code in range(0x21, 0x7F)}  # And the full-width forms.

_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_CHANGES_DIRECTION = {"R", "AL", "AN", "LRE", "RLE", "LRO", "RLO", "PDF"}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def columns(rows: Iterable[tuple[str, ...]]) -> list[str]:
    """Lines of text whose cells are padded to line up."""
    import wcwidth  # Here, as a program that prints no table need not wait for it to load.

    rows = [tuple(map(isolate_bidi, row)) for row in rows]
    widths = [max(map(wcwidth.width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(wcwidth.ljust, row, widths)).rstrip() for row in rows]


def html_table(caption: str, head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Every cell is text. The classes stop a notebook from reading dollar signs as TeX."""
    from html import escape  # Here, as only notebooks need it, and it is slow to import.

    def row(tag: str, cells: Iterable[object]) -> str:
        texts = (escape(isolate_bidi(str(cell))) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    lines = [row("th", head), *(row("td", cells) for cells in rows)]
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f"<caption>{escape(caption)}</caption>{''.join(lines)}</table>"
    )


def visible_text(text: str) -> str:
    """The text as it looks: without outer spaces, marks that show nothing, or split accents."""
    if text.isascii():
        return text.strip()
    parts = _SHOWN.split(_SELECTORS.sub("", text))
    parts[::2] = [_without_format_marks(_BLANK.sub("", part)) for part in parts[::2]]
    return unicodedata.normalize("NFC", "".join(parts)).strip()


def without_soft_hyphens(text: str) -> str:
    """A word as it is spelled. A soft hyphen only says where it may break, and cannot be seen."""
    return text.replace(SOFT_HYPHEN, "")


def looks_of(text: str) -> str:
    """The same for two texts that a reader could not tell apart on a card."""
    return " ".join(visible_text(text).translate(_LOOKALIKES).split())


def visible_text_in_1_0(text: str) -> str:
    """`visible_text` as the first release had it. Text that passed then is in saved files."""
    return unicodedata.normalize("NFC", _SELECTORS.sub("", _without_format_marks(text))).strip()


def _without_format_marks(text: str) -> str:
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")


def isolate_bidi(text: str) -> str:
    """The text, in Unicode's isolates if it could change the direction of the line around it."""
    if text.isascii():
        return text
    depth, strays, turns = 0, 0, False
    for kind in map(unicodedata.bidirectional, text):
        if kind in ("LRI", "RLI", "FSI"):
            depth += 1
        elif kind == "PDI" and depth:
            depth -= 1
        elif kind == "PDI":
            strays += 1
        elif kind in _CHANGES_DIRECTION and not depth:
            turns = True
    if turns or strays or depth:  # The text's own isolates must not use up ours.
        return _ISOLATE * (1 + strays) + text + _END_ISOLATE * (1 + depth)
    return text
