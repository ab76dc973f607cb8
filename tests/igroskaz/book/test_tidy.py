import re
from random import Random

import pytest

from igroskaz.book.misheard import Spellings
from igroskaz.book.tidy import tidied
from voice.text.words import folded_words


@pytest.mark.parametrize(
    ("lang", "heard", "printed"),
    [
        ("en", "um, the king, uh, went home", "The king went home."),
        (
            "en",
            "When he came, uh, he slept. um. then i left, you know.",
            "When he came, he slept. Then I left.",
        ),
        ("en", "She saw a frog, no, sorry, a fish.", "She saw a fish."),
        ("en", "She saw a frog.|No, sorry.|A fish.", "She saw||a fish."),
        ("en", "He went to the|castle, and|slept", "He went to the|castle, and|slept."),
        ("en", "A b-b-bear came.|Hmm.|It it growled!", "A bear came.||It growled!"),
        ("en", '"Well, well," he said, and he walked and walked.', None),
        ("en", "Was it Mr. brown... or not?", None),
        ("ru", "э-э, жил, ну, один король", "Жил один король."),
        ("ru", "Он, он увидел лягушку, ой, нет, рыбу", "Он увидел рыбу."),
        ("ru", "Шёл он, шёл, и т. д. и т. п.", None),
    ],
)
def test_lines_are_tidied(lang, heard, printed):
    assert "|".join(tidied(heard.split("|"), lang)) == (printed or heard)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_tidying_any_words_never_fails_and_never_adds_one(lang):
    pieces = re.split(" ", "um a the he no sorry frog fish I mean э ну в он ой нет рыбу b Anna ")
    marks = [" ", " ", " ", ", ", ", ", ". ", "-", "... ", " — ", '"', "? ", "-- "]
    random = Random(0)
    for _ in range(1500):
        lines = [
            "".join(random.choice(pieces) + random.choice(marks) for _ in range(6)).strip()
            for _ in range(2)
        ]
        for line, result in zip(lines, tidied(lines, lang), strict=True):
            heard = iter(folded_words(line))
            assert all(word in heard for word in folded_words(result)), (lines, result)


@pytest.mark.parametrize(
    ("lang", "others", "heard", "printed"),
    [
        ("en", "Then Brunilda left. So Brunilda slept.", "He met Broonilda.", "He met Brunilda."),
        ("en", "Then Zorgan left. So Zorgan slept.", "He met zorgan.", "He met Zorgan."),
        (
            "ru",
            "Тут Василиса ушла. Все ждали Василису.",
            "Он шёл к Васелисе.",
            "Он шёл к Василисе.",
        ),
        ("en", "Then Brunilda left.", "He met Broonilda.", None),
        ("en", "Then Jack left. So Jack slept.", "He met Jake.", None),
        ("en", "Then Zorgan left. So Zorgan slept.", "Here Zorgan met Zorgun.", None),
        ("ru", "Тут Маша ушла. Все ждали Машу.", "Пришла Даша, а с ней Миша.", None),
    ],
)
def test_a_name_that_was_misheard_once_is_mended_and_another_name_is_not(
    lang, others, heard, printed
):
    spellings = Spellings([others, heard], [], set(), lang)
    assert spellings.mended(heard, lambda title: False) == (printed or heard)
