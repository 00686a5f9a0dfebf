"""Reading JSON that nobody has checked, with errors that say where the fault is."""

import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from .checks import show
from .errors import OldMaidError, RecordError
from .randomness import check_seed

T = TypeVar("T")
P = ParamSpec("P")

MIB = 2**20
_TYPE_NAMES = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def parse(text: str | bytes, what: str, max_bytes: int) -> object:
    """`what` names the text in errors, as in "the record"."""
    check_size(text, what, max_bytes)
    if isinstance(text, str):
        text = text.lstrip("\ufeff")  # json.loads skips a byte order mark only in bytes.
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecordError:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        problem = f"{place}: {what} is cut short or is not JSON ({error.msg})"
        raise RecordError(problem if error.doc.strip() else f"{what} is empty") from None
    except UnicodeDecodeError as error:
        raise RecordError(
            f"byte {error.start} is not valid {error.encoding.upper()}; "
            f"{what} is cut short, or needs saving again as UTF-8"
        ) from None
    except RecursionError:
        raise RecordError(f"{what} is nested too deeply to read") from None
    except ValueError:
        raise RecordError(f"{what} holds a number that is too long to read") from None


def check_size(text: str | bytes, what: str, max_bytes: int) -> None:
    if len(text) > max_bytes or (
        isinstance(text, str) and len(text.encode(errors="replace")) > max_bytes
    ):
        raise RecordError(f"{what} is larger than the limit of {max_bytes // MIB} MiB")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    value = dict(pairs)
    if len(value) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"the key {show(key)} is repeated in one object")
    return value


class Fields:
    """A JSON object whose fields are taken one by one. Any left over is an error, not a loss."""

    __slots__ = ("_rest",)

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise _mistyped(value, dict, "it")
        self._rest: dict[str, Any] = dict(value)

    def take(self, key: str, kind: type[T]) -> T:
        if key not in self._rest:
            raise RecordError(f"{show(key)} is missing")
        value = self._rest.pop(key)
        if type(value) is not kind:
            return typed(value, kind, show(key))
        return value

    def maybe(self, key: str, kind: type[T]) -> T | None:
        value = self._rest.pop(key, None)
        return value if value is None or type(value) is kind else typed(value, kind, show(key))

    def done(self) -> None:
        for key in self._rest:
            raise RecordError(f"{show(key)} does not belong here")


class OpenFields(Fields):
    """An object to which a later release may have added keys."""

    __slots__ = ()

    def done(self) -> None:
        return


def typed(value: object, kind: type[T], what: str) -> T:
    # JSON has one type of number, and some writers give every number a point.
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise _mistyped(value, kind, what)
    return value


def _mistyped(value: object, kind: type, what: str) -> RecordError:
    return RecordError(f"{what} must be {_TYPE_NAMES[kind]}, not {show(value)}")


def read_seed(fields: Fields) -> int:
    """A seed is kept as digits, as JavaScript would round a number. No error may show them."""
    text = fields.take("seed", object)
    if not isinstance(text, str) or not re.fullmatch("[0-9]{1,78}", text):
        raise RecordError("'seed' must be a string of up to 78 digits")
    return check_seed(int(text))


def within(place: str, read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a reader, and put the place in front of any error."""
    try:
        return read(*args, **kwargs)
    except OldMaidError as error:
        raise RecordError(f"{place}: {error}") from None
