"""A lexicon for a card that comes with only a title, and perhaps a few words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from voice.events import CardText
from voice.matching.dictionaries import dictionary
from voice.matching.language import Language
from voice.matching.lexicon import Lexicon, title_key
from voice.matching.terms import Atom, Term
from voice.matching.words import split_forms

FAMILY_STEM_LETTERS = 3
_ALTERNATIVES = re.compile(r"[/|,;]")


def lexicon_for(card: CardText, language: Language, known: Mapping[str, Lexicon]) -> Lexicon:
    """The card's own lexicon if there is one, or else one that is made from its title."""
    words = tuple(term for word in card.words for term in _literal(word, language))
    if own := known.get(title_key(card.title, language)):
        if not words:
            return own
        return replace(own, terms={**own.terms, "sure": own.terms["sure"] + words})
    titles = _literal(card.title, language)
    lemmas = {choice[0].text for term in titles for slot in term for choice in slot}
    family = {word for lemma in lemmas - language.stop_words for word in _family(lemma, language)}
    kin = list(_headed_by(titles, language, known.values()))
    return Lexicon(
        title=card.title,
        about=card.title,
        terms={
            "sure": words,
            "check": titles,
            "weak": (
                *((((Atom(word),),),) for word in sorted(family)),
                *(term for lexicon in kin for term in lexicon.terms["sure"]),
            ),
            "never": tuple(term for lexicon in kin for term in lexicon.terms["never"]),
        },
        custom=True,
    )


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


def _headed_by(
    titles: tuple[Term, ...], language: Language, known: Iterable[Lexicon]
) -> Iterator[Lexicon]:
    """The lexicons that have one of these titles as a head word: in their title or gloss."""
    names = {choice[0].text for term in titles if len(term) == 1 for choice in term[0]}
    for lexicon in known:
        for head in _ALTERNATIVES.split(f"{lexicon.title},{lexicon.about}"):
            forms = [form for form in language.fold(head).split() if form not in language.articles]
            if len(forms) == 1 and forms[0] in names:
                yield lexicon
                break
