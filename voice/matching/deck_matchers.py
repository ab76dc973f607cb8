"""One matcher for each deck, however many rooms play with it."""

import logging
import threading
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import lru_cache
from typing import TYPE_CHECKING

from voice.background import in_background
from voice.matching.matcher import Matcher
from voice.reading import Match
from voice.table import CardText, Table

if TYPE_CHECKING:
    from models.embeddings.embedder import Embedder

CACHED_TEXTS = 64  # Previews repeat themselves, and the final text repeats the last of them.
CACHED_DECKS = 4  # That no room uses now.

log = logging.getLogger(__name__)


class DeckMatcher:
    """Goes by keywords at once, and by meaning too when the deck's examples have been read."""

    def __init__(self, lang: str, cards: tuple[CardText, ...]) -> None:
        self._lang, self._cards = lang, cards
        self.is_complete = False  # The embeddings have been added, or have failed to load.
        self.learn(None)

    def match(self, text: str, players: tuple[str, ...] = ()) -> Sequence[Match]:
        return self._match(text, players)

    def complete(self, embedder: "Future[Embedder]") -> None:
        try:
            if not embedder.exception():
                self.learn(embedder.result())
        except Exception:
            log.exception("This deck will be matched by keywords alone")
        self.is_complete = True

    def learn(self, embedder: "Embedder | None") -> None:
        self._match = lru_cache(CACHED_TEXTS)(Matcher(self._lang, self._cards, embedder).match)


class Matchers:
    """Keeps matchers by deck and not by table, because players change far more often."""

    def __init__(self, embedder: "Future[Embedder]", on_complete: Callable[[], None]) -> None:
        self._embedder, self._on_complete = embedder, on_complete
        self._in_use = weakref.WeakValueDictionary[tuple[str, tuple[CardText, ...]], DeckMatcher]()
        self._latest: deque[DeckMatcher] = deque(maxlen=CACHED_DECKS)
        self._one_at_a_time = threading.Lock()

    def of(self, table: Table) -> DeckMatcher:
        matcher = self._in_use.get((table.lang, table.cards))
        if matcher is None:
            matcher = self._in_use[table.lang, table.cards] = DeckMatcher(table.lang, table.cards)
            self._latest.append(matcher)
            wanted = weakref.ref(matcher)
            self._embedder.add_done_callback(lambda _: in_background(lambda: self._finish(wanted)))
        return matcher

    def _finish(self, wanted: "weakref.ref[DeckMatcher]") -> None:
        with self._one_at_a_time:
            if matcher := wanted():
                matcher.complete(self._embedder)
        self._on_complete()
