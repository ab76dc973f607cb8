"""What each card is mentioned by, read from a language's `lexicons/*.toml`."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from voice.languages import folder_of
from voice.matching.language import Language
from voice.matching.terms import Term, TermError, parse_term
from voice.matching.words import split_forms

SCENES = Path(__file__).parent / "scenes"

Grade: TypeAlias = Literal["sure", "check", "weak", "cue", "never"]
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
    concept: str = ""  # Its name among the scenes, which all languages share.
    scenes: tuple[str, ...] = ()  # Sentences in any language that show it without naming it.
    thing: bool = False  # It is mentioned even when denied: "that was not a wolf".
    listed: frozenset[Term] = frozenset()  # Synonyms that come from the thesaurus.
    custom: bool = False  # Made from a title, with no counter-examples to judge by.


def title_key(title: str, language: Language) -> str:
    """A title without its case, spacing and punctuation."""
    return " ".join(split_forms(title, language))


@cache
def lexicons(language: Language) -> Mapping[str, Lexicon]:
    """Every lexicon of a language, by `title_key`."""
    found = {}
    for path in sorted((folder_of(language.code) / "lexicons").glob("*.toml")):
        for lexicon in read_lexicons(path, language):
            key = title_key(lexicon.title, language)
            if key in found:
                raise LexiconError(f"{path.name}: {lexicon.title} has a lexicon already")
            found[key] = lexicon
    return found


@cache
def thesaurus(language: Language) -> Sequence[Lexicon]:
    """Short lexicons of what custom cards are often called. A language may have none."""
    path = folder_of(language.code) / "thesaurus.toml"
    return read_lexicons(path, language) if path.exists() else ()


@cache
def scenes(name: str = "*") -> Mapping[str, Sequence[str]]:
    """The sentences of one file of scenes, or of all, by concept."""
    found: dict[str, list[str]] = {}
    for path in sorted(SCENES.glob(f"{name}.toml")):
        for concept, texts in tomllib.loads(path.read_text(encoding="utf-8")).items():
            found.setdefault(concept, []).extend(texts)
    return found


def read_lexicons(path: Path, language: Language) -> list[Lexicon]:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
        return [_lexicon(title, table, language) for title, table in tables.items()]
    except (tomllib.TOMLDecodeError, LexiconError) as error:
        raise LexiconError(f"{language.code}/{path.name}: {error}") from error


def _lexicon(title: str, table: dict[str, Any], language: Language) -> Lexicon:
    if unknown := table.keys() - {"about", "concept", "thing", "yes", "no", *GRADES}:
        raise LexiconError(f"{title}: unknown key {min(unknown)!r}")
    try:
        terms = {
            grade: tuple(parse_term(text, language) for text in table.get(grade, ()))
            for grade in GRADES
        }
    except TermError as error:
        raise LexiconError(f"{title}: {error}") from error
    concept = table.get("concept", title)
    return Lexicon(
        title=title,
        about=table.get("about", title),
        terms=terms,
        yes=tuple(table.get("yes", ())),
        no=tuple(table.get("no", ())),
        concept=concept,
        scenes=tuple(scenes().get(concept, ())),
        thing=table.get("thing", False),
    )
