"""What the matcher knows of a language, read from `languages/LANG.toml`."""

import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "languages"


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    dictionary: str  # The library that knows its word forms.
    abbreviations: frozenset[str]  # A full stop after one does not end a sentence.
    articles: frozenset[str]  # A title means the same without them.
    negations: frozenset[str]
    hedges: frozenset[str]  # They may stand between a negation and what it denies.
    names: frozenset[str]  # Words that are also people's names.
    verb_marks: tuple[str, ...]  # Words that stand before a verb, and after "-" its endings.
    stop_words: frozenset[str]  # They carry no meaning of their own.
    frames: tuple[str, ...]  # Plain sentences with a place for a title.
    diminutives: tuple[tuple[str, str], ...]  # An ending, and the plain word's ending.
    aspect_prefixes: tuple[str, ...]  # A verb often means the same without one.
    derivations: tuple[str, ...]  # Endings that make words of one family.
    confusions: tuple[tuple[str, str], ...]  # Letters that are taken for each other.
    spellings: Mapping[str, str]  # Letters that are read as others.
    contractions: Mapping[str, str]  # The end of a word, and the same spelt out.
    lemmas: Mapping[str, str]  # Lemmas that the dictionary lacks, by form.

    def fold(self, text: str) -> str:
        """The one spelling in which words are compared."""
        text = unicodedata.normalize("NFKC", text).casefold()
        for letter, plain in self.spellings.items():
            text = text.replace(letter, plain)
        return text


@cache
def language(code: str) -> Language:
    data = tomllib.loads((FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
    return Language(
        code=code,
        dictionary=data["dictionary"],
        abbreviations=frozenset(data.get("abbreviations", ())),
        articles=frozenset(data.get("articles", ())),
        negations=frozenset(data.get("negations", ())),
        hedges=frozenset(data.get("hedges", ())),
        names=frozenset(data.get("names", "").split()),
        verb_marks=tuple(data.get("verb_marks", "").split()),
        stop_words=frozenset(data.get("stop_words", "").split()),
        frames=tuple(data.get("frames", ["{}"])),
        diminutives=tuple((a, b) for a, b in data.get("diminutives", ())),
        aspect_prefixes=tuple(data.get("aspect_prefixes", ())),
        derivations=tuple(data.get("derivations", [""])),
        confusions=tuple((a, b) for a, b in data.get("confusions", ())),
        spellings=data.get("spellings", {}),
        contractions=data.get("contractions", {}),
        lemmas=data.get("lemmas", {}),
    )


@cache
def abbreviations() -> frozenset[str]:
    """Those of every language: they do not clash, so a text can be cut without knowing its own."""
    languages = (language(path.stem) for path in FOLDER.glob("*.toml"))
    return frozenset(word for each in languages for word in each.abbreviations)
