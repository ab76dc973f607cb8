import pytest

from igroskaz.plugins.imaginarium.spoken_clue import find_clue


@pytest.mark.parametrize(
    ("lang", "said", "clue"),
    [
        ("en", "Hmm, let me think… okay, my clue is Monday morning.", "Monday morning."),
        ("en", "um okay so my clue is a long way home", "A long way home"),
        ("en", "None of these fit. My clue is: “Wait!”", "“Wait!”"),
        ("en", "My clue is rain. No, my clue is, um, thunder, I guess.", "Thunder"),
        ("en", "Right, give me a second. Well, let's say lost keys.", "Lost keys."),
        ("en", "Uh, who is there?", "Who is there?"),
        ("en", "Hang on, let me see.", ""),
        (
            "ru",
            "Так, дайте подумать… Ладно, моя ассоциация — утро понедельника.",
            "Утро понедельника.",
        ),
        ("ru", "Ну пусть будет первый снег, наверное.", "Первый снег"),
        ("ru", "Э-э, сейчас, секунду.", ""),
    ],
)
def test_the_clue_is_taken_out_of_thinking_aloud(lang, said, clue):
    assert find_clue(said, lang).text == clue


@pytest.mark.parametrize(
    ("lang", "clue"),
    [
        ("en", "So far away."),
        ("en", "Wait until May."),
        ("en", "How about a dance?"),
        ("en", "“Well, well, well”"),
        ("en", "Everything is okay"),
        ("en", "Applause, please!"),
        ("en", "♪"),
        ("ru", "Пусть будет свет!"),
        ("ru", "Так говорил Заратустра."),
        ("ru", "Всё смешалось в доме."),
    ],
)
def test_a_clue_that_only_resembles_thinking_aloud_stays_whole(lang, clue):
    assert find_clue(clue, lang).text == clue
