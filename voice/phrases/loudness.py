"""Tells the storyteller from the talk around them, by how loud each is."""

from collections import deque
from collections.abc import Sequence
from statistics import median

from voice.timed_words import TimedWord

DISTANT_DECIBELS = 6  # A phrase this far below the loudest recent one may be somebody else's.
ASIDE_DECIBELS = 8  # So may a few words this far below, though sentences do fade at their ends.
ASIDE_WORDS = 3
REFERENCE_WORDS = 4  # Anything shorter may be a shout, and is no reference for the level.
REMEMBERED_SECONDS = 30  # After this long, a new and quieter storyteller is trusted.


class Loudness:
    """The levels of the recent phrases of one source."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, float]] = deque()  # When each ended, and its level.

    def note(self, words: Sequence[TimedWord], at: float) -> None:
        while self._recent and self._recent[0][0] < at - REMEMBERED_SECONDS:
            self._recent.popleft()
        if len(words) >= REFERENCE_WORDS:
            self._recent.append((at, _level(words)))

    def may_be_others(self, words: Sequence[TimedWord], at: float) -> bool:
        """Whether these words, or several of them in a row, came from further away."""
        own = _level(words)
        levels = [level for ended, level in self._recent if ended >= at - REMEMBERED_SECONDS]
        loudest = max([own, *levels])
        runs = (words[first : first + ASIDE_WORDS] for first in range(len(words) - ASIDE_WORDS + 1))
        return own < loudest - DISTANT_DECIBELS or any(
            max(word.decibels for word in run) < loudest - ASIDE_DECIBELS for run in runs
        )


def _level(words: Sequence[TimedWord]) -> float:
    return median(word.decibels for word in words)
