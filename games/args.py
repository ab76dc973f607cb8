"""Reads the arguments of an action, which come from outside and may be anything."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from games.game import IllegalMove

T = TypeVar("T", str, int, bool)


@dataclass(frozen=True)
class Args:
    values: Mapping[str, Any]

    def one(self, name: str, kind: type[T]) -> T:
        return _checked(name, self.values.get(name), kind)

    def maybe(self, name: str, kind: type[T]) -> T | None:
        return None if self.values.get(name) is None else self.one(name, kind)

    def flag(self, name: str) -> bool:
        return bool(self.maybe(name, bool))

    def many(self, name: str, kind: type[T]) -> tuple[T, ...]:
        items = self.values.get(name, ())
        if not isinstance(items, list | tuple):
            raise IllegalMove("bad_argument", name=name)
        return tuple(_checked(name, item, kind) for item in items)

    def seconds(self, name: str, default: float) -> float:
        value = self.values.get(name, default)
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise IllegalMove("bad_argument", name=name)
        if not math.isfinite(value):
            raise IllegalMove("bad_argument", name=name)
        return float(value)


def _checked(name: str, value: object, kind: type[T]) -> T:
    if type(value) is not kind:  # True is no seat, and 1 is no flag.
        raise IllegalMove("bad_argument", name=name)
    return value
