"""The lexicons' patterns of words: parsing them, and finding them in a phrase."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from voice.languages import LanguageError
from voice.matching.dictionaries import Lemma
from voice.matching.language import Language
from voice.matching.words import Token, split_forms

GAP = ".."
GAP_WORDS = 3
MOST_WORDS, MOST_GAPS = 16, 3  # Each gap multiplies the ways in which a term can fit.
KEY_LETTERS = 100  # No word is longer, though a run of letters may be.
PARTS_OF_SPEECH = ("n", "v", "a")

Label = TypeVar("Label")


class Atom(NamedTuple):
    """What one word must be."""

    text: str
    how: Literal["lemma", "form", "stem"] = "lemma"
    part: str = ""

    def likelihood(self, word: Token, lemmas: Sequence[Lemma]) -> float:
        """That the word is this one: 0 if it cannot be."""
        if self.how == "lemma":
            lemmas = [lemma for lemma in lemmas if lemma.text == self.text]
        elif self.how == "stem" and not word.form.startswith(self.text):
            lemmas = [lemma for lemma in lemmas if lemma.text.startswith(self.text)]
        elif self.how == "form" and word.form != self.text:
            return 0
        elif not self.part:
            return 1
        fitting = (lemma for lemma in lemmas if not self.part or lemma.part == self.part)
        return min(1, sum(lemma.likelihood for lemma in fitting))


# Alternatives, each of several atoms if it has a hyphen or an apostrophe. None at all is a gap.
Slot: TypeAlias = tuple[tuple[Atom, ...], ...]
Term: TypeAlias = tuple[Slot, ...]


@dataclass(frozen=True)
class Hit(Generic[Label]):
    """A term found in a phrase."""

    label: Label
    places: tuple[int, ...]  # Of the words that it names, without those that it skips.
    likelihood: float  # That its words are read rightly.


def parse_term(text: str, language: Language) -> Term:
    term = tuple(() if token == GAP else _parse_slot(token, language) for token in text.split())
    if not term or not term[0] or not term[-1]:
        raise LanguageError(f"{text!r} must begin and end with a word")
    if any(not choice for slot in term for choice in slot):
        raise LanguageError(f"{text!r} has an empty word")
    if len(term) > MOST_WORDS or term.count(()) > MOST_GAPS:
        raise LanguageError(f"{text!r} has more than {MOST_WORDS} words or {MOST_GAPS} gaps")
    return term


def _parse_slot(text: str, language: Language) -> Slot:
    return tuple(dict.fromkeys(_parse_choice(part, language) for part in text.split("|")))


def _parse_choice(text: str, language: Language) -> tuple[Atom, ...]:
    text, _, part = text.partition("/")
    if part and part not in PARTS_OF_SPEECH:
        raise LanguageError(f"{text}/{part} names no part of speech")
    how: Literal["lemma", "form"] = "form" if text.startswith("=") else "lemma"
    atoms = [Atom(form, how) for form in split_forms(text.strip("=*"), language)]
    if atoms and (part or text.endswith("*")):
        atoms[-1] = Atom(atoms[-1].text, "stem" if text.endswith("*") else how, part)
    return tuple(atoms)


def vocabulary(terms: Iterable[Term]) -> set[str]:
    """The lemmas that these terms name."""
    return {
        atom.text
        for term in terms
        for slot in term
        for choice in slot
        for atom in choice
        if atom.how == "lemma"
    }


class _Entry(NamedTuple, Generic[Label]):
    term: Term
    label: Label
    last_words: tuple[str, ...]  # One of them must be in the phrase, if there are any.


def _last_words(term: Term) -> tuple[str, ...]:
    """Hundreds of terms begin with "the", and nearly all can be dismissed by how they end."""
    atoms = [choice[-1] for choice in term[-1]]
    if len(term) == 1 or any(atom.how == "stem" for atom in atoms):
        return ()
    return tuple(atom.text for atom in atoms)


class TermIndex(Generic[Label]):
    """Terms by their first word, so that a phrase costs the same with any number of them."""

    def __init__(self, terms: Iterable[tuple[Term, Label]]) -> None:
        self._by_word: dict[str, list[_Entry[Label]]] = defaultdict(list)
        self._by_stem: dict[str, list[_Entry[Label]]] = defaultdict(list)
        for term, label in terms:
            entry = _Entry(term, label, _last_words(term))
            for first in dict.fromkeys(choice[0] for choice in term[0]):
                index = self._by_stem if first.how == "stem" else self._by_word
                index[first.text].append(entry)

    def find(self, words: Sequence[Token], lemmas: Sequence[Sequence[Lemma]]) -> list[Hit[Label]]:
        """Every term in the phrase, given the readings of each of its words."""
        hits = []
        present = {word.form for word in words} | {lemma.text for each in lemmas for lemma in each}
        for at, word in enumerate(words):
            for term, label, last_words in self._starting_with(word, lemmas[at]):
                if last_words and present.isdisjoint(last_words):
                    continue
                for found in _follow(term, at, word.sentence, words, lemmas):
                    # One likely word is enough, since the others stand in the right order.
                    hits.append(Hit(label, tuple(found), max(found.values())))
        return hits

    def _starting_with(self, word: Token, lemmas: Sequence[Lemma]) -> Iterator[_Entry[Label]]:
        keys = sorted({word.form[:KEY_LETTERS], *(lemma.text for lemma in lemmas)})
        for key in keys:
            yield from self._by_word.get(key, ())
        for stem in sorted({key[:end] for key in keys for end in range(1, len(key) + 1)}):
            yield from self._by_stem.get(stem, ())


def _follow(
    term: Term, at: int, sentence: int, words: Sequence[Token], lemmas: Sequence[Sequence[Lemma]]
) -> Iterator[dict[int, float]]:
    """Each way in which the term goes on from a place: the likelihood of its words, by place."""
    if not term:
        yield {}
        return
    slot, rest = term[0], term[1:]
    if not slot:
        for skipped in range(GAP_WORDS + 1):
            yield from _follow(rest, at + skipped, sentence, words, lemmas)
    for choice in slot:
        end = at + len(choice)
        if end > len(words) or words[end - 1].sentence != sentence:
            continue
        found = {
            place: atom.likelihood(words[place], lemmas[place])
            for place, atom in enumerate(choice, at)
        }
        if all(found.values()):
            for more in _follow(rest, end, sentence, words, lemmas):
                yield found | more
