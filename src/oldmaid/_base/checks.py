"""Checks on what callers pass in."""

import operator
import re
import reprlib
from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar

from .errors import OldMaidError, SetupError
from .text import isolate_bidi, visible_text, visible_text_in_1_0

T = TypeVar("T")

MAX_CARDS = 512
MAX_TEXT, MAX_FORFEIT = 100, 500
# Unicode normalisation takes quadratic time at worst, so check a text's length first. This leaves
# room for a name or a face whose every letter is split from its accents.
MAX_DECOMPOSED = 4 * MAX_TEXT

# What would break a line of a log, drive a terminal, or not fit in UTF-8 or XML.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")

_REPR = reprlib.Repr()
_REPR.maxlevel, _REPR.maxstring, _REPR.maxother = 2, 60, 60


def show(value: object) -> str:
    """A repr that is short enough for a message, whatever the value."""
    try:
        return isolate_bidi(_REPR.repr(value))
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


class SavedText(str):
    """Text that only 1.0's checks pass. Saved games must open, so it is let through."""

    __slots__ = ()


def saved_text(text: str) -> str:
    """Mark a name or a face as read from a saved game, if it shows nothing but 1.0 took it."""
    is_blank = len(text) <= MAX_FORFEIT and not visible_text(text)
    return SavedText(text) if is_blank and visible_text_in_1_0(text) else text


def check_text(value: object, what: str, limit: int = MAX_TEXT) -> str:
    if not isinstance(value, str):
        raise SetupError(f"{what} must be a string, not {show(value)}")
    if len(value) > limit:
        raise SetupError(
            f"{what} has {len(value)} characters, and the limit is {limit}: {show(value)}"
        )
    if not visible_text(value) and not isinstance(value, SavedText):
        raise SetupError(f"{what} is blank; give it at least one visible character")
    if not value.isprintable() and (found := _UNPRINTABLE.search(value)):
        raise SetupError(f"{what}, {show(value)}, holds the control character {found[0]!r}")
    return value


def whole_number(value: object) -> int | None:
    """Any integer, NumPy's too, but never a bool."""
    if type(value) is int:
        return value
    try:
        return None if isinstance(value, bool) else operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        return None


def check_int(
    value: object,
    what: str,
    low: int,
    high: int | None = None,
    error: type[OldMaidError] = SetupError,
) -> int:
    number = whole_number(value)
    if number is not None and low <= number and (high is None or number <= high):
        return number
    span = f"of at least {low}" if high is None else f"from {low} to {high}"
    raise error(f"{what} must be a whole number {span}, not {show(value)}")


def check_type(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise SetupError(f"{what} must be a {kind.__name__}, not {show(value)}")
    return value


def check_list(
    values: object, what: str, limit: int, error: type[OldMaidError] = SetupError
) -> tuple[Any, ...]:
    """Take an ordered collection, reading at most one item past the limit."""
    if isinstance(values, (list, tuple)) and len(values) <= limit:
        return tuple(values)
    if isinstance(values, (set, frozenset)):
        raise error(f"{what} must be a list: a set has no fixed order")
    if isinstance(values, (str, bytes)) or not isinstance(values, Iterable):
        raise error(f"{what} must be a list, not {show(values)}")
    items = tuple(islice(values, limit + 1))
    if len(items) > limit:
        raise error(f"{what} must have at most {limit} items")
    return items
