"""A copy of what a referee remembers, which is put back when an event fails."""

from collections import deque
from typing import Any

from igroskaz.plugin_api.referee import Referee


class RefereeMemory:
    """Covers the referee's attributes, its helper objects, and their lists, dicts and sets.

    Tuples, frozen dataclasses and objects of other packages are taken never to change. Everything
    is restored in place, so helpers may keep references to each other.
    """

    def __init__(self, referee: Referee) -> None:
        self._packages = {_package(Referee), _package(type(referee))}
        self._seen = {id(referee.room)}
        self._copies: list[tuple[Any, Any]] = []
        self._copy(referee)

    def restore(self) -> None:
        for container, copy in self._copies:
            container.clear()
            (container.update if isinstance(container, dict | set) else container.extend)(copy)

    def _copy(self, value: object) -> None:
        if id(value) in self._seen:
            return
        if isinstance(value, dict | set | list | deque):
            self._seen.add(id(value))
            self._copies.append((value, value.copy()))
            for item in value.values() if isinstance(value, dict) else value:
                self._copy(item)
        elif self._is_helper(value):
            self._copy(vars(value))

    def _is_helper(self, value: object) -> bool:
        frozen = getattr(getattr(value, "__dataclass_params__", None), "frozen", False)
        return not frozen and hasattr(value, "__dict__") and _package(type(value)) in self._packages


def _package(kind: type) -> str:
    return kind.__module__.partition(".")[0]
