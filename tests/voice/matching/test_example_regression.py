from functools import cache

import pytest

from games.igroskaz.decks.builtin_decks import builtin
from models.embeddings.embedder import Embedder
from voice.matching.language import language
from voice.matching.lexicon import lexicons
from voice.matching.matcher import Matcher
from voice.matching.semantic.example_regression import lemmas_of, shipped_regression
from voice.matching.thresholds import CAREFUL, NORMAL
from voice.matching.words import tokens_of
from voice.table import CardText

embedder = cache(Embedder.load)


@cache
def deck_matcher(lang):
    return Matcher(lang, [CardText(card.title) for card in builtin(lang).cards], embedder())


def scores(matcher, text):
    return {match.card: match.score for match in matcher.match(text) if match.score >= NORMAL}


@pytest.mark.parametrize("lang", ["ru", "en"])
def test_the_regression_was_fitted_on_every_card(lang):
    assert {each.concept for each in lexicons(language(lang)).values()} == set(
        shipped_regression().concepts
    )


@pytest.mark.parametrize(
    ("lang", "text", "concept"),
    [
        ("en", "Our boots squelched through stinking ooze and reeds.", "Swamp"),
        ("en", "He unwrapped the parcel on his birthday.", "Gift"),
        ("ru", "Кто-то почистил клювом перья и зачирикал.", "Bird"),
        ("ru", "Он натянул поводья, и копыта застучали тише.", "Horse"),
    ],
)
def test_a_new_sentence_scores_highest_for_its_concept(lang, text, concept):
    lemmas = lemmas_of(tokens_of(text, language(lang)), language(lang))
    predicted = shipped_regression().predict(embedder().encode(text).whole(), lemmas)
    assert max(predicted, key=predicted.get) == concept


@pytest.mark.parametrize(
    ("lang", "text", "card"),
    [
        ("en", "Our boots squelched through stinking ooze and reeds.", "Swamp"),
        ("ru", "Кто-то почистил клювом перья и зачирикал.", "Птица"),
    ],
)
def test_a_mention_with_no_keyword_prompts_but_not_a_careful_table(lang, text, card):
    assert NORMAL <= scores(deck_matcher(lang), text)[card] < CAREFUL


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "He waited till the sun came out again, and then he asked for some water."),
        ("en", "Well, I never heard of such a thing, said she, and sat down."),
        ("en", "'What is it now?' he cried."),
        ("ru", "Без воды, говорит, никак нельзя, сам понимаешь."),
        ("ru", "Ну и вот, он, значит, стоит и думает, что делать."),
    ],
)
def test_plain_narration_prompts_for_no_card_of_the_deck(lang, text):
    assert scores(deck_matcher(lang), text) == {}


@pytest.mark.parametrize(
    ("lang", "title", "mention", "trap"),
    [
        ("en", "Barber", "The hairdresser was out.", "The barbarian was out."),
        ("en", "Cat", "Something miaowed outside.", "Something rattled outside."),
        ("ru", "Зоопарк", "Детей повели в зверинец.", "Детей повели в школу."),
        ("ru", "Вулкан", "По склону текла лава.", "По склону текла река."),
    ],
)
def test_a_custom_title_is_found_by_a_synonym_or_a_telltale_word(lang, title, mention, trap):
    matcher = Matcher(lang, [CardText(title)], embedder())
    assert title in scores(matcher, mention)
    assert scores(matcher, trap) == {}
