import pytest

from igroskaz.plugins.novosely.plugin import PLUGIN
from voice.commands.reader import CommandReader
from voice.reading import Command, Reading
from voice.table import Table

PLAYERS = {"en": ("Lena", "Peter", "Rose"), "ru": ("Лена", "Петя", "Роза")}


def read(lang, text):
    return CommandReader(Table(lang, PLAYERS[lang], commands=PLUGIN.commands(lang))).read(text)


@pytest.mark.parametrize(
    ("lang", "text", "commands"),
    [
        ("en", "Okay, I'm rolling.", [Command("roll")]),
        ("en", "Roll the roof", [Command("roll"), Command("die", choice="roof")]),
        ("en", "Log walls, red roof. Peter's!", [Command("name", "Peter")]),
        ("en", "The bunny has it", [Command("name", choice="hare")]),
        ("ru", "Брастай.", [Command("roll")]),
        ("ru", "Упинтия.", [Command("name", "Петя", doubtful=True)]),
    ],
)
def test_known_words_are_spotted_in_any_order_and_leave_no_narration(lang, text, commands):
    reading = read(lang, text)
    assert [one for one in reading.commands if one in commands] == commands
    assert reading.narration == ""


def test_a_phrase_with_an_unknown_word_stays_whole():
    text = "Rose, please sit down"
    assert read("en", text) == Reading((Command("name", "Rose"),), text)


def test_another_games_commands_are_not_heard():
    assert read("en", "Interrupt!") == Reading((), "Interrupt!")
