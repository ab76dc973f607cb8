"""A lexicon for a card that comes with only a title, and perhaps a few words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import product

from voice.matching.dictionaries import dictionary
from voice.matching.language import Language
from voice.matching.lexicon import Grade, Lexicon, thesaurus, title_key
from voice.matching.terms import Atom, Term
from voice.matching.words import split_forms
from voice.table import CardText

FAMILY_STEM_LETTERS = 3
NAME_WORDS = 4  # No lexicon has a longer name.
_ALTERNATIVES = re.compile(r"[/|,;]")


def lexicon_for(
    card: CardText, language: Language, known: Mapping[str, Lexicon], *, bare: bool = False
) -> Lexicon:
    """The card's own lexicon if there is one, or else one that is made from its title.

    A `bare` card gets neither its own lexicon nor the thesaurus. It stands for a rare title.
    """
    words = tuple(term for word in card.words for term in _literal(word, language))
    own = known.get(title_key(card.title, language))
    if own and not bare:
        if not words:
            return own
        return replace(own, terms={**own.terms, "sure": own.terms["sure"] + words})
    titles = _literal(card.title, language)
    lemmas = {choice[0].text for term in titles for slot in term for choice in slot}
    family = {word for lemma in lemmas - language.stop_words for word in _family(lemma, language)}
    names = _names(titles)
    related = [
        each for each in known.values() if each is not own and names & _heads(each, language)
    ]
    listed = () if bare else thesaurus(language)
    entries = [entry for entry in listed if names & _heads(entry, language)]
    entries = sorted(entries, key=lambda entry: title_key(entry.title, language) not in names)[:1]
    # A narrower title (Poodle) borrows the cues of the broader entry (Dog).
    broader = [] if entries else [each for each in listed if names & _kinds(each)]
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
        if forms:
            terms.append(tuple(_any_form(form, language) for form in forms))
    return tuple(terms)


def _any_form(form: str, language: Language) -> tuple[tuple[Atom], ...]:
    lemmas = sorted(dictionary(language).lemmas(form), key=lambda lemma: -lemma.likelihood)
    return tuple((Atom(text),) for text in dict.fromkeys([form, lemmas[0].text]))


def _family(lemma: str, language: Language) -> Iterator[str]:
    """Words that differ from this one in their ending alone: pirate, piracy, piratical."""
    yield lemma
    for ending in language.derivations:
        stem = lemma.removesuffix(ending)
        if lemma.endswith(ending) and len(stem) >= FAMILY_STEM_LETTERS:
            words = (stem + other for other in language.derivations)
            yield from (
                word
                for word in words
                if word not in language.stop_words and dictionary(language).knows(word)
            )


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
