"""Which words of a phrase touch which cards. docs/matching.md tells how."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from models.embeddings import Embedder
from voice.events import CardText, Match
from voice.matching import heads
from voice.matching.custom import lexicon_for
from voice.matching.keywords import Keyword, Keywords
from voice.matching.language import language
from voice.matching.lexicon import Lexicon, lexicons, title_key
from voice.matching.senses import Senses, Sentence, senses
from voice.matching.thresholds import EAGER
from voice.matching.words import Word, split_words

SURE = 0.95
UNJUDGED = 0.55  # A `check` word, when there are no embeddings to judge it.
ARGUABLE = 0.4  # It prompts only at an eager table.
LIKELY_READING = 0.5  # A sure word that is more often another word is judged like a `check` word.
POSSIBLE_READING = 0.3
SENTENCE_WORDS = 40  # The network reads a longer one in parts.
MEANING_WORDS = 2  # The first word of a preview is near to anything.


@dataclass(frozen=True)
class Clue:
    """One reason to think that a card was mentioned."""

    card: str
    start: int  # In the text.
    end: int
    score: float
    head: heads.Head | None = None  # That gave the score, if embeddings had a say.
    evidence: Mapping[str, float] = field(default_factory=dict)


class Matcher:
    def __init__(
        self,
        lang: str,
        cards: Sequence[CardText],
        embedder: Embedder | None,
        *,
        without: Sequence[str] = (),
    ) -> None:
        """With no embedder it goes by keywords alone.

        The lexicons of the titles in `without` are hidden, to measure how custom cards would fare.
        """
        self._language = language(lang)
        hidden = {title_key(title, self._language) for title in without}
        known = {key: each for key, each in lexicons(self._language).items() if key not in hidden}
        self._lexicons = {card.title: lexicon_for(card, self._language, known) for card in cards}
        self._keywords = Keywords(self._language, set(self._lexicons.values()), known.values())
        self._judge = None
        if embedder is not None:
            self._judge = _Judge(senses(self._language, embedder), self._lexicons, known)

    def match(self, text: str) -> list[Match]:
        """The best words for each card that the text touches, in the order of the text."""
        best: dict[str, Clue] = {}
        for clue in self.clues(text):
            if clue.score >= EAGER and (
                clue.card not in best or clue.score > best[clue.card].score
            ):
                best[clue.card] = clue
        return [
            Match(clue.card, text[clue.start : clue.end], round(clue.score, 3))
            for clue in sorted(best.values(), key=lambda clue: clue.start)
        ]

    def clues(self, text: str) -> Iterator[Clue]:
        """Everything that was weighed, however slight."""
        for _, group in groupby(split_words(text, self._language), lambda word: word.sentence):
            words = list(group)
            keywords = sorted(self._keywords.find(words), key=lambda each: (each.start, -each.end))
            for part in _parts(words):
                found: dict[Lexicon, list[Keyword]] = defaultdict(list)
                for keyword in keywords:
                    if part[0].start <= keyword.start < part[-1].end:
                        found[keyword.lexicon].append(keyword)
                sentence = self._judge.read(text, part) if self._judge else None
                for title, lexicon in self._lexicons.items():
                    yield from self._card_clues(title, found[lexicon], sentence)

    def _card_clues(
        self, title: str, keywords: Sequence[Keyword], sentence: Sentence | None
    ) -> Iterator[Clue]:
        judge = self._judge
        weak = None
        for keyword in keywords:
            if keyword.grade == "never":
                continue
            if keyword.denied or keyword.grade == "weak":
                if keyword.likelihood >= POSSIBLE_READING:
                    yield Clue(title, keyword.start, keyword.end, ARGUABLE)
                    weak = weak or keyword
            elif keyword.grade == "sure" and keyword.likelihood >= LIKELY_READING:
                yield Clue(title, keyword.start, keyword.end, SURE)
            elif judge and sentence:
                yield judge.sense(title, keyword, sentence)
            else:
                score = UNJUDGED if keyword.likelihood >= POSSIBLE_READING else ARGUABLE
                yield Clue(title, keyword.start, keyword.end, score)
        # A false friend or a denial draws the whole sentence toward the card, and proves nothing.
        misleading = any(keyword.grade == "never" or keyword.denied for keyword in keywords)
        settled = any(keyword.grade in ("sure", "check") for keyword in keywords)
        if judge and sentence and not misleading and not settled:
            yield from judge.meaning(title, weak, sentence)


class _Judge:
    """Gathers the evidence that embeddings give about the cards of one table."""

    def __init__(
        self, senses: Senses, cards: Mapping[str, Lexicon], known: Mapping[str, Lexicon]
    ) -> None:
        self._senses = senses
        self._lexicons = cards
        self._cards = {title: senses.of(lexicon) for title, lexicon in cards.items()}
        self._words = {title: senses.word_of(each) for title, each in cards.items() if each.custom}
        # Rivals are all the known cards, so that a score does not depend on what else is in play.
        self._topics = senses.topics(known.values())
        rows = {lexicon.title: row for row, lexicon in enumerate(known.values())}
        self._rows = {title: rows.get(lexicon.title) for title, lexicon in cards.items()}

    def read(self, text: str, words: Sequence[Word]) -> Sentence:
        return self._senses.read(text, words, self._topics)

    def sense(self, title: str, keyword: Keyword, sentence: Sentence) -> Clue:
        lexicon = self._lexicons[title]
        evidence = self._nearness(title, sentence)
        evidence["word"] = float(sentence.part(keyword) @ self._senses.word_of(lexicon))
        if lexicon.custom:
            evidence["title"] = min(1, keyword.likelihood / POSSIBLE_READING)
            return _clue(title, (keyword.start, keyword.end), "custom", evidence)
        evidence["doubt"] = max(0, 1 - keyword.likelihood / LIKELY_READING)
        return _clue(title, (keyword.start, keyword.end), "sense", evidence)

    def meaning(self, title: str, weak: Keyword | None, sentence: Sentence) -> Iterator[Clue]:
        if len(sentence.content) < MEANING_WORDS and not (weak and sentence.content):
            return
        sense = self._cards[title]
        evidence = self._nearness(title, sentence) | {"weak": float(weak is not None)}
        head: heads.Head
        if title in self._words:
            head = "custom"
            evidence["word"] = float((sentence.words @ self._words[title]).max())
        else:
            head = "meaning"
            evidence["example"] = float((sense.examples @ sentence.whole).max())
        place = (weak.start, weak.end) if weak else (0, 0)
        if not weak and heads.score(head, evidence) >= EAGER:
            place = sentence.nearest_words(self._words.get(title, sense.topic))
        yield _clue(title, place, head, evidence)

    def _nearness(self, title: str, sentence: Sentence) -> dict[str, float]:
        sense = self._cards[title]
        nearness = {
            "topic": float(sense.topic @ sentence.whole),
            "rivals": sentence.rivalry(self._rows[title]),
        }
        if not self._lexicons[title].custom:
            nearness["decoy"] = float(sense.decoy @ sentence.whole)
        return nearness


def _clue(title: str, place: tuple[int, int], head: heads.Head, evidence: dict[str, float]) -> Clue:
    return Clue(title, *place, heads.score(head, evidence), head, evidence)


def _parts(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """A sentence in nearly equal parts, none too long for the network."""
    count = -(-len(words) // SENTENCE_WORDS)
    for part in range(count):
        yield words[part * len(words) // count : (part + 1) * len(words) // count]
