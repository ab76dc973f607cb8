"""Which words of a phrase touch which cards. docs/matching.md tells how."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from models.embeddings.embedder import Embedder
from voice.matching.custom import LexiconMaker
from voice.matching.keywords import Keyword, Keywords
from voice.matching.language import language
from voice.matching.lexicon import Lexicon, lexicons
from voice.matching.semantic.features import LIKELY_READING, POSSIBLE_READING, Candidate, Scorer
from voice.matching.semantic.senses import SenseSpace, Sentence, sense_space
from voice.matching.thresholds import EAGER
from voice.matching.words import Token, split_forms, tokens_of
from voice.reading import Match
from voice.table import CardText
from voice.text.disfluencies import without_false_starts

SURE = 0.95
UNJUDGED = 0.55  # A `check` word, when there are no embeddings to judge it.
ARGUABLE = 0.4  # It prompts only at an eager table.
CUE_READING = 0.1
MOST_MATCHES = 100  # One word may be in every title of a large deck.
MOST_NEW_CARDS = 4  # Of a large deck, that one sentence waits to have embedded.
SENTENCE_WORDS = 40  # The network reads a longer one in parts.


class Matcher:
    def __init__(
        self,
        lang: str,
        cards: Sequence[CardText],
        embedder: Embedder | None,
        *,
        bare: bool = False,
        known: Mapping[str, Lexicon] | None = None,
        space: SenseSpace | None = None,
    ) -> None:
        """With no embedder it goes by keywords alone.

        The rest is for measuring: `bare` cards are known by their titles alone, and `known` and
        `space` replace the language's lexicons and its `SenseSpace`.
        """
        self._language = language(lang)
        known = lexicons(self._language) if known is None else known
        maker = LexiconMaker(self._language, known, bare=bare)
        self._lexicons = {card.title: maker.lexicon_for(card) for card in cards}
        self._keywords = Keywords(self._language, set(self._lexicons.values()), known.values())
        self._scorer = None
        if embedder is not None:
            self._scorer = Scorer(space or sense_space(self._language, embedder), self._lexicons)

    def match(self, text: str, players: Sequence[str] = ()) -> list[Match]:
        """The best words for each card that the text touches, in the order of the text.

        The names of the `players` mention nothing, even a name such as Rose. Nor do words that the
        speaker took back.
        """
        said, text = text, without_false_starts(text, self._language.code)
        best: dict[str, Candidate] = {}
        for candidate in self.candidates(text, players):
            if candidate.score >= EAGER and (
                candidate.card not in best or candidate.score > best[candidate.card].score
            ):
                best[candidate.card] = candidate
        strongest = sorted(best.values(), key=lambda candidate: -candidate.score)[:MOST_MATCHES]
        return [
            Match(candidate.card, said[candidate.start : candidate.end], round(candidate.score, 3))
            for candidate in sorted(strongest, key=lambda candidate: candidate.start)
        ]

    def candidates(
        self, text: str, players: Sequence[str] = (), among: Sequence[str] = ()
    ) -> Iterator[Candidate]:
        """Every candidate, however low its score: for all the cards, or `among` some."""
        names = {form for player in players for form in split_forms(player, self._language)}
        for _, group in groupby(tokens_of(text, self._language), lambda word: word.sentence):
            words = list(group)
            keywords = self._keywords.find(words, names)
            keywords.sort(key=lambda each: (each.start, -each.end))
            for part in _parts(words):
                found: dict[Lexicon, list[Keyword]] = defaultdict(list)
                for keyword in keywords:
                    if part[0].start <= keyword.start < part[-1].end:
                        found[keyword.lexicon].append(keyword)
                # A word that is said alone has no context to be judged by.
                sentence = self._scorer.read(text, part) if self._scorer and len(part) > 1 else None
                guessed = self._scorer.guessed if self._scorer and sentence else ()
                titles = [
                    t for t in among or self._lexicons if t in guessed or self._lexicons[t] in found
                ]
                if self._scorer and sentence:
                    new = [title for title in titles if not self._scorer.is_prepared(title)]
                    self._scorer.prepare(new[:MOST_NEW_CARDS])
                for title in titles:
                    yield from self._card_candidates(title, found[self._lexicons[title]], sentence)

    def _card_candidates(
        self, title: str, keywords: Sequence[Keyword], sentence: Sentence | None
    ) -> Iterator[Candidate]:
        scorer = self._scorer if self._scorer and self._scorer.is_prepared(title) else None
        weak = None
        cues = [each for each in keywords if each.grade == "cue" and each.likelihood >= CUE_READING]
        keywords = [keyword for keyword in keywords if keyword.grade != "cue"]
        for keyword in keywords:
            if keyword.grade == "never":
                continue
            if keyword.denied or keyword.grade == "weak":
                if keyword.likelihood >= POSSIBLE_READING:
                    yield Candidate(title, keyword.start, keyword.end, ARGUABLE)
                    weak = weak or keyword
            elif keyword.grade == "sure" and keyword.likelihood >= LIKELY_READING:
                yield Candidate(title, keyword.start, keyword.end, SURE)
            elif scorer and sentence:
                yield scorer.sense(title, keyword, cues, sentence)
            else:
                score = UNJUDGED if keyword.likelihood >= POSSIBLE_READING else ARGUABLE
                yield Candidate(title, keyword.start, keyword.end, score)
        # A false friend or a denial moves the sentence's vector toward the card, falsely.
        misleading = any(keyword.grade == "never" or keyword.denied for keyword in keywords)
        settled = any(keyword.grade in ("sure", "check") for keyword in keywords)
        if scorer and sentence and not misleading and not settled:
            yield from scorer.meaning(title, weak, cues, sentence)


def _parts(words: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """A sentence in nearly equal parts, none too long for the network."""
    count = -(-len(words) // SENTENCE_WORDS)
    for part in range(count):
        yield words[part * len(words) // count : (part + 1) * len(words) // count]
