from collections import Counter
from functools import cache

import pytest

from models.embeddings.embedder import Embedder
from scripts.eval.intents import WORDINGS, reader_of, verdict
from scripts.eval.tsv import read_rows
from tests import needs
from voice.reading import Command, Reading

embedder = cache(Embedder.load)
reader = cache(reader_of)


def read(lang, text):
    return reader(lang).read(text, embedder=embedder())


def test_everyday_wordings_that_were_written_after_the_fit_are_understood():
    rows = [row for row in read_rows(WORDINGS) if row["part"] == "held-out"]
    results = Counter(
        verdict(read(row["lang"], row["text"]).commands, row["label"]) for row in rows
    )
    assert results["right"] >= 0.85 * len(rows)
    assert results["wrong"] <= 0.03 * len(rows)


def test_real_table_talk_makes_no_move():
    lines = [row["text"] for row in read_rows(needs.shared("talk/en.tsv"))[:100]]
    assert [line for line in lines if any(not c.doubtful for c in read("en", line).commands)] == []


@pytest.mark.parametrize(
    ("lang", "text", "command"),
    [
        ("en", "You said bird, that's my card!", Command("interrupt", card="Bird")),
        ("en", "Peter's version was funnier.", Command("vote", choice="Peter")),
        ("en", "Lena is taking over.", Command("interrupt", "Lena")),
        ("en", "Lena, I'm taking the story from you.", Command("interrupt")),
        ("en", "Full marks from me!", Command("applaud", amount=2)),
        ("en", "Hands up, time to vote.", Command("call_vote")),
        ("ru", "Скидываю карту Лес.", Command("lay", card="Лес")),
        ("ru", "У Лены вышло лучше.", Command("vote", choice="Лена")),
        ("ru", "Голосую за, пусть будет.", Command("vote", choice="yes")),
    ],
)
def test_names_titles_and_numbers_are_taken_from_the_words(lang, text, command):
    assert read(lang, text) == Reading((command,), "")


@pytest.mark.parametrize(
    ("lang", "text", "before", "after"),
    [
        (
            "en",
            "Let me jump in here, the wolf was hiding in the barn.",
            "",
            "the wolf was hiding in the barn.",
        ),
        ("en", "The wolf ran off. Someone else take over.", "The wolf ran off.", ""),
        ("en", "Interrupt! Night fell.", "", "Night fell."),
        ("ru", "Я могу лучше. Волк спрятался в сарае.", "", "Волк спрятался в сарае."),
    ],
)
def test_narration_beside_a_command_is_kept(lang, text, before, after):
    reading = read(lang, text)
    assert [command.doubtful for command in reading.commands] == [False]
    assert (reading.before, reading.after) == (before, after)


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Let's have a short break, said the fox."),
        ("en", 'The troll roared: "Hand the story over!"'),
        ("en", "The travellers took a break by the river."),
        ("en", "Interesting. The door was open."),
        ("ru", "Давайте передохнём, сказал заяц."),
        ("ru", "Потом настал черёд младшего брата."),
    ],
)
def test_a_characters_words_and_narration_stay_in_the_tale(lang, text):
    assert read(lang, text) == Reading((), text)
