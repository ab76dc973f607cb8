"""Follows the mentions of a phrase through its previews, so that one mention prompts once."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from voice.events import Mention, Withdrawn
from voice.matching.thresholds import CAREFUL, EAGER, NORMAL
from voice.reading import Match

MISSES_TO_WITHDRAW = 2  # Previews in a row that lack a mention. One alone is often a slip.


@dataclass
class _Given:
    phrase: str
    rank: int  # How many of the thresholds its score has reached.
    misses: int = 0


class Mentions:
    """The mentions given out for words that are not final yet."""

    def __init__(self, only: float | None = None) -> None:
        """A mention is given at each threshold that it reaches, or `only` at one."""
        self._thresholds = (EAGER, NORMAL, CAREFUL) if only is None else (only,)
        self._given: dict[str, _Given] = {}

    def preview(
        self, phrases: Mapping[str, Iterable[Match]], at: float
    ) -> Iterator[Mention | Withdrawn]:
        """The open words may already hold the start of the next phrase."""
        found: set[str] = set()
        for phrase, matches in phrases.items():
            fresh = {card: m for card, m in self._strong(matches).items() if card not in found}
            yield from self._give(phrase, fresh, at)
            found |= set(fresh)
        for card, given in list(self._given.items()):
            given.misses = 0 if card in found else given.misses + 1
            if given.misses >= MISSES_TO_WITHDRAW:
                yield Withdrawn(self._given.pop(card).phrase, card)

    def final(
        self, phrase: str, matches: Iterable[Match], at: float, following: Iterable[Match] = ()
    ) -> Iterator[Mention | Withdrawn]:
        """Close a phrase. A mention that turns out to lie in the `following` words stays open."""
        found, later = self._strong(matches), self._strong(following)
        yield from self._give(phrase, found, at)
        for card, given in list(self._given.items()):
            if card in found:
                del self._given[card]
            elif card not in later:
                del self._given[card]
                yield Withdrawn(given.phrase, card)

    def _strong(self, matches: Iterable[Match]) -> dict[str, Match]:
        return {match.card: match for match in matches if match.score >= self._thresholds[0]}

    def _give(self, phrase: str, found: dict[str, Match], at: float) -> Iterator[Mention]:
        for card, match in found.items():
            rank = sum(match.score >= threshold for threshold in self._thresholds)
            given = self._given.setdefault(card, _Given(phrase, 0))
            if rank > given.rank:
                given.rank = rank
                yield Mention(given.phrase, match, at)
