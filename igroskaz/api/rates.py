"""Limits on how often something may be done."""

import time
from collections.abc import Callable, Hashable
from http import HTTPStatus

from igroskaz.refusal import Refusal

REMEMBERED = 10_000


class Rate:
    """A bucket for each key, which holds `burst` and refills at `per_second`."""

    def __init__(
        self, burst: int, per_second: float, wall: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._per_second, self._wall = burst, per_second, wall
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def check(self, key: Hashable) -> None:
        if self._left(key) < 1:
            raise Refusal("too_fast", HTTPStatus.TOO_MANY_REQUESTS)

    def spend(self, key: Hashable, amount: float = 1) -> None:
        self.check(key)
        left = self._left(key) - amount
        self._buckets.pop(key, None)
        self._buckets[key] = (left, self._wall())
        if len(self._buckets) > REMEMBERED:
            del self._buckets[next(iter(self._buckets))]

    def _left(self, key: Hashable) -> float:
        left, then = self._buckets.get(key, (self._burst, self._wall()))
        return min(self._burst, left + (self._wall() - then) * self._per_second)
