"""Between text and JSON values, within the limits of a record."""

import json
from collections import Counter
from itertools import accumulate
from typing import Any

from .._base.checks import show
from .._base.errors import RecordError

MAX_BYTES = 64 * 2**20
_MAX_DEPTH = 32
_NOT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'"[]{}')

_one_line = json.JSONEncoder(ensure_ascii=False).encode


class Line(dict[str, Any]):
    """An object that is written on one line, as a move is."""


def text_of(record: dict[str, Any]) -> str:
    text = _layout(record, "\n") + "\n"
    _check_size(text)
    return text


def _layout(value: Any, newline: str) -> str:
    """A line for each move, hand and kind of card, so that a diff shows the moves made."""
    inner = newline + "  "
    if type(value) is dict:
        items = (f"{_one_line(key)}: {_layout(item, inner)}" for key, item in value.items())
        return "{" + inner + f",{inner}".join(items) + newline + "}"
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        return (
            "[" + inner + f",{inner}".join(_layout(item, inner) for item in value) + newline + "]"
        )
    return _one_line(value)


def parse(text: str | bytes) -> object:
    if not isinstance(text, str | bytes):
        raise RecordError(f"a record is text or bytes, not {show(text)}; load() takes a path")
    _check_size(text)
    if isinstance(text, bytes):
        try:
            text = text.decode(json.detect_encoding(text))
        except UnicodeDecodeError as error:
            raise RecordError(
                f"byte {error.start} is not valid {error.encoding.upper()}; "
                "the record is cut short, or needs saving again as UTF-8"
            ) from None
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise RecordError("the record is empty")
    _check_depth(text)
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise RecordError(
            f"line {error.lineno}, column {error.colno}: the record is cut short or is not JSON "
            f"({error.msg})"
        ) from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("the record holds a number that is too long to read") from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    value = dict(pairs)
    if len(value) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"the key {show(key)} is repeated in one object")
    return value


def _check_size(text: str | bytes) -> None:
    if len(text) > MAX_BYTES or (
        isinstance(text, str) and len(text.encode(errors="replace")) > MAX_BYTES
    ):
        raise RecordError("the record is larger than the limit of 64 MiB")


def _check_depth(text: str) -> None:
    """The parser recurses, so where a program has raised Python's limit it could crash."""
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    outside_strings = b"".join(marks.split(b'"')[::2])
    depths = accumulate(1 if mark in b"[{" else -1 for mark in outside_strings)
    if any(depth > _MAX_DEPTH for depth in depths):
        raise RecordError(f"the JSON is nested deeper than the limit of {_MAX_DEPTH} levels")
