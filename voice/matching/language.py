"""What the matcher knows of a language, read from its `morphology.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from voice.languages import LanguageError, folder_of, read_toml
from voice.text.normalise import fold


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    dictionary: str  # The library that knows its word forms.
    articles: frozenset[str]  # A title means the same without them.
    negations: frozenset[str]
    hedges: frozenset[str]  # They may stand between a negation and what it denies.
    names: frozenset[str]  # Words that are also people's names.
    verb_marks: tuple[str, ...]  # Words that stand before a verb, and after "-" its endings.
    persons: frozenset[str]  # Pronouns of the first and second person.
    stop_words: frozenset[str]  # They carry no meaning of their own.
    frames: tuple[str, ...]  # Plain sentences with a place for a title.
    diminutives: tuple[tuple[str, str], ...]  # An ending, and the plain word's ending.
    aspect_prefixes: tuple[str, ...]  # A verb often means the same without one.
    derivations: tuple[str, ...]  # Endings that make words of one family.
    confusions: tuple[tuple[str, str], ...]  # Letters that are taken for each other.
    homophones: tuple[tuple[str, str], ...]  # Those of them that can sound the same.
    accented: str  # Letters that keep their accents when folded, because the dictionary needs them.
    contractions: Mapping[str, str]  # The end of a word, and the same spelt out.
    lemmas: Mapping[str, str]  # Lemmas that the dictionary lacks, by form.

    def fold(self, text: str) -> str:
        return fold(text, self.accented)


@cache
def language(code: str) -> Language:
    data = read_toml(folder_of(code) / "morphology.toml")
    if "dictionary" not in data:
        raise LanguageError(f"{code}/morphology.toml has no dictionary")
    return Language(
        code=code,
        dictionary=data["dictionary"],
        articles=frozenset(data.get("articles", ())),
        negations=frozenset(data.get("negations", ())),
        hedges=frozenset(data.get("hedges", ())),
        names=frozenset(data.get("names", "").split()),
        verb_marks=tuple(data.get("verb_marks", "").split()),
        persons=frozenset(data.get("persons", "").split()),
        stop_words=frozenset(data.get("stop_words", "").split()),
        frames=tuple(data.get("frames", ["{}"])),
        diminutives=tuple((a, b) for a, b in data.get("diminutives", ())),
        aspect_prefixes=tuple(data.get("aspect_prefixes", ())),
        derivations=tuple(data.get("derivations", [""])),
        confusions=tuple((a, b) for a, b in data.get("confusions", ())),
        homophones=tuple((a, b) for a, b in data.get("homophones", ())),
        accented=data.get("accented", ""),
        contractions=data.get("contractions", {}),
        lemmas=data.get("lemmas", {}),
    )
