"""A lexicon for a card that comes with only a title, and perhaps a few words."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import product

from voice.matching.dictionaries import dictionary
from voice.matching.language import Language
from voice.matching.lexicon import Grade, Lexicon, thesaurus, title_key
from voice.matching.terms import Atom, Term
from voice.matching.words import split_forms
from voice.table import CardText
from voice.text.numbers import other_spellings

FAMILY_STEM_LETTERS = 3
NAME_WORDS = 4  # No lexicon has a longer name.
CACHED_WORDS = 4096
_ALTERNATIVES = re.compile(r"[/|,;]")

_Index = dict[str, dict[int, Lexicon]]  # By a name, the lexicons that have it, by their place.


class LexiconMaker:
    """A `bare` card gets neither its own lexicon nor the thesaurus. It stands for a rare title."""

    def __init__(
        self, language: Language, known: Mapping[str, Lexicon], *, bare: bool = False
    ) -> None:
        self._language, self._known, self._bare = language, known, bare

    @cached_property
    def _known_by_name(self) -> _Index:
        return _index(self._known.values(), lambda each: _heads(each, self._language))

    @cached_property
    def _listed_by_name(self) -> _Index:
        listed = () if self._bare else thesaurus(self._language)
        return _index(listed, lambda each: _heads(each, self._language))

    @cached_property
    def _listed_by_kind(self) -> _Index:
        return _index(() if self._bare else thesaurus(self._language), _kinds)

    def lexicon_for(self, card: CardText) -> Lexicon:
        """The card's own lexicon if there is one, or else one that is made from its title."""
        language = self._language
        words = tuple(term for word in card.words for term in _literal(word, language))
        own = self._known.get(title_key(card.title, language))
        if own and not self._bare:
            if not words:
                return own
            return replace(own, terms={**own.terms, "sure": own.terms["sure"] + words})
        titles = _literal(card.title, language)
        lemmas = {choice[0].text for term in titles for slot in term for choice in slot}
        family = {
            word for lemma in lemmas - language.stop_words for word in _family(lemma, language)
        }
        names = _names(titles)
        related = [each for each in _named(self._known_by_name, names) if each is not own]
        entries = _named(self._listed_by_name, names)
        entries = sorted(entries, key=lambda entry: title_key(entry.title, language) not in names)[
            :1
        ]
        # A narrower title (Poodle) borrows the cues of the broader entry (Dog).
        broader = [] if entries else _named(self._listed_by_kind, names)
        # An entry with no `check` terms groups things that are only alike: tea and coffee.
        synonyms = [entry for entry in entries if entry.terms["check"]]
        check = (*_titles(synonyms, language), *_terms(synonyms, "check"))
        return Lexicon(
            title=card.title,
            about=card.title,
            terms={
                "sure": words,
                "check": (*titles, *check),
                "weak": (
                    *((((Atom(word),),),) for word in sorted(family)),
                    *_titles([*entries, *broader], language),
                    *_terms(entries, "weak"),
                    *_terms(related, "sure"),
                ),
                "cue": _terms([*entries, *broader, *related], "cue"),
                "never": _terms([*entries, *related], "never"),
            },
            concept=own.concept if own else next((each.concept for each in related), ""),
            scenes=tuple(text for entry in entries for text in entry.scenes),
            thing=any(entry.thing for entry in entries),
            listed=frozenset(term for term in check if not names & _names([term])),
            custom=True,
        )


def _index(lexicons: Iterable[Lexicon], names_of: Callable[[Lexicon], Iterable[str]]) -> _Index:
    index: _Index = {}
    for place, lexicon in enumerate(lexicons):
        for name in names_of(lexicon):
            index.setdefault(name, {})[place] = lexicon
    return index


def _named(index: _Index, names: Iterable[str]) -> list[Lexicon]:
    """The lexicons that have any of these names, in their own order."""
    found = {place: each for name in names for place, each in index.get(name, {}).items()}
    return [found[place] for place in sorted(found)]


def _titles(lexicons: Iterable[Lexicon], language: Language) -> tuple[Term, ...]:
    return tuple(term for lexicon in lexicons for term in _literal(lexicon.title, language))


def _terms(lexicons: Iterable[Lexicon], grade: Grade) -> tuple[Term, ...]:
    return tuple(term for lexicon in lexicons for term in lexicon.terms[grade])


def _literal(text: str, language: Language) -> tuple[Term, ...]:
    """Terms for what a deck's author wrote, in which no sign is a pattern."""
    terms = []
    for alternative in _ALTERNATIVES.split(text):
        forms = split_forms(alternative, language)
        while len(forms) > 1 and forms[0] in language.articles:
            forms.pop(0)
        for spelling in (forms, *other_spellings(forms, language.code)) if forms else ():
            terms.append(tuple(_any_form(form, language) for form in spelling))
    return tuple(terms)


@lru_cache(CACHED_WORDS)
def _any_form(form: str, language: Language) -> tuple[tuple[Atom], ...]:
    lemmas = sorted(dictionary(language).lemmas(form), key=lambda lemma: -lemma.likelihood)
    return tuple((Atom(text),) for text in dict.fromkeys([form, lemmas[0].text]))


@lru_cache(CACHED_WORDS)
def _family(lemma: str, language: Language) -> frozenset[str]:
    """Words that differ from this one in their ending alone: pirate, piracy, piratical."""
    stems = {
        lemma.removesuffix(ending) for ending in language.derivations if lemma.endswith(ending)
    }
    words = {
        stem + ending
        for stem in stems
        if len(stem) >= FAMILY_STEM_LETTERS
        for ending in language.derivations
    }
    others = words - language.stop_words if lemma.isalpha() else ()
    return frozenset({lemma, *filter(dictionary(language).knows, others)})


def _names(terms: Iterable[Term]) -> set[str]:
    """Each way to write out these terms."""
    return {
        " ".join(atom.text for choice in choices for atom in choice)
        for term in terms
        if len(term) <= NAME_WORDS
        for choices in product(*term)
    }


@cache
def _kinds(lexicon: Lexicon) -> set[str]:
    return _names(lexicon.terms["check"])


@cache
def _heads(lexicon: Lexicon, language: Language) -> frozenset[str]:
    """What a lexicon is called, in its title and its gloss."""
    return frozenset(
        " ".join(form for form in split_forms(head, language) if form not in language.articles)
        for head in _ALTERNATIVES.split(f"{lexicon.title},{lexicon.about}")
    )
