"""Nothing that a player types is lost, or filed under another teller."""

import pytest

from tests.igroskaz.plugins.igroskaz.voices import tale


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Silence."),
        ("en", "Wow!"),
        ("en", "The knight won (the crowd cheers)."),
        ("en", "That's not fair!"),
        ("en", "The end."),
        ("ru", "Продолжение следует."),
        ("ru", "Тут и сказке конец, да не совсем."),
    ],
)
def test_typed_narration_is_kept_as_it_was_typed(stage, lang, text):
    scene = stage(lang=lang)
    petya, _ = scene.begin("Petya", "Lena")
    petya.types(text)
    assert tale(scene) == [("Petya", text)]


def test_a_line_that_is_sent_after_an_interruption_or_during_a_vote_is_its_tellers(scene):
    petya, lena, ivan = scene.deal(Petya=["Knight"], Lena=["Bird"], Ivan=["Child"])
    scene.wait(1)
    lena.do("interrupt")
    petya.do("write", {"words": "A baby cried."})
    assert ivan.prompts() == []
    assert not ivan.can("write")
    scene.wait(1)
    petya.do("dispute")
    scene.table.types("It flew off.")
    assert tale(scene) == [("Petya", "A baby cried."), ("Lena", "It flew off.")]


def test_a_typed_command_divides_a_message_between_two_tellers(scene):
    scene.deal(Petya=["Knight"], Lena=["Bird"])
    scene.table.types("A sparrow sang.")
    scene.wait(1)
    scene.table.types("It was loud. Interrupt: Bird. It was a firebird.")
    assert tale(scene)[1:] == [("Petya", "It was loud."), ("Lena", "It was a firebird.")]


def test_a_message_of_hundreds_of_sentences_is_kept_in_a_few_phrases(scene):
    petya, _ = scene.begin("Petya", "Lena")
    text = " ".join(["Hop."] * 300)
    petya.types(text)
    assert len(tale(scene)) == 12
    assert " ".join(line for _, line in tale(scene)) == text
