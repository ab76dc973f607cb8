import pytest

from voice.languages import LanguageError
from voice.matching.keywords import Keywords
from voice.matching.language import language
from voice.matching.lexicon import Lexicon, read_lexicons
from voice.matching.terms import parse_term
from voice.matching.words import tokens_of


def found(lang, term, text, never=None):
    word_rules = language(lang)
    terms = {"sure": (parse_term(term, word_rules),)}
    if never:
        terms["never"] = (parse_term(never, word_rules),)
    keywords = Keywords(word_rules, [Lexicon("Card", "", terms)]).find(tokens_of(text, word_rules))
    return [text[each.start : each.end] for each in keywords if each.grade == "sure"]


@pytest.mark.parametrize(
    ("lang", "term", "text", "words"),
    [
        ("en", "wolf", "Two Wolves came", "Wolves"),
        ("en", "set .. ablaze|alight", "He set the barn alight", "set the barn alight"),
        ("en", "burn* down", "It was burning down", "burning down"),
        ("en", "can|could not see", "He couldn’t see", "couldn’t see"),
        ("en", "king", "the king's hat", "king's"),
        ("en", "dragon", "a draggon flew", "draggon"),
        ("en", "dragon", "a snowdragon flew", "snowdragon"),
        ("ru", "ребёнок", "с детьми", "детьми"),
        ("ru", "ребёнок", "РЕБЕНОК", "РЕБЕНОК"),
        ("ru", "ребёнок", "вот ребе\u0308нок", "ребе\u0308нок"),
        ("ru", "жар-птица|феникс", "поймал жар-птицу", "жар-птицу"),
        ("ru", "живая вода", "полил живой водой", "живой водой"),
        ("ru", "старуха", "одна старушонка", "старушонка"),
        ("ru", "рассорить*", "они рассорились", "рассорились"),
        ("ru", "ссориться", "они поссорились", "поссорились"),
        ("ru", "болото", "увяз в балоте", "балоте"),
        ("ru", "печь/n", "лежал на печи", "печи"),
        ("ru", "сломанный", "со сломанной ногой", "сломанной"),
    ],
)
def test_a_term_finds_its_words_as_they_stand(lang, term, text, words):
    assert found(lang, term, text) == [words]


@pytest.mark.parametrize(
    ("lang", "term", "text"),
    [
        ("en", "=fired", "a fire"),
        ("en", "set .. alight", "set one two three four alight"),
        ("en", "old man", "He was old. Man is mortal."),
        ("en", "ship", "true friendship"),
        ("en", "horse", "a hoarse voice"),
        ("ru", "лес", "крутая лестница"),
        ("ru", "печь/n", "она пекла"),
        ("ru", "сломанный", "он сломает"),
    ],
)
def test_a_term_leaves_other_words_alone(lang, term, text):
    assert found(lang, term, text) == []


def test_a_false_friend_cancels_only_the_words_that_it_names():
    assert found("en", "fire", "He fired fire arrows", never="=fired .. arrow") == ["fire"]


@pytest.mark.parametrize("line", ['sure = [".. a"]', 'sure = ["a|"]', 'sure = ["a/x"]', "sur = []"])
def test_a_faulty_lexicon_is_refused_by_its_file_and_card(tmp_path, line):
    path = tmp_path / "bad.toml"
    path.write_text(f'["Fire"]\n{line}', encoding="utf-8")
    with pytest.raises(LanguageError, match=r"bad\.toml: Fire"):
        read_lexicons(path, language("en"))
