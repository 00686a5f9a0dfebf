"""Small pieces of English."""

from collections.abc import Iterable


def listed(items: Iterable[object]) -> str:
    """``Ana``, ``Ana and Ben``, or ``Ana, Ben and Cem``."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def spaced(items: Iterable[object]) -> str:
    """Cards in a row, with commas only where a face has a space of its own."""
    words = list(map(str, items))
    return (", " if any(" " in word for word in words) else " ").join(words)


def columns(rows: Iterable[tuple[str, ...]]) -> list[str]:
    """Lines of text whose cells are padded to line up."""
    rows = list(rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
