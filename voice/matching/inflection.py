"""Whether two texts are the same words, however they are inflected."""

from voice.matching.dictionaries import dictionary
from voice.matching.language import language
from voice.matching.words import split_forms


def same_words(one: str, other: str, lang: str) -> bool:
    word_rules = language(lang)
    first, second = (
        [form for form in split_forms(text, word_rules) if form not in word_rules.articles]
        for text in (one, other)
    )
    if len(first) != len(second):
        return False

    def lemmas(form: str) -> set[str]:
        return {form, *(lemma.text for lemma in dictionary(word_rules).lemmas(form))}

    return all(a == b or lemmas(a) & lemmas(b) for a, b in zip(first, second, strict=True))
