import pytest

from voice.text.numbers import other_spellings
from voice.text.words import folded_words


@pytest.mark.parametrize(
    ("lang", "digits", "words"),
    [
        ("en", "7 dwarfs", "seven dwarfs"),
        ("en", "101 dogs", "one hundred and one dogs"),
        ("en", "room 42", "room forty-two"),
        ("en", "20000 leagues", "twenty thousand leagues"),
        ("en", "2300 men", "two thousand three hundred men"),
        ("en", "1 20", "one twenty"),
        ("ru", "33 богатыря", "тридцать три богатыря"),
        ("ru", "1001 ночь", "тысяча и одна ночь"),
        ("ru", "300 спартанцев", "триста спартанцев"),
        ("ru", "2 башни", "две башни"),
    ],
)
def test_a_number_is_spelt_both_ways(lang, digits, words):
    digits, words = folded_words(digits), folded_words(words)
    assert words in other_spellings(digits, lang)
    assert digits in other_spellings(words, lang)


@pytest.mark.parametrize("title", ["сорока", "семью", "r2", "9" * 5000, "٣"])
def test_what_only_looks_like_a_number_has_no_other_spelling(title):
    assert other_spellings([title], "ru") == []
