"""Keeps `help()` on the kit's records to their docstring, their fields and their own methods."""

import inspect
from enum import EnumType
from typing import Any, TypeVar, cast

C = TypeVar("C", bound=type)


class TidyHelp(type):
    """A metaclass. `help()` lists whatever `dir()` gives, and that is mostly a tuple's methods."""

    def __dir__(cls) -> list[str]:
        fields = vars(cls).get("_fields") or vars(cls).get("__dataclass_fields__", ())
        return [name for name in vars(cls) if not name.startswith("_") and name not in fields]

    @property
    def __signature__(cls) -> inspect.Signature:
        kind: Any = cls
        make = kind.__new__ if issubclass(kind, tuple) else kind.__init__
        if not inspect.isfunction(make):
            return inspect.Signature()
        _, *fields = inspect.signature(make).parameters.values()
        return inspect.Signature([field.replace(annotation=field.empty) for field in fields])


class TidyEnum(EnumType):
    """The same for an enumeration, which would list every method of a string or a number."""

    def __dir__(cls) -> list[str]:
        return list(cls.__members__)


def tidy_help(record: C) -> C:
    """Make a `NamedTuple` again with that metaclass, which it cannot be given at first."""
    return cast(C, TidyHelp(record.__name__, record.__bases__, dict(vars(record))))
