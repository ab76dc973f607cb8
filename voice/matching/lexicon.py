"""What each card is mentioned by, read from `lexicons/LANG/*.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from voice.matching.language import Language
from voice.matching.terms import Term, TermError, parse_term
from voice.matching.words import split_forms

FOLDER = Path(__file__).parent / "lexicons"

Grade: TypeAlias = Literal["sure", "check", "weak", "never"]
GRADES: tuple[Grade, ...] = get_args(Grade)


class LexiconError(ValueError):
    """A lexicon is not well formed. The message names the file, the card and the cause."""


@dataclass(frozen=True, eq=False)
class Lexicon:
    title: str
    about: str  # A short gloss.
    terms: Mapping[Grade, tuple[Term, ...]]
    yes: tuple[str, ...] = ()  # Sentences that mention the card.
    no: tuple[str, ...] = ()  # Sentences that only seem to.
    custom: bool = False  # Made from a title alone, with no sentences to judge by.


def title_key(title: str, language: Language) -> str:
    """A title without its case, spacing and punctuation."""
    return " ".join(split_forms(title, language))


@cache
def lexicons(language: Language) -> Mapping[str, Lexicon]:
    """Every lexicon of a language, by `title_key`."""
    found = {}
    for path in sorted((FOLDER / language.code).glob("*.toml")):
        for lexicon in read_lexicons(path, language):
            key = title_key(lexicon.title, language)
            if key in found:
                raise LexiconError(f"{path.name}: {lexicon.title} has a lexicon already")
            found[key] = lexicon
    return found


def read_lexicons(path: Path, language: Language) -> list[Lexicon]:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
        return [_lexicon(title, table, language) for title, table in tables.items()]
    except (tomllib.TOMLDecodeError, LexiconError) as error:
        raise LexiconError(f"{language.code}/{path.name}: {error}") from error


def _lexicon(title: str, table: dict[str, Any], language: Language) -> Lexicon:
    if unknown := table.keys() - {"about", "yes", "no", *GRADES}:
        raise LexiconError(f"{title}: unknown key {min(unknown)!r}")
    try:
        terms = {
            grade: tuple(parse_term(text, language) for text in table.get(grade, ()))
            for grade in GRADES
        }
    except TermError as error:
        raise LexiconError(f"{title}: {error}") from error
    yes, no = tuple(table.get("yes", ())), tuple(table.get("no", ()))
    return Lexicon(title, table.get("about", title), terms, yes, no)
