"""Helpers for immutable values."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import attrs

T = TypeVar("T")


class FrozenDict(dict[str, T]):
    """A read-only dict that hashes and pickles, which a MappingProxyType does not."""

    __slots__ = ()

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this mapping is read-only; copy it with dict()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def builder(cls: type[T]) -> Callable[..., T]:
    """A fast positional constructor for a frozen attrs class, with no converters or checks.

    A frozen ``__init__`` makes a call for each field, which would be most of the cost of a draw.
    This fills in an object of a mutable subclass, and then changes the object's class.
    """
    names = [field.name for field in attrs.fields(cls)]  # type: ignore[arg-type]
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    draft = type("Draft", (cls,), {"__slots__": (), **thawed})
    lines = [
        f"def build({', '.join(names)}):",
        "self = draft()",
        *(f"self.{name} = {name}" for name in names),
        "self.__class__ = cls",
        "return self",
    ]
    scope: dict[str, Any] = {"draft": draft, "cls": cls}
    exec("\n    ".join(lines), scope)
    build: Callable[..., T] = scope["build"]
    return build
