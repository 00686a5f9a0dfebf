"""Parsing JSON that nobody has checked, within limits."""

import json
from array import array
from collections import Counter
from itertools import accumulate

from .checks import show
from .errors import RecordError

MIB = 2**20

_NOT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'"[]{}')
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


def parse(text: str | bytes, what: str, max_bytes: int, max_depth: int) -> object:
    """`what` names the text in errors, as in "the record"."""
    check_size(text, what, max_bytes)
    text = (_decoded(text, what) if isinstance(text, bytes) else text).lstrip("\ufeff")
    if not text or text.isspace():
        raise RecordError(f"{what} is empty")
    if _depth(text) > max_depth:
        raise RecordError(f"the JSON is nested deeper than the limit of {max_depth} levels")
    return _loads(text, what)


def check_size(text: str | bytes, what: str, max_bytes: int) -> None:
    size = len(text)
    if isinstance(text, str) and size <= max_bytes < 4 * size:  # Only then do the bytes matter.
        size = len(text.encode(errors="replace"))
    if size > max_bytes:
        raise RecordError(f"{what} is larger than the limit of {max_bytes // MIB} MiB")


def _decoded(data: bytes, what: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise RecordError(
            f"byte {error.start} is not valid {error.encoding.upper()}; "
            f"{what} is cut short, or needs saving again as UTF-8"
        ) from None


def _depth(text: str) -> int:
    """The parser recurses, so where a program has raised Python's limit it could crash."""
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    outside_strings = b"".join(marks.split(b'"')[::2])
    return max(accumulate(array("b", outside_strings.translate(_STEPS))), default=0)


def _loads(text: str, what: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_object)
    except ValueError as error:
        raise _explained(error, what) from None


def _explained(error: ValueError, what: str) -> RecordError:
    if isinstance(error, RecordError):
        return error
    if isinstance(error, json.JSONDecodeError):
        return RecordError(
            f"line {error.lineno}, column {error.colno}: {what} is cut short or is not JSON "
            f"({error.msg})"
        )
    return RecordError(f"{what} holds a number that is too long to read")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    value = dict(pairs)
    if len(value) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"the key {show(key)} is repeated in one object")
    return value
