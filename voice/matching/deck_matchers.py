"""One matcher for each deck, however many rooms play with it."""

import logging
import threading
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from voice.background import in_background
from voice.matching.matcher import Matcher
from voice.reading import Match
from voice.table import CardText, Table

if TYPE_CHECKING:
    from models.embeddings.embedder import Embedder

CACHED_TEXTS = 64  # Previews repeat themselves, and the final text repeats the last of them.
LARGE_DECK = 200  # Cards.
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
        self._keeping = threading.Lock()
        # Decks are embedded one at a time, but a small one never waits for a large one.
        self._small_decks, self._large_decks = threading.Lock(), threading.Lock()

    def of(self, table: Table) -> DeckMatcher:
        """Any thread may call this. It builds the keywords of a new deck before it returns."""
        key = table.lang, table.cards
        if matcher := self._in_use.get(key):
            return matcher
        built = DeckMatcher(*key)
        with self._keeping:
            matcher = self._in_use.setdefault(key, built)
        if matcher is built:
            self._latest.append(matcher)
            turn = self._large_decks if len(table.cards) > LARGE_DECK else self._small_decks
            finish = partial(self._finish, weakref.ref(matcher), turn)
            self._embedder.add_done_callback(lambda _: in_background(finish))
        return matcher

    def _finish(self, wanted: "weakref.ref[DeckMatcher]", turn: threading.Lock) -> None:
        with turn:
            if matcher := wanted():
                matcher.complete(self._embedder)
        self._on_complete()
