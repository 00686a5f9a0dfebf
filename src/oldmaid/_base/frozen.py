"""Helpers for immutable values."""

from collections.abc import Callable
from typing import Any, NoReturn, ParamSpec, TypeVar

import attrs

K = TypeVar("K")
T = TypeVar("T")
P = ParamSpec("P")


class FrozenDict(dict[K, T]):
    """A read-only dict that hashes and pickles, which a MappingProxyType does not."""

    __slots__ = ()

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this mapping is read-only; copy it with dict()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def builder(cls: Callable[P, T]) -> Callable[P, T]:
    """A fast constructor for a frozen attrs class. It converts and checks nothing.

    A frozen ``__init__`` makes a call for each field, and every move makes an event, a turn and
    often a view. So this fills in a mutable subclass, and then changes its class. That is done
    before anything else refers to the object, as otherwise a free-threaded Python would pause
    every thread for it.
    """
    assert isinstance(cls, type)
    fields = attrs.fields(cls)
    lines = [
        f"def build(*, {', '.join(field.alias for field in fields)}):",
        "self = draft()",
        *(f"self.{field.name} = {field.alias}" for field in fields),
        "self.__class__ = cls",
        "return self",
    ]
    mutable = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    draft = type("Draft", (cls,), {"__slots__": (), **mutable})
    scope: dict[str, Any] = {"draft": draft, "cls": cls}
    exec("\n    ".join(lines), scope)
    build: Callable[P, T] = scope["build"]
    build.__kwdefaults__ = {
        field.alias: field.converter(field.default) if field.converter else field.default
        for field in fields
        if field.default is not attrs.NOTHING
    }
    return build
