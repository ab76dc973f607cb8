"""Game time, which stands still during a break and while the server is down or frozen."""

import time
from collections.abc import Callable

GAP_SECONDS = 3.0  # A server that misses its beats for this long was frozen or asleep.


class GameClock:
    def __init__(self, wall: Callable[[], float] = time.monotonic) -> None:
        self.wall = wall
        self.running = False
        self._set_to = 0.0
        self._set_at = wall()
        self._alive_at: float | None = None  # None until the first beat.
        self._had_gap = False

    def beat(self) -> bool:
        """The server calls this several times a second. It gives whether there was a gap."""
        self._alive_at = self._read_wall()
        had_gap, self._had_gap = self._had_gap, False
        return had_gap and self.running

    def set(self, now: float, *, running: bool) -> None:
        self._set_to, self._set_at, self.running = now, self._read_wall(), running

    def now(self) -> float:
        return self.at(self._read_wall())

    def at(self, moment: float) -> float:
        """The game time of a moment on the wall clock."""
        return max(0.0, self._set_to + (moment - self._set_at if self.running else 0.0))

    def _read_wall(self) -> float:
        """Whoever first reads the clock after a gap takes it out, before any deadline can pass."""
        wall = self.wall()
        if self._alive_at is not None:
            if wall - self._alive_at > GAP_SECONDS:
                self._set_at += wall - self._alive_at
                self._had_gap = True
            self._alive_at = wall
        return wall
