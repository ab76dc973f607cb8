import pytest

from voice.text.profanity import mask


def test_a_swear_word_keeps_only_its_first_letter():
    assert mask("Oh SHIT, the fucking dragon!", "en") == "Oh S•••, the f•••••• dragon!"


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", "motherfucker fuuuck bullshit shitty bitches asshole dumbass goddamn dick блядь"),
        ("ru", "Заебался съебал ёбаный охуеть нахуй распиздяй бляха-блядь мудаки говнюк сука fuck"),
    ],
)
def test_inflected_and_compound_swearing_is_masked_in_either_language(lang, words):
    assert [word for word in words.split() if "•" not in mask(word, lang)] == []


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Dick passed Scunthorpe, assessed the class of shiitake and saw two blue tits."),
        ("en", "The cock crowed, the pussy cat purred, and the damned knight assassinated nobody."),
        ("ru", "Застрахуй корабля, не оскорбляй, хлебай, греби, употребляй два рубля, Глеб."),
        ("ru", "На суке сидел мудрый хулиган из Херсона, ребёнок колебался, а херувим сразился."),
    ],
)
def test_innocent_words_are_left_alone(lang, text):
    assert mask(text, lang) == text
