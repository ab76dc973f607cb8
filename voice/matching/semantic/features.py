"""The features that the logistic heads weigh, computed for one card and one sentence."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from voice.matching.keywords import Keyword
from voice.matching.lexicon import Lexicon
from voice.matching.semantic import heads
from voice.matching.semantic.senses import Sense, SenseSpace, Sentence, Title
from voice.matching.thresholds import EAGER
from voice.matching.words import Token
from voice.text.normalise import fold

MOST_CUSTOM_CARDS = 400  # In a larger deck, each is embedded only when one of its terms is said.
LIKELY_READING = 0.5  # A sure word that is more often another word is judged like a `check` word.
POSSIBLE_READING = 0.3
MEANING_WORDS = 2  # The vector of a one-word preview is near to many cards.
SHORT_WORDS = 4  # A longer sentence is more apt to touch a card by chance.
LISTED_NEARNESS = 0.75  # The least for a synonym from the thesaurus, which the model may not know.
CUE_LETTERS = 70  # Cues that lie farther apart have met by chance.
ALIKE_LETTERS = 4  # A word that begins with as many letters of a title only looks like it.
QUOTED_LETTERS = 40  # Cues that lie farther apart are too long to quote together.


@dataclass(frozen=True)
class Candidate:
    """One reason to think that a card was mentioned."""

    card: str
    start: int  # In the text.
    end: int
    score: float
    head: heads.Head | None = None  # That gave the score, if embeddings had a say.
    evidence: Mapping[str, float] = field(default_factory=dict)


class Scorer:
    """Scores by embeddings for the cards of one table."""

    def __init__(self, space: SenseSpace, cards: Mapping[str, Lexicon]) -> None:
        self._space = space
        self._lexicons = cards
        self._cards: dict[str, Sense] = {}
        self._titles: dict[str, Title] = {}
        is_large = sum(each.custom for each in cards.values()) > MOST_CUSTOM_CARDS
        self.prepare([title for title, each in cards.items() if not (is_large and each.custom)])
        # The cards that are looked for even in a sentence with none of their terms.
        self.guessed = frozenset(self._cards)

    def is_prepared(self, title: str) -> bool:
        return title in self._cards

    def prepare(self, titles: Sequence[str]) -> None:
        """Embed what scoring these cards needs."""
        senses = self._space.of([self._lexicons[title] for title in titles])
        for title, sense in zip(titles, senses, strict=True):
            if self._lexicons[title].custom:
                self._space.word_of(self._lexicons[title])
                self._titles[title] = self._space.title_of(self._lexicons[title])
            self._cards[title] = sense

    def read(self, text: str, words: Sequence[Token]) -> Sentence:
        return self._space.read(text, words)

    def sense(
        self, title: str, keyword: Keyword, cues: Sequence[Keyword], sentence: Sentence
    ) -> Candidate:
        """Whether a keyword is used in the card's sense."""
        lexicon = self._lexicons[title]
        place = (keyword.start, keyword.end)
        evidence = self._nearness(title, sentence)
        evidence["word"] = float(sentence.part(keyword) @ self._space.word_of(lexicon))
        evidence["doubt"] = max(0, 1 - keyword.likelihood / LIKELY_READING)
        evidence["cue"] = min(1, _count(cues, beside=keyword))
        # "He trained" is no train, though "he kissed" is a kiss.
        evidence["verb"] = keyword.verb and (lexicon.thing or not lexicon.scenes)
        if keyword.term in lexicon.listed and keyword.likelihood >= POSSIBLE_READING:
            evidence["word"] = max(evidence["word"], LISTED_NEARNESS)
        return _candidate(title, place, "title" if lexicon.custom else "sense", evidence)

    def meaning(
        self, title: str, weak: Keyword | None, cues: Sequence[Keyword], sentence: Sentence
    ) -> Iterator[Candidate]:
        """Whether a sentence that has no keyword mentions the card all the same."""
        if len(sentence.content) < MEANING_WORDS and not (weak and sentence.content):
            return
        count = _count(cues, beside=weak)
        evidence = self._nearness(title, sentence) | {
            "weak": weak is not None,
            "cue": count >= 1,
            "two_cues": count >= 2,
            "three_cues": count >= 3,
            "conversation": sentence.is_conversation,
        }
        head: heads.Head = "meaning"
        if title in self._titles:
            head = "listed" if self._lexicons[title].scenes else "custom"
            evidence |= self._title_nearness(title, sentence)
        place = (weak.start, weak.end) if weak else (0, 0)
        if not weak and heads.score(head, evidence) >= EAGER:
            lexicon = self._lexicons[title]
            near = self._space.word_of(lexicon) if lexicon.custom else self._cards[title].topic
            place = sentence.quote(_span(cues) or sentence.nearest_word(near))
        yield _candidate(title, place, head, evidence)

    def _title_nearness(self, title: str, sentence: Sentence) -> dict[str, float]:
        own = self._titles[title]
        # The model reads words in pieces, so to it a dragonfly is nearly a dragon.
        start = fold(title)[:ALIKE_LETTERS]
        pairs = zip(sentence.content, (sentence.whitened_words @ own.name).tolist(), strict=True)
        others = [near for word, near in pairs if not word.form.startswith(start)]
        return {
            "title_topic": float(own.topic @ sentence.whitened),
            "word": max(others, default=0.0),
            "titles": sentence.title_rivalry(own),
        }

    def _nearness(self, title: str, sentence: Sentence) -> dict[str, float]:
        sense, concept = self._cards[title], self._lexicons[title].concept
        return {
            "predicted": sentence.predicted.get(concept, 0),
            "length": math.log(1 + max(SHORT_WORDS, len(sentence.content))),
            "topic": float(sense.topic @ sentence.whole),
            "counter": max([0, *(sense.counter_examples @ sentence.whole).tolist()]),
            "rivals": sentence.rivalry(concept),
        }


def _count(cues: Sequence[Keyword], beside: Keyword | None) -> int:
    """The most cues that stand together, leaving out repeats and the keyword itself."""
    others = [cue for cue in cues if not (beside and beside.start <= cue.start < beside.end)]
    terms = {cue.start: cue.term for cue in others}
    together = ({terms[at] for at in terms if 0 <= at - first <= CUE_LETTERS} for first in terms)
    return max(map(len, together), default=0)


def _span(cues: Sequence[Keyword]) -> tuple[int, int] | None:
    if _count(cues, None) > 1 and cues[-1].end - cues[0].start <= QUOTED_LETTERS:
        return cues[0].start, cues[-1].end
    return None


def _candidate(
    title: str, place: tuple[int, int], head: heads.Head, evidence: dict[str, float]
) -> Candidate:
    return Candidate(title, *place, heads.score(head, evidence), head, evidence)
