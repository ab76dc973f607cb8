"""Game time, which stands still during a break and while the server is down."""

import time
from collections.abc import Callable


class GameClock:
    def __init__(self, wall: Callable[[], float] = time.monotonic) -> None:
        self.wall = wall
        self.running = False
        self._set_to = 0.0
        self._set_at = wall()

    def set(self, now: float, *, running: bool) -> None:
        self._set_to, self._set_at, self.running = now, self.wall(), running

    def now(self) -> float:
        return self.at(self.wall())

    def at(self, moment: float) -> float:
        """The game time of a moment on the wall clock."""
        return max(0.0, self._set_to + (moment - self._set_at if self.running else 0.0))
