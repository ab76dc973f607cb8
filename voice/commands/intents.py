"""Reads the commands that no template has: a classifier finds what is asked, and words the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from models.embeddings.embedder import Embedder
from voice.commands.grammar import IntentRules
from voice.commands.intent_model import Intent, IntentModel, Sentence, sentence_of
from voice.commands.language import Language
from voice.commands.names import Names
from voice.commands.quotation import is_quotation
from voice.reading import Command
from voice.text.words import Break, Word, break_before

SURE_SCORE = 0.41
SURE_CLAUSE_SCORE = 0.5  # For a part of a sentence, which is more often misread.
DOUBTFUL_SCORE = 0.3
MOST_WORDS = 16  # A longer sentence is narration.
MOST_CLAUSE_WORDS = 8  # Of a command that shares its sentence with narration.
LEAST_NARRATION_WORDS = 4  # Fewer words beside a command are a part of it.
MOST_WORDS_BESIDE = 5  # More words beside a template's command are always narration.
LIKELY_TALE = 0.5

Span = tuple[int, int]  # Of a phrase's words.


@dataclass(frozen=True)
class Found:
    start: int  # Among the phrase's words.
    end: int
    command: Command


class IntentReader:
    """Reads one phrase."""

    def __init__(
        self,
        text: str,
        words: list[Word],
        *,
        rules: IntentRules,
        language: Language,
        players: Names,
        cards: Names,
        model: IntentModel,
        embedder: Embedder,
    ) -> None:
        self._text, self._words = text, words
        self._rules, self._language = rules, language
        self._players, self._cards = players, cards
        self._model, self._embedder = model, embedder

    def commands(self) -> list[Found]:
        starts = [at for at, word in enumerate(self._words) if word.parted >= Break.SENTENCE]
        sentences = list(pairwise([*starts, len(self._words)]))
        found = [one for span in sentences if (one := self._in_sentence(*span))]
        if len(sentences) > 1 and all(one.command.doubtful for one in found):
            # "Forest! I have that one!" is a command only as a whole.
            whole = self._read(0, len(self._words))
            if whole and not whole.command.doubtful and not any(map(self._is_tale, sentences)):
                return [whole]
        return found

    def widen(self, found: Found) -> Found:
        """A template's command with the few words beside it, if together they are one command.

        In "Hands up, time to vote" the first two words are no narration.
        """
        sides = [(0, found.start), (found.end, len(self._words))]
        beside = [(start, end) for start, end in sides if start < end]
        if not 0 < sum(end - start for start, end in beside) <= MOST_WORDS_BESIDE:
            return found
        whole = self._read(0, len(self._words))
        if not whole or whole.command.doubtful or any(map(self._is_tale, beside)):
            return found
        if whole.command.command == found.command.command:
            return replace(whole, command=found.command)
        # "Here's my version, now vote" asks for a vote. A command with a value is never overruled.
        return whole if found.command == Command(found.command.command) else found

    def _in_sentence(self, start: int, end: int) -> Found | None:
        for clause, rest, allowed in self._splits(start, end):
            found = self._read(*clause, SURE_CLAUSE_SCORE)
            if (
                found
                and not found.command.doubtful
                and found.command.command in allowed
                and self._is_tale(rest)
            ):
                return found
        return self._read(start, end)

    def _splits(self, start: int, end: int) -> Iterator[tuple[Span, Span, Sequence[str]]]:
        """Each way to cut a sentence at a comma into a command and narration, the longest first.

        Each comes with the commands that may stand there.
        """
        commas = [at for at in range(start + 1, end) if self._words[at].parted]
        for at in reversed(commas):
            if at - start <= MOST_CLAUSE_WORDS and end - at >= LEAST_NARRATION_WORDS:
                yield (start, at), (at, end), self._rules.before_narration
        for at in commas:
            if end - at <= MOST_CLAUSE_WORDS and at - start >= LEAST_NARRATION_WORDS:
                yield (at, end), (start, at), self._rules.after_narration

    def _read(self, start: int, end: int, sure: float = SURE_SCORE) -> Found | None:
        if end - start > MOST_WORDS or is_quotation(self._words, start, end, self._language):
            return None
        sentence = self._sentence(start, end)
        if self._has_speaker(sentence) or not self._model.may_be_command(sentence):
            return None
        intent = self._classify(sentence)
        command = self._command(intent.label, sentence) if intent.score >= DOUBTFUL_SCORE else None
        if command is None:
            return None
        return Found(start, end, replace(command, doubtful=intent.score < sure))

    def _has_speaker(self, sentence: Sentence) -> bool:
        """Whether a character says it, as in "Let's rest, said the fox". "You said" is no sign."""
        words = list(sentence.words)
        pronouns = {*self._rules.first_person, *self._rules.second_person}
        return any(
            is_quotation(words, start, end, self._language)
            for at in range(1, len(words))
            if words[at].parted and at not in sentence.cards
            for start, end, other in ((0, at, words[at:]), (at, len(words), words[:at]))
            if pronouns.isdisjoint(word.text for word in other)
        )

    def _is_tale(self, span: Span) -> bool:
        start, end = span
        return (
            self._classify(self._sentence(start, min(end, start + MOST_WORDS))).tale >= LIKELY_TALE
        )

    def _sentence(self, start: int, end: int) -> Sentence:
        return sentence_of(self._text, self._words[start:end], self._players, self._cards)

    def _classify(self, sentence: Sentence) -> Intent:
        return self._model.classify(sentence, self._embedder.encode(sentence.plain).whole())

    def _command(self, label: str, sentence: Sentence) -> Command | None:
        """The label's command with its values, unless the words lack one that it needs."""
        name, *settings = label.split()
        values = dict(setting.split("=") for setting in settings)
        players = dict(sentence.players)
        choice = values.get("choice")
        if choice == "{player}":
            choice = players.pop(max(players)).label if players else None
            if choice is None:
                return None
        card = self._card(sentence)
        if name in self._rules.needs_card:
            if card is None:
                return None
        elif name not in self._rules.with_card:
            card = None
        player = next((players[at].label for at in players if self._acts(sentence, at)), None)
        command = Command(name, player, None, card, choice)
        if name in self._rules.with_amount:
            amount = self._amount(sentence.words) or values.get("amount")
            return replace(command, amount=int(amount or 1), cheer=amount is None)
        return command

    def _acts(self, sentence: Sentence, at: int) -> bool:
        """Whether the player named here gives the command, and is not only spoken to or about."""
        words = list(sentence.words)
        if at and words[at - 1].text in self._rules.before_player:
            return True
        is_subject = words[at].parted and not break_before(words, at + sentence.players[at].length)
        return bool(is_subject) and all(word.text not in self._rules.first_person for word in words)

    def _card(self, sentence: Sentence) -> str | None:
        """The one title among the words. "Well" is none, and a capital settles between several."""
        words, fillers = sentence.words, self._language.openers.vocabulary
        places = [at for at in sentence.cards if words[at].text not in fillers]
        if len(places) > 1:
            places = [at for at in places if at and words[at].capital]
        return sentence.cards[places[0]].label if len(places) == 1 else None

    def _amount(self, words: Sequence[Word]) -> str | None:
        said = {word.text for word in words}
        return next((key for key, words in self._rules.amounts.items() if said & set(words)), None)
