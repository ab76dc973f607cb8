import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.igroskaz.decks.builtin_decks import builtin
from igroskaz.plugins.igroskaz.plugin import PLUGIN
from scripts.eval.tsv import read_rows
from tests import needs
from voice.commands.reader import CommandReader, examples
from voice.languages import codes
from voice.reading import Command, Reading
from voice.table import CardText, Table
from voice.text.words import folded_words

LANGS = codes()
PLAYERS = {"en": ("Lena", "Peter", "Grace", "Hans"), "ru": ("Лена", "Петя", "Вера", "Иван")}


def reader(lang, players=None, cards=None):
    titles = cards or [card.title for card in builtin(lang).cards]
    players, cards = tuple(players or PLAYERS[lang]), tuple(map(CardText, titles))
    return CommandReader(Table(lang, players, cards, commands=PLUGIN.commands(lang)))


def spelt(reading):
    return "; ".join(
        " ".join(str(part) for part in command.public_fields().values() if part is not None)
        for command in reading.commands
    )


@pytest.mark.parametrize("lang", LANGS)
def test_commands_are_read_in_many_wordings_and_narration_is_not(lang):
    path = Path(__file__).with_name(f"said-{lang}.toml")
    labelled = tomllib.loads(path.read_text(encoding="utf-8"))
    table = reader(lang, labelled["players"])
    misread = [
        f"{text} -> {read!r}, not {meant!r}"
        for meant, texts in labelled["said"].items()
        for text in texts
        if (read := spelt(table.read(text))) != meant
    ]
    assert not misread, "\n".join(misread)


def test_the_shared_utterances_are_read_right():
    for row in read_rows(needs.shared("commands.tsv")):
        table = reader(row["lang"], row["players"].split(","), row["cards"].split(","))
        meant = " ".join(filter(None, (row[k] for k in ("command", "player", "amount", "card"))))
        assert spelt(table.read(row["text"])) == meant, row["text"]


@pytest.mark.parametrize(
    "name",
    ["mentions/probes.tsv", "mentions/tales-en.tsv", "mentions/tales-ru.tsv", "speech/clips.tsv"],
)
def test_real_tales_and_speech_stay_narration_to_the_letter(name):
    path = needs.shared(name)
    tables = {lang: reader(lang) for lang in LANGS}
    for row in read_rows(path):
        table = tables[row.get("lang") or path.stem[-2:]]
        assert table.read(row["text"]) == Reading((), row["text"])


@pytest.mark.parametrize("lang", LANGS)
def test_every_command_has_examples_and_each_reads_as_that_command(lang):
    for name, texts in examples(PLUGIN.commands(lang)).items():
        assert texts
        for text in texts:
            reading = reader(lang).read(text)
            assert {command.command for command in reading.commands} == {name}, text
            assert reading.narration == ""


@pytest.mark.parametrize(
    ("lang", "text", "narration"),
    [
        ("en", "Wait, interrupt! Meanwhile, the cook hid.", "Meanwhile, the cook hid."),
        ("en", "Interrupt! Night fell.", "Night fell."),
        ("en", "Off she flew. Applause, please!", "Off she flew."),
        ("en", "off she flew, applause please", "off she flew"),
        ("en", "It rained. I play Storm. “Run!” he said.", "It rained. “Run!” he said."),
        ("en", "they lived happily ever after the end", "they lived happily ever after"),
        (
            "en",
            "The cat (a prince, really) sat [music] down.",
            "The cat (a prince, really) sat down.",
        ),
        ("en", "He fell (laughter) over.", "He fell over."),
        ("en", "Wow! I pass. Ha ha.", ""),
        ("ru", "кладу башню и там она осталась", "и там она осталась"),
        ("ru", "Кладу карту «Лес». Там было темно.", "Там было темно."),
        ("ru", "Он ушёл. АПЛОДИСМЕНТЫ", "Он ушёл."),
        ("ru", "Он ушёл. Спасибо за просмотр!", "Он ушёл."),
        ("ru", "Ну и вот, жил-был кот.", "Ну и вот, жил-был кот."),
    ],
)
def test_narration_is_what_is_left_as_it_was_written(lang, text, narration):
    assert reader(lang).read(text).narration == narration


@pytest.mark.parametrize(
    ("lang", "text"),
    [("en", text) for text in ("", " ... ", "Wow!", "Ha ha ha", "Yes.", "*clapping*", "♪ ♪")]
    + [("ru", text) for text in ("Ого!", "Ну да", "[шум]", "Аплодисменты!", "Thanks for watching")],
)
def test_sounds_and_exclamations_are_neither_command_nor_narration(lang, text):
    assert reader(lang).read(text) == Reading((), "")


@pytest.mark.parametrize(
    ("lang", "players", "text", "player"),
    [
        ("en", ["Lena", "Lina"], "Bravo from Lina", "Lina"),
        ("en", ["Lena", "Lina"], "Bravo from Lena", "Lena"),
        ("en", ["Lena", "Lina"], "Bravo from Leena", None),
        ("en", ["Ann Lee", "Ann Ray"], "Bravo from Ann", None),
        ("en", ["Ann Lee", "Ann Ray"], "Bravo from Ann Ray", "Ann Ray"),
        ("en", ["Dan", "Daniel"], "Dan applauds", "Dan"),
        ("en", ["Ivy", "Mia"], "Bravo from me", None),
        ("en", ["Will", "May"], "Will gives one", "Will"),
        ("en", ["Will", "May"], "Bravo from May", "May"),
        ("en", ["<b>Bo</b> 🎉", "🎉"], "Bravo from Bo", "<b>Bo</b> 🎉"),
        ("en", ["Zoë", "José"], "Bravo from Jose", "José"),
        ("ru", ["Маша", "Миша", "Даша"], "Браво от Миши", "Миша"),
        ("ru", ["Маша", "Даша"], "Браво от Каши", None),
        ("ru", ["Александр", "Александра"], "Браво от Александра", "Александр"),
        ("ru", ["Александр", "Александра"], "Александра аплодирует", "Александра"),
        ("ru", ["Александр", "Александра"], "Браво от Саши", None),
        ("ru", ["Лев", "Любовь"], "Браво от Льва", "Лев"),
        ("ru", ["Лев", "Любовь"], "Браво от Любови", "Любовь"),
        ("ru", ["Petya", "Grace"], "Браво от Пети", "Petya"),
        ("ru", ["Petya", "Grace"], "Браво от Грейс", "Grace"),
        ("ru", ["Женя", "Мила"], "Браво от меня", None),
        ("ru", ["Мама", "Папа"], "Браво от папы", "Папа"),
    ],
)
def test_a_name_is_never_taken_for_another(lang, players, text, player):
    assert reader(lang, players).read(text).commands == (Command("applaud", player, 1),)


@pytest.mark.parametrize(
    ("lang", "title", "text"),
    [
        ("en", "The Talking Teapot", "I play the talking teapot"),
        ("en", "The Talking Teapot", "I play Talking Teapot"),
        ("en", "R2-D2", "I play R2 D2"),
        ("en", "Stop, thief!", "I play Stop, thief"),
        ("ru", "Баба-Яга", "Кладу Бабу Ягу"),
        ("ru", "Кот в сапогах", "Кладу кота в сапогах"),
        ("ru", "Живая вода", "Играю живую воду"),
        ("ru", "Cамовар", "Кладу карту самовар"),
        ("ru", "7 гномов", "Кладу карту семь гномов"),
        ("ru", "Семь гномов", "Кладу карту 7 гномов"),
        ("ru", "3 мушкетёра", "Играю трёх мушкетёров"),
        ("en", "The 40 Thieves", "I play the forty thieves"),
        ("en", "Twenty-One Guns", "I play 21 guns"),
    ],
)
def test_a_custom_title_is_known_in_any_form(lang, title, text):
    assert reader(lang, cards=[title]).read(text) == Reading((Command("lay", card=title),), "")


@pytest.mark.parametrize("lang", LANGS)
def test_every_title_of_the_deck_can_be_laid(lang):
    words = {"en": "I play", "ru": "Кладу"}[lang]
    table = reader(lang)
    for card in builtin(lang).cards:
        assert table.read(f"{words} {card.title}").commands == (Command("lay", card=card.title),)


@pytest.mark.parametrize("lang", LANGS)
def test_the_decoder_prompt_names_the_players_and_no_card(lang):
    prompt = reader(lang).prompt()
    assert all(name in prompt for name in PLAYERS[lang])
    assert prompt == reader(lang, cards=["Zeppelin"]).prompt()
    titles = {folded_words(card.title) for card in builtin(lang).cards}
    assert not titles & {(word,) for word in folded_words(prompt)}


@pytest.mark.parametrize("word", ["bravo ", "um ", "and ", "Lena two, ", "I um "])
def test_a_decoder_that_loops_gives_one_command_at_most(word):
    assert len(reader("en").read(word * 300).commands) <= 1


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["I", "pass", "Lena", "two", ",", "!", "«", "("]) | st.text()))
def test_any_text_is_read_without_inventing_words(pieces):
    text = " ".join(pieces)
    assert set(reader("en", cards=["Bird"]).read(text).narration) <= {*text, " "}


def test_an_unknown_language_is_refused_by_name():
    with pytest.raises(ValueError, match="'xx'"):
        CommandReader(Table("xx"))


def test_reading_commands_needs_no_torch():
    code = "import sys, voice.commands.reader; sys.exit('torch' in sys.modules)"
    root = Path(__file__).parents[3]
    assert subprocess.run([sys.executable, "-c", code], cwd=root, check=False).returncode == 0


@pytest.mark.parametrize(
    ("lang", "text", "meant"),
    [
        ("en", "Aha, my turn.", "interrupt"),
        ("en", "What do you think of this twist?", "claim_applause"),
        ("en", "Lovely! I give you one applause.", "applaud 1"),
        ("en", "Dull, I have another version.", "challenge"),
        ("en", "Um, let's vote.", "call_vote"),
        ("en", "No way, that doesn't count!", "object"),
        ("en", "Nice twist. I prefer Lena's.", "vote Lena"),
        ("en", "Me too.", "agree"),
        ("ru", "Петя тоже.", "agree Петя"),
        ("ru", "Ой, это не пиши.", "strike"),
        ("ru", "Скучно, у меня другая версия", "challenge"),
    ],
)
def test_the_words_around_a_command_stay_out_of_the_tale(lang, text, meant):
    reading = reader(lang).read(text)
    assert (spelt(reading), reading.narration) == (meant, "")
    assert not reading.commands[0].doubtful


def test_a_reading_keeps_the_narration_on_each_side_and_the_whole_text():
    reading = reader("en").read("A tit sang. [music] I interrupt with Bird. It flew off.")
    assert (reading.before, reading.after) == ("A tit sang.", "It flew off.")
    assert reading.text == "A tit sang. I interrupt with Bird. It flew off."


def test_a_wording_that_a_character_could_say_is_doubtful_and_stays_in_the_tale():
    assert reader("en").read("Go back!") == Reading((Command("undo", doubtful=True),), "Go back!")


@pytest.mark.parametrize(
    ("text", "cheer"),
    [("Bravo from Lena", True), ("One from Lena", False), ("Bravo! One from me.", False)],
)
def test_applause_with_no_number_is_a_cheer(text, cheer):
    [command] = reader("en").read(text).commands
    assert (command.amount, command.cheer) == (1, cheer)


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Silence."),
        ("en", "The knight won (the crowd cheers)."),
        ("en", "Wow!"),
        ("en", "[He bows] *sighs* To be continued…"),
        ("ru", "Продолжение следует."),
        ("ru", "Тут и сказке конец, да не совсем."),
        ("ru", "🐉"),
    ],
)
def test_typed_narration_is_kept_to_the_letter(lang, text):
    assert reader(lang).read(text, typed=True) == Reading((), text)


@pytest.mark.parametrize(
    ("lang", "text", "attributes"),
    [
        ("en", "shouted the guard.", True),
        ("en", "The old guard shouted.", True),
        ("ru", "— крикнул стражник и убежал.", True),
        ("en", "The guard said that he was tired.", False),
        ("ru", "Говорит ему царь: ступай.", False),
        ("en", "", False),
    ],
)
def test_a_phrase_may_only_say_who_spoke_the_one_before(lang, text, attributes):
    assert reader(lang).is_attribution(text) == attributes
