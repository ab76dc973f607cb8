"""The embedding half of the matcher: how near a sentence and its words are to each card."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from models.embeddings import Embedder, Encoding, Vectors, unit
from voice.matching.keywords import Keyword, Keywords
from voice.matching.language import Language
from voice.matching.lexicon import Lexicon, lexicons
from voice.matching.words import Word, split_words

RIVALS = 5  # A sentence that is near to many cards at once is about none of them.
HELD_EXAMPLES = 400  # The vectors of all their tokens are in memory at once.
QUOTED_WORDS = 5  # A prompt is read in a glance.


@dataclass(frozen=True)
class Sense:
    """What a card is about, as unit vectors."""

    topic: Vectors  # Its gloss and `yes` sentences together; a custom card's title in its frames.
    examples: Vectors  # Each of those apart.
    decoy: Vectors  # Its `no` sentences together.


class Senses:
    """The senses of a language's cards. Use `senses`, which makes one for each language."""

    def __init__(self, language: Language, embedder: Embedder) -> None:
        self._language = language
        self._embedder = embedder
        known = list(lexicons(language).values())
        texts = [text for each in known for text in (each.about, *each.yes, *each.no)]
        wholes = {}
        for first in range(0, len(texts), HELD_EXAMPLES):
            batch = texts[first : first + HELD_EXAMPLES]
            encodings = embedder.encode_examples(batch)
            wholes |= {text: each.whole() for text, each in zip(batch, encodings, strict=True)}
        # Every vector leans toward "a sentence of a tale"; only the rest tells them apart.
        self._centre = np.mean(list(wholes.values()), axis=0) if wholes else np.float32(0)
        self._wholes = {text: self._centred(vector) for text, vector in wholes.items()}
        self._topics = {lexicon: self._written(lexicon).topic for lexicon in known}
        self.word_of = lru_cache(1024)(self._word_of)

    def of(self, lexicon: Lexicon) -> Sense:
        if not lexicon.custom:
            return self._written(lexicon)
        encodings = self._embedder.encode_examples(self._framed(lexicon))
        examples = np.stack([self._centred(each.whole()) for each in encodings])
        return Sense(unit(examples.sum(axis=0)), examples, np.zeros_like(examples[0]))

    def topics(self, among: Iterable[Lexicon]) -> Vectors:
        return np.array([self._topics[lexicon] for lexicon in among], np.float32)

    def read(self, text: str, words: Sequence[Word], topics: Vectors) -> "Sentence":
        """The stretch of a text that these words cover, with the mark that closes it."""
        start = words[0].start
        encoding = self._embedder.encode(text[start : words[-1].end + 1])
        content = [word for word in words if word.form not in self._language.stop_words]
        return Sentence(
            Encoding(encoding.tokens, encoding.spans + start), self._centre, content, topics
        )

    def _written(self, lexicon: Lexicon) -> Sense:
        about = self._wholes[lexicon.about]
        yes, no = (
            unit(sum((self._wholes[text] for text in texts), np.zeros_like(about)))
            for texts in (lexicon.yes, lexicon.no)
        )
        examples = np.stack([about, *(self._wholes[text] for text in lexicon.yes)])
        return Sense(unit(yes + about), examples, no)

    def _word_of(self, lexicon: Lexicon) -> Vectors:
        """The card's own words, each in a context that gives it the right sense."""
        texts = self._framed(lexicon) if lexicon.custom else [lexicon.about, *lexicon.yes]
        keywords = Keywords(self._language, [lexicon])
        vectors = []
        for text, encoding in zip(texts, self._embedder.encode_examples(texts), strict=True):
            found = keywords.find(split_words(text, self._language))
            first = min(found, key=lambda keyword: keyword.grade != "check", default=None)
            vectors.append(encoding.part(first.start, first.end) if first else encoding.whole())
        return unit(self._centred(np.stack(vectors)).sum(axis=0))

    def _framed(self, lexicon: Lexicon) -> list[str]:
        return [frame.replace("{}", lexicon.title.lower()) for frame in self._language.frames]

    def _centred(self, vectors: Vectors) -> Vectors:
        return unit(vectors - self._centre)


class Sentence:
    """A sentence as vectors that can be compared with a `Sense`."""

    def __init__(
        self, encoding: Encoding, centre: Vectors, content: Sequence[Word], topics: Vectors
    ) -> None:
        self._encoding = encoding
        self._centre = centre
        self.content = content  # Its words, without the stop words.
        self.whole = unit(encoding.whole() - centre)
        self.words = np.array([self.part(word) for word in content] or [self.whole])
        nearness = topics.reshape(-1, len(self.whole)) @ self.whole
        self._nearest = sorted(enumerate(nearness.tolist()), key=lambda row: -row[1])[: RIVALS + 1]

    def part(self, part: Word | Keyword) -> Vectors:
        return unit(self._encoding.part(part.start, part.end) - self._centre)

    def rivalry(self, own: int | None) -> float:
        """How near it is to the nearest topics, leaving out the one in a card's own row."""
        others = [nearness for row, nearness in self._nearest if row != own]
        return sum(others[:RIVALS]) / RIVALS

    def nearest_words(self, vector: Vectors) -> tuple[int, int]:
        """Where the few words in a row stand that together are nearest to a vector."""
        count = min(QUOTED_WORDS, len(self.content))
        nearness = self.words @ vector
        gains = nearness - nearness.mean() + 1e-6
        runs = (
            (first, last)
            for first in range(len(self.content))
            for last in range(first + min(1, count - 1), min(first + count, len(self.content)))
        )
        first, last = max(runs, key=lambda run: gains[run[0] : run[1] + 1].sum())
        return self.content[first].start, self.content[last].end


@lru_cache(maxsize=4)
def senses(language: Language, embedder: Embedder) -> Senses:
    """The first call on a machine reads every example sentence, which takes some seconds."""
    return Senses(language, embedder)
