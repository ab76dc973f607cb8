"""Mends a name or a card's word that was misheard once and heard rightly elsewhere in the tale."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Set

from rapidfuzz.distance import Levenshtein

from voice.commands.language import language_of
from voice.matching.dictionaries import dictionary
from voice.matching.language import language
from voice.text.words import Break, Word, folded_words, split_words

SHORTEST_LETTERS = 4  # Shorter names sound like too many others.
NEAR_LETTERS = 6  # From here, a known name may be misheard, and an unknown word may be a sound off.


def names_in(lines: Sequence[str]) -> set[str]:
    """The words that have a capital in mid-sentence, folded."""
    words = (word for line in lines for word in split_words(line))
    return {w.text for w in words if w.capital and w.parted < Break.SENTENCE and not w.quoted}


class Spellings:
    """The names and the cards' words of one tale, as most of its lines have them."""

    def __init__(
        self, lines: Sequence[str], trusted: Sequence[str], titles: Set[str], lang: str
    ) -> None:
        """`trusted` are those of the lines that a person typed or corrected."""
        self._speech, self._knows = language_of(lang), dictionary(language(lang)).knows
        words = [(line, word) for line in (*lines, *trusted) for word in split_words(line)]
        self._counts = Counter(word.text for _, word in words)
        self._written = {word.text: line[word.start : word.end].lower() for line, word in words}
        capitals = {word.text for _, word in words if word.capital}
        self.names = names_in(lines) | {name for name in capitals if not self._knows(name)}
        self._right_names = [name for name in sorted(self.names) if self._heard(name) > 1]
        self._card_words = {
            word: title
            for title in sorted(titles)
            for word in folded_words(title)
            if self._heard(word)
        }

    def mended(self, line: str, lacks: Callable[[str], bool]) -> str:
        """`lacks` says whether a card was laid with this line, which does not mention it."""
        words = split_words(line)
        present = {word.text for word in words}
        for word in reversed(words):
            written = line[word.start : word.end]
            if self._counts[word.text] == 1 and written.isalpha():
                written = next(self._meant(word, present, lacks), written)
            if word.text in self.names and not self._knows(word.text):
                written = written[0].upper() + written[1:]
            line = line[: word.start] + written + line[word.end :]
        return line

    def _meant(self, word: Word, present: Set[str], lacks: Callable[[str], bool]) -> Iterator[str]:
        if len(word.text) < SHORTEST_LETTERS or self._heard(word.text) > 1:
            return
        known = self._knows(word.text)
        for right in (*self._right_names, *self._card_words):
            forms = self._forms(right)
            form = self._alike(word.text, forms, near=not known)
            if form is None or not present.isdisjoint(forms):
                continue
            written = self._written.get(form, form)
            long_name = word.capital and len(word.text) >= NEAR_LETTERS
            if right in self._right_names and (long_name or not known):
                yield written.capitalize()
            elif right in self._card_words and (not known or lacks(self._card_words[right])):
                yield written.capitalize() if word.capital else written

    def _alike(self, word: str, forms: Sequence[str], *, near: bool) -> str | None:
        sound_of = self._speech.sound_of
        slack = int(near and len(word) >= NEAR_LETTERS)
        fitting = (
            form
            for form in forms
            if Levenshtein.distance(sound_of(form), sound_of(word)) <= slack
            and (len(forms) == 1 or form[-1] == word[-1])  # The case stays as it was said.
        )
        return min(fitting, key=lambda form: Levenshtein.distance(form, word), default=None)

    def _forms(self, word: str) -> list[str]:
        others = self._speech.forms(word) if self._speech.declines_names else []
        return list(dict.fromkeys([word, *others]))

    def _heard(self, word: str) -> int:
        return sum(self._counts[form] for form in self._forms(word))
