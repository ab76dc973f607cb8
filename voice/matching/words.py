"""Cutting a phrase into words that remember where they stand."""

import re
from dataclasses import dataclass

from voice.matching.language import Language

_LETTERS = r"[^\W_](?:[^\W_]|[\u0300-\u036f])*"
_WORD = re.compile(rf"{_LETTERS}(?:['’ʼ]{_LETTERS})*")
_SENTENCE_MARK = re.compile(r"[.!?…;\n]")
_CLAUSE_MARK = re.compile(r"[.!?…;\n,:()–—]|\s-\s")


@dataclass(frozen=True)
class Word:
    form: str  # Folded: see `Language.fold`.
    start: int  # In the text. The parts of a contraction share their place.
    end: int
    sentence: int
    clause: int
    capital: bool = False  # Written as a name is, though perhaps only to open a sentence.


def split_words(text: str, language: Language) -> list[Word]:
    """Hyphens and apostrophes split words, and contractions are spelt out."""
    words: list[Word] = []
    sentence = clause = previous_end = 0
    for found in _WORD.finditer(text):
        between = text[previous_end : found.start()]
        sentence += bool(_SENTENCE_MARK.search(between))
        clause += bool(_CLAUSE_MARK.search(between))
        previous_end = found.end()
        capital = found.group()[:2].istitle()
        for form in _spell_out(language.fold(found.group()), language):
            words.append(Word(form, found.start(), found.end(), sentence, clause, capital))
    return words


def split_forms(text: str, language: Language) -> list[str]:
    """The forms of `split_words` alone, and quickly for the usual single word."""
    if text.isalpha():
        return _spell_out(language.fold(text), language)
    return [word.form for word in split_words(text, language)]


def _spell_out(form: str, language: Language) -> list[str]:
    for ending, full in language.contractions.items():
        if form.endswith(ending):
            form = form.removesuffix(ending) + full
            break
    return form.replace("'", " ").split()
