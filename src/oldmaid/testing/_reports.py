"""Saying what is wrong, where, and how to mend it."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from .._base.checks import show
from .._base.errors import LimitError

T = TypeVar("T")


class ContractError(Exception):
    """Its two arguments are what is wrong and how to mend it. `reporting` adds where."""


def require(condition: object, problem: str, mend: str) -> None:
    """Like ``assert``, which ``python -O`` would skip."""
    if not condition:
        raise ContractError(problem, mend)


@contextmanager
def reporting(where: str, mend: str, hint: str = "") -> Iterator[None]:
    """Turn any error into an AssertionError. `mend` is for those that bring no advice."""
    try:
        yield
    except Exception as error:
        cause: BaseException | None = error
        if isinstance(error, ContractError):
            (problem, mend), cause = error.args, error.__cause__
        elif line := _users_line(error):
            problem = f"{line} raised {describe(error.__cause__ or error)}"
            mend = "correct that line; the traceback shows how it was reached"
        else:
            problem = describe(error)
        raise AssertionError(f"{problem}\nWhere: {where}\nTo mend it: {mend}{hint}") from cause


@contextmanager
def expecting_an_end(limit: int, mend: str) -> Iterator[None]:
    """Report a round that reached its limit. A LimitError from the user's own code is not that."""
    try:
        yield
    except LimitError as error:
        if _users_line(error):
            raise
        raise ContractError(f"the round is not over after {limit} draws", mend) from error


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _users_line(error: BaseException) -> str | None:
    """The last line outside the library that an error, or its cause, came through."""
    found = None
    for frame, number in traceback.walk_tb((error.__cause__ or error).__traceback__):
        package, code = frame.f_globals.get("__name__", "").partition(".")[0], frame.f_code
        if package != "oldmaid" and package not in sys.stdlib_module_names:
            found = f"{code.co_qualname}(), at line {number} of {Path(code.co_filename).name},"
    return found


def make(factory: Callable[[int], T], seed: int, example: str) -> T:
    """Call a user's function, having checked that it is one and takes a seed."""
    mend = f"pass a function of the seed, such as {example}"
    require(callable(factory), f"the check needs a function, and got {show(factory)}", mend)
    try:
        return factory(seed)
    except TypeError as error:
        raise ContractError(f"calling it with a seed raised {describe(error)}", mend) from error
