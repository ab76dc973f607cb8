"""How near a sentence and its words are to each card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from models.embeddings.embedder import Embedder, Encoding, Vectors, unit
from voice.matching.keywords import Keyword, Keywords
from voice.matching.language import Language
from voice.matching.lexicon import Lexicon, scenes
from voice.matching.semantic.example_regression import (
    ExampleRegression,
    lemmas_of,
    shipped_regression,
)
from voice.matching.words import Token, tokens_of
from voice.text.normalise import one_alphabet

BACKGROUND = "fairy-tale"  # The scenes that stand for everything a tale may be about.
RIVALS = 5  # A sentence that is near to many concepts at once is about none of them.
NAME_WEIGHT = 2  # A card's gloss or title counts as this many of its sentences.
SYNONYM_NEARNESS = 0.7
QUOTED_WORDS = 9  # A prompt is read in a glance.
LEAST_QUOTED_WORDS = 3
LEAST_NARRATION_WORDS = 5  # A shorter sentence is more likely a remark.
CACHED_CARDS = 1024


@dataclass(frozen=True)
class Sense:
    """What a card is about, as unit vectors."""

    topic: Vectors  # Its gloss, `yes` sentences and scenes together.
    counter_examples: Vectors  # Its `no` sentences.


@dataclass(frozen=True)
class Title:
    """What a custom card is about, in the regression's whitened space."""

    name: Vectors
    topic: Vectors  # Its name and its scenes together.
    synonyms: NDArray[np.intp]  # The regression's titles that mean the same, and so are no rivals.


class SenseSpace:
    """A space in which sentences lie by what they are about. Use `sense_space` to get one."""

    def __init__(
        self, language: Language, embedder: Embedder, regression: ExampleRegression
    ) -> None:
        self._language = language
        self.regression = regression
        embedder.check_matches(regression.fingerprint)
        self._embedder = embedder
        background = scenes(BACKGROUND)
        vectors = embedder.embed_examples([text for each in background.values() for text in each])
        groups = np.split(vectors, np.cumsum([len(each) for each in background.values()])[:-1])
        # All sentences of tales share this part of their vectors, so it is subtracted.
        self._centre = vectors.mean(axis=0)
        self.concepts = list(background)
        self.topics = unit(np.stack([self.place(group).sum(axis=0) for group in groups]))
        self.word_of = lru_cache(CACHED_CARDS)(self._word_of)

    def place(self, vectors: Vectors) -> Vectors:
        """The model's vectors in this space."""
        return unit(vectors - self._centre)

    def of(self, cards: Sequence[Lexicon]) -> list[Sense]:
        texts = [text for card in cards for text in sentences(card, self._language)]
        if not texts:
            return []
        vectors = dict(zip(texts, self.place(self._embedder.embed_examples(texts)), strict=True))
        found = []
        for card in cards:
            rows = np.stack([vectors[text] for text in sentences(card, self._language)])
            examples, counter_examples = np.split(rows, [len(rows) - len(card.no)])
            names = len(_names(card, self._language))
            topic = examples[:names].mean(axis=0) * NAME_WEIGHT + examples[names:].sum(axis=0)
            found.append(Sense(unit(topic), counter_examples))
        return found

    def title_of(self, card: Lexicon) -> Title:
        names = _names(card, self._language)
        rows = self.regression.place(self._embedder.embed_examples([*names, *card.scenes]))
        name = unit(rows[: len(names)].sum(axis=0))
        topic = unit(name * NAME_WEIGHT + rows[len(names) :].sum(axis=0))
        return Title(name, topic, np.flatnonzero(self.regression.titles @ name > SYNONYM_NEARNESS))

    def read(self, text: str, words: Sequence[Token]) -> "Sentence":
        """The part of a text that these words cover, with the mark that closes it."""
        start = words[0].start
        encoding = self._embedder.encode(text[start : words[-1].end + 1])
        content = [word for word in words if word.form not in self._language.stop_words]
        predicted = self.regression.predict(encoding.whole(), lemmas_of(content, self._language))
        is_conversation = (
            len(words) < LEAST_NARRATION_WORDS
            or text[words[-1].end :].startswith("?")
            or any(word.form in self._language.persons for word in words)
        )
        placed = Encoding(encoding.tokens, encoding.spans + start)
        return Sentence(placed, self, words, content, predicted, is_conversation=is_conversation)

    def _word_of(self, lexicon: Lexicon) -> Vectors:
        """The card's own words, each in a context that gives it the right sense."""
        texts = [*_names(lexicon, self._language), *lexicon.yes]
        keywords = Keywords(self._language, [lexicon])
        vectors = []
        for text, encoding in zip(texts, self._embedder.encode_examples(texts), strict=True):
            found = keywords.find(tokens_of(text, self._language))
            named = (keyword for keyword in found if keyword.grade != "cue")
            first = min(named, key=lambda keyword: keyword.grade != "check", default=None)
            vectors.append(encoding.part(first.start, first.end) if first else encoding.whole())
        return unit(self.place(np.stack(vectors)).sum(axis=0))


def sentences(lexicon: Lexicon, language: Language) -> list[str]:
    """All that the model reads about a card, with the counter-examples last."""
    return [*_names(lexicon, language), *lexicon.yes, *lexicon.scenes, *lexicon.no]


def _names(lexicon: Lexicon, language: Language) -> list[str]:
    if not lexicon.custom:
        return [lexicon.about]
    return [frame.replace("{}", one_alphabet(lexicon.title).lower()) for frame in language.frames]


class Sentence:
    """A sentence as vectors that can be compared with a `Sense`."""

    def __init__(
        self,
        encoding: Encoding,
        space: SenseSpace,
        tokens: Sequence[Token],
        content: Sequence[Token],
        predicted: Mapping[str, float],
        *,
        is_conversation: bool,
    ) -> None:
        self.is_conversation = is_conversation
        self._tokens = tokens
        self.predicted = predicted  # The regression's score for each concept.
        self._encoding = encoding
        self._space = space
        self.content = content  # Its words, without the stop words.
        parts = [encoding.part(word.start, word.end) for word in content]
        self.whole = space.place(encoding.whole())
        self._parts = np.stack(parts or [encoding.whole()])
        self.words = space.place(self._parts)
        nearness = (space.topics @ self.whole).tolist()
        self._nearest = sorted(zip(nearness, space.concepts, strict=True))[: -RIVALS - 2 : -1]

    @cached_property
    def whitened(self) -> Vectors:
        """The sentence in the regression's whitened space, for custom cards."""
        return self._space.regression.place(self._encoding.whole())

    @cached_property
    def whitened_words(self) -> Vectors:
        return self._space.regression.place(self._parts)

    @cached_property
    def _titles(self) -> Vectors:
        return self._space.regression.titles @ self.whitened

    def part(self, keyword: Keyword) -> Vectors:
        return self._space.place(self._encoding.part(keyword.start, keyword.end))

    def rivalry(self, own: str) -> float:
        """How near it is to the nearest concepts, leaving out a card's own."""
        others = [nearness for nearness, concept in self._nearest if concept != own]
        return float(sum(others[:RIVALS])) / RIVALS

    def title_rivalry(self, own: Title) -> float:
        """How near it is to the nearest known titles, leaving out a card's own."""
        others = np.delete(self._titles, own.synonyms)
        return float(np.partition(others, -RIVALS)[-RIVALS:].mean())

    def nearest_word(self, vector: Vectors) -> tuple[int, int]:
        """Where the word stands that is nearest to a vector."""
        word = self.content[int(np.argmax(self.words @ vector))]
        return word.start, word.end

    def quote(self, place: tuple[int, int]) -> tuple[int, int]:
        """The place widened to what a player can recognise: the sentence, or else its clause."""
        tokens = self._tokens
        inside = [at for at, token in enumerate(tokens) if place[0] <= token.start < place[1]]
        clauses = {tokens[at].clause for at in inside}
        around = [at for at, token in enumerate(tokens) if token.clause in clauses]
        if len(tokens) <= QUOTED_WORDS or len(around) < LEAST_QUOTED_WORDS:
            around = list(range(len(tokens)))
        spare = max(0, QUOTED_WORDS - (inside[-1] - inside[0] + 1))
        last = min(around[-1], max(inside[-1] + spare // 2, around[0] + QUOTED_WORDS - 1))
        first = max(around[0], min(inside[0], last - QUOTED_WORDS + 1))
        while around[-1] > last > inside[-1] and tokens[last] not in self.content:
            last -= 1  # A cut must not leave "of the" hanging.
        return tokens[first].start, tokens[last].end


@lru_cache(maxsize=4)
def sense_space(language: Language, embedder: Embedder) -> SenseSpace:
    """The first call on a machine reads the scenes, which takes some seconds."""
    return SenseSpace(language, embedder, shipped_regression())
