"""A text's words as the lexicons spell them, numbered by sentence and clause."""

import re
from dataclasses import dataclass

from voice.matching.language import Language
from voice.text.words import split_words

_SENTENCE_MARK = re.compile(r"[.!?…;\n]")
_CLAUSE_MARK = re.compile(r"[.!?…;\n,:()–—]|\s-\s")


@dataclass(frozen=True)
class Token:
    form: str  # Folded: see `Language.fold`.
    start: int  # In the text. The parts of a contraction share their place.
    end: int
    sentence: int
    clause: int
    capital: bool = False  # Written as a name is, though perhaps only to open a sentence.


def tokens_of(text: str, language: Language) -> list[Token]:
    """The words of a text, split at apostrophes and with contractions spelt out."""
    tokens: list[Token] = []
    sentence = clause = 0
    for word in split_words(text):
        sentence += bool(_SENTENCE_MARK.search(word.gap))
        clause += bool(_CLAUSE_MARK.search(word.gap))
        written = text[word.start : word.end]
        capital = written[:2].istitle()
        for form in _spell_out(language.fold(written), language):
            tokens.append(Token(form, word.start, word.end, sentence, clause, capital))
    return tokens


def split_forms(text: str, language: Language) -> list[str]:
    """The `form` of each token. It is quick for a single word, which most terms are."""
    if text.isalpha():
        return _spell_out(language.fold(text), language)
    return [token.form for token in tokens_of(text, language)]


def _spell_out(form: str, language: Language) -> list[str]:
    for ending, full in language.contractions.items():
        if form.endswith(ending):
            form = form.removesuffix(ending) + full
            break
    return form.replace("'", " ").split()
