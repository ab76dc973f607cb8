import pytest

from voice.text.disfluencies import find_disfluencies, without_false_starts


def marked(text, lang):
    for each in reversed(find_disfluencies(text, lang)):
        text = f"{text[: each.start]}[{text[each.start : each.end]}]{text[each.end :]}"
    return text


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", "[Um], the king, [uh], went home."),
        ("en", "It was, [you know], a big, [like], castle."),
        ("en", "[The] the king went [to a], to a tower."),
        ("en", "A [b]-[b]-bear and a [dra]... dragon came."),
        ("en", "She saw [a frog, no, sorry], a fish."),
        ("en", "She saw [a green frog. No, wait]. A fish."),
        ("en", "He went [to the forest, I mean] to the sea."),
        ("en", "The door was [red, or rather] blue."),
        ("en", "[He went to the]... he ran home."),
        ("ru", "[Э-э-э], король, [ну], пошёл, [как бы], домой."),
        ("ru", "[Он], он пошёл [в] в лес и [п]-[п]-пропал."),
        ("ru", "Она увидела [лягушку, нет, простите], рыбу."),
        ("ru", "Она увидела [зелёную лягушку, ой, нет], золотую рыбку."),
        ("ru", "Он пошёл [в лес, вернее] на болото."),
    ],
)
def test_fillers_stutters_and_false_starts_are_found(lang, expected):
    assert marked(expected.replace("[", "").replace("]", ""), lang) == expected


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Well, well, said the wolf."),
        ("en", "He walked and walked and walked, on and on and on, far, far away."),
        ("en", 'The king said, "Um, no, sorry, the the door is shut."'),
        ("en", "Hmm, said the owl. The king said, no, sorry, the door is shut."),
        ("en", "I told you, you know him, and he had had enough of it."),
        ("en", "Uh-oh, she re-read it, and it looked like a 5 mm pearl."),
        ("en", "Was it a frog? No, a frog is green."),
        ("en", "He had a hat, no shoes and a stick."),
        ("ru", "Шёл он, шёл, далеко-далеко, и говорил по-польски."),
        ("ru", "Ну, ну, сказал волк. Ну и пошёл он домой."),
        ("ru", "Это был он, он один, и нет ему покоя, нет сна."),
        ("ru", "Там жил Кощей, то есть злодей."),
    ],
)
def test_a_characters_words_and_a_tales_repetitions_stay(lang, text):
    assert marked(text, lang) == text


def test_only_false_starts_are_blanked_and_the_rest_keeps_its_place():
    text = "Um, a frog, no, sorry, a fish"
    assert without_false_starts(text, "en") == "Um,                  , a fish"
