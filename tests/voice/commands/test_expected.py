import pytest

from igroskaz.plugins.igroskaz.plugin import PLUGIN
from voice.commands.expected import Expected
from voice.commands.grammar import grammar_of
from voice.commands.reader import CommandReader
from voice.table import CardText, Table

TABLES = {
    "en": Table(
        "en",
        ("Lena", "Peter"),
        (CardText("Forest"), CardText("Bird")),
        commands=PLUGIN.commands("en"),
    ),
    "ru": Table(
        "ru", ("Лена", "Петя"), (CardText("Лес"), CardText("Птица")), commands=PLUGIN.commands("ru")
    ),
}


@pytest.mark.parametrize("lang", TABLES)
def test_every_usual_command_is_read_as_a_command(lang):
    table = TABLES[lang]
    for pattern in grammar_of(table.commands).usual:
        text = pattern.replace("~", "").replace("{card}", table.cards[0].title)
        text = text.replace("{player}", "{}").format(*table.players)
        reading = CommandReader(table).read(text)
        assert reading.commands and not reading.narration, text


@pytest.mark.parametrize(
    ("lang", "heard", "meant"),
    [
        ("en", "I cast my turn.", "I pass my turn."),
        ("en", "to a plaza from Lina", "Two applause from Lena."),
        ("ru", "Кладу картулис", "Кладу карту лес."),
        ("en", "Lina 2 Peter 1", "Lena two, Peter one."),
    ],
)
def test_a_mishearing_is_near_to_what_was_meant(lang, heard, meant):
    assert meant in Expected(TABLES[lang]).like(heard)


def test_narration_is_near_to_no_command_and_odd_names_stay_text():
    expected = Expected(Table("en", ("{0}", "<|endoftext|>", "😀"), commands=PLUGIN.commands("en")))
    assert expected.like("The miller walked slowly home along the river.") == {}
    assert expected.like("") == {}
