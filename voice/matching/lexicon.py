"""What each card is mentioned by, read from a language's `lexicons/*.toml`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from voice.languages import LanguageError, folder_of, read_toml, value_of
from voice.matching.language import Language
from voice.matching.terms import Term, parse_term
from voice.matching.words import split_forms

SCENES = Path(__file__).parent / "scenes"

Grade: TypeAlias = Literal["sure", "check", "weak", "cue", "never"]
GRADES: tuple[Grade, ...] = get_args(Grade)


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
                raise LanguageError(f"{path.name}: {lexicon.title} has a lexicon already")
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
        for concept, texts in read_toml(path).items():
            found.setdefault(concept, []).extend(texts)
    return found


def read_lexicons(path: Path, language: Language) -> list[Lexicon]:
    """Raises `LanguageError`, which names the file, the card and the cause."""
    tables, found = read_toml(path), []
    for title in tables:
        try:
            found.append(_lexicon(title, value_of(tables, title, {}), language))
        except LanguageError as error:
            raise LanguageError(f"{language.code}/{path.name}: {title}: {error}") from error
    return found


def _lexicon(title: str, table: dict[str, Any], language: Language) -> Lexicon:
    if unknown := table.keys() - {"about", "concept", "thing", "yes", "no", *GRADES}:
        raise LanguageError(f"unknown key {min(unknown)!r}")
    texts = {key: tuple(value_of(table, key, list[str]())) for key in ("yes", "no", *GRADES)}
    concept = value_of(table, "concept", title)
    return Lexicon(
        title=title,
        about=value_of(table, "about", title),
        terms={
            grade: tuple(parse_term(text, language) for text in texts[grade]) for grade in GRADES
        },
        yes=texts["yes"],
        no=texts["no"],
        concept=concept,
        scenes=tuple(scenes().get(concept, ())),
        thing=value_of(table, "thing", False),
    )
