import pytest

from voice.text.normalise import fold
from voice.text.words import Break, folded_words, split_words


@pytest.mark.parametrize(
    ("text", "folded"),
    [("ЁЖИК", "ежик"), ("за\u0301мок", "замок"), ("Маи\u0306", "май"), ("Ｚoë’s", "zoe's")],
)
def test_case_accents_and_width_are_folded_away(text, folded):
    assert fold(text) == folded


@pytest.mark.parametrize(
    ("mixed", "plain"),
    [
        ("Cамовар", "самовар"),
        ("Bолк и Bolt", "волк и bolt"),
        ("Рirаte", "pirate"),
        ("iДом", "iдом"),
    ],
)
def test_a_look_alike_letter_joins_the_alphabet_of_its_word(mixed, plain):
    assert fold(mixed) == plain


def test_a_language_can_keep_its_accented_letters():
    assert fold("Scho\u0308n, José", keep="ö") == "schön, jose"


def test_each_word_knows_its_place_and_the_punctuation_before_it():
    text = "Well, I'm off. «Жар-птица» flew"
    words = split_words(text)
    assert [text[word.start : word.end] for word in words[:2]] == ["Well", "I'm"]
    assert tuple(word.text for word in words) == folded_words(text)
    assert [word.text for word in words if word.quoted] == ["жар", "птица"]
    assert [word.parted for word in words[:4]] == [Break.EDGE, Break.COMMA, 0, Break.SENTENCE]
