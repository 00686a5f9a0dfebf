"""The colours, and SVG elements that converters to PNG can draw as well as browsers."""

import re
from html import escape

from ._text import shortened, width

FELT, RIM, PANEL, BACK, PILE = "#1f6f4f", "#6b4226", "#175a3f", "#2f55a4", "#7b8794"
PAPER, INK, RED, PALE, GOLD, PINK = "#fffdf7", "#1d2330", "#c62838", "#c4e3d3", "#ffd25e", "#ffb3ab"

# resvg knows no generic family, and draws no text unless one of the names is a real font.
# Some of its versions misread a name in quotes.
_FONTS = "system-ui, DejaVu Sans, Arial, sans-serif"
# CairoSVG uses the first font alone, so a line in Chinese, Japanese or Korean names its own.
_CJK_FONTS = f"Noto Sans CJK JP, {_FONTS}"
_CJK = re.compile("[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef]")

_NOT_DRAWN = re.compile("[\xad\u2066-\u2069]")  # The soft hyphen, and Unicode's isolates.
_ISOLATED = re.compile("(^[^\u2066-\u2068]*\u2069|[\u2066-\u2068][^\u2069]*\u2069?)")


class _Picture(str):
    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def document(
    across: int, down: int, name: str, description: str, *parts: str, scale: int = 1
) -> str:
    """A whole picture, with a name for its tooltip and a description for screen readers."""
    return _Picture(
        tag(
            "svg", title(name), *parts, xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {across} {down}", width=across * scale, height=down * scale,
            role="img", aria_label=description, font_family=_FONTS, text_anchor="middle",
            # CairoSVG reads a height in the style as the picture's own, and draws nothing.
            style="max-width:100%;block-size:auto;direction:ltr",
        )
    )  # fmt: skip


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """An element. Its children must be markup already: text goes in through `text_line`."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else round(value, 1)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>"


def moved(x: float, y: float, *parts: str, scale: float = 1, **marks: str) -> str:
    return tag("g", *parts, transform=f"translate({x:.1f} {y:.1f}) scale({scale})", **marks)


def title(text: str) -> str:
    return tag("title", escape(text))


def label(text: str, x: float, y: float, size: float, room: float, **style: str | float) -> str:
    """One line of text. If it had to be cut, the whole of it is the tooltip."""
    short = shortened(text, size, room)
    line = text_line(short, x, y, size, **style)
    return line if short == text else tag("g", title(text), line)


def text_line(text: str, x: float, y: float, size: float, **style: str | float) -> str:
    if _CJK.search(text):
        style["font_family"] = _CJK_FONTS
    # Converters draw Unicode's isolates as boxes, so the markup keeps each direction apart instead.
    parts = [escape(_NOT_DRAWN.sub("", part)) for part in _ISOLATED.split(text)]
    if not any(parts[::2]):
        return tag(
            "text", *parts, x=x, y=y, font_size=size, style="unicode-bidi:plaintext", **style
        )
    parts[1::2] = [tag("tspan", part, style="unicode-bidi:plaintext") for part in parts[1::2]]
    if len(parts) > 1 and "text_anchor" not in style:  # CairoSVG would centre each part by itself.
        x, style["text_anchor"] = x - width(text, size) / 2, "start"
    return tag("text", *parts, x=x, y=y, font_size=size, **style)
