"""Every sentence of the story grammar, filled in with casts of each gender and number."""

import pytest

from games.igroskaz.decks.builtin_decks import NAMES, builtin
from igroskaz.plugins.igroskaz.bot.grammar import ROLES, SLOT, grammar
from igroskaz.plugins.igroskaz.bot.nouns import CASES, Gender
from igroskaz.plugins.igroskaz.bot.plot import CARD_ROLES, TROUBLES
from igroskaz.plugins.igroskaz.plugin import PLUGIN
from igroskaz.words import LANGUAGES, words
from tests.igroskaz.party import keyword_matcher
from voice.commands.reader import CommandReader
from voice.matching.thresholds import NORMAL
from voice.table import Table
from voice.text.sentences import split_sentences

# Words that mention no card, so that a sentence must mention its card by itself.
NOUNS = {
    "en": ["Bob/he/a chap named Bob", "lady/she", "umbrella", "twins/they"],
    "ru": ["Степан/он/некий Степан", "тётя", "облако", "соседи/они"],
}


def cast(lang, turn):
    nouns = [grammar(lang).inflector.noun(noun, alive=False) for noun in NOUNS[lang]]
    return {role: nouns[(turn + n) % len(nouns)] for n, role in enumerate(ROLES)}


def filled(lang, text, **nouns):
    words = grammar(lang)
    sentence = next(sentence for sentence in words if text in sentence.text)
    return words.fill(sentence, {r: words.inflector.noun(n, alive=True) for r, n in nouns.items()})


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_sentence_is_one_sentence_and_is_recognised_whatever_its_cast(lang):
    faults = []
    for sentence in grammar(lang):
        assert sentence.effects <= {*CARD_ROLES, *TROUBLES, "spend"}
        for turn in range(len(Gender)):
            line = grammar(lang).fill(sentence, cast(lang, turn), pronoun=turn == 1)
            whole = split_sentences(line) == [line] and "{" not in line
            if not whole or grammar(lang).recognise(line) != sentence:
                faults.append(line)
    assert faults == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_sentence_is_taken_for_a_command(lang):
    names = tuple(words(lang)["bots"]["names"])
    cards = PLUGIN.referee.cards(builtin(lang))
    reader = CommandReader(Table(lang, names, cards, commands=PLUGIN.commands(lang)))
    lines = [grammar(lang).fill(sentence, cast(lang, 0)) for sentence in grammar(lang)]
    assert [line for line in lines if reader.read(line).narration != line] == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_every_card_has_sentences_that_mention_it_and_every_ending_is_led_up_to(lang, name):
    deck, story = builtin(lang, name), grammar(lang)
    matcher = keyword_matcher(lang, PLUGIN.referee.cards(deck))
    faults = []
    for card in deck.cards:
        own = story.section(f"card.{card.id}")
        assert any(sentence.roles <= {"hero", "foe", "quest"} for sentence in own), card.id
        lines = [story.fill(sentence, cast(lang, 0)) for sentence in own]
        if noun := story.card_noun(card.id, alive=card.kind == "character"):
            lines.append(story.inflector.form(noun, "in" if card.kind == "place" else "a"))
        for line in lines:
            if not any(m.card == card.title and m.score >= NORMAL for m in matcher.match(line)):
                faults.append(f"{card.id}: {line}")
    assert not faults, "\n".join(faults)
    for ending in deck.endings:
        assert story.section(f"hint.{ending.id}")
        assert story.section(f"lead_in.{ending.id}")


def test_each_russian_word_that_must_agree_has_the_right_gender_and_number():
    inflector = grammar("ru").inflector
    slots = {slot[2] or slot[3] for each in grammar("ru") for slot in SLOT.findall(each.text)}
    faults = []
    for word in sorted(slots - {"", *inflector.data["agreement"]}):
        for gender in (Gender.femn, Gender.neut, Gender.plur):
            tags = [parse.tag for parse in inflector.parse(inflector.agreeing(word, gender))]
            genderless = gender != Gender.plur and any({"3per", "sing"} in tag for tag in tags)
            if not (genderless or any(gender.name in tag for tag in tags)):
                faults.append((word, gender.name))
    assert faults == []


def test_each_russian_noun_of_the_grammar_is_declined():
    story = grammar("ru")
    nouns = [noun for name in ("heroes", "quests", "foes") for noun in story.cast_list(name)]
    cards = (card for name in NAMES for card in builtin("ru", name).cards)
    nouns += filter(None, (story.card_noun(card.id, alive=True) for card in cards))
    assert [n.text for n in nouns if len({story.inflector.form(n, c) for c in CASES}) < 3] == []


@pytest.mark.parametrize(
    ("hero", "foe", "quest", "line"),
    [
        (
            "Марфа",
            "злой карлик",
            "рыжий котёнок",
            "К вечеру Марфа всё-таки догнала злого карлика и потребовала отдать рыжего котёнка",
        ),
        (
            "братья/они",
            "звёздная императрица",
            "серебряный колокольчик",
            "К вечеру братья всё-таки догнали звёздную императрицу и потребовали отдать серебряный",
        ),
        (
            "чудовище",
            "Фома/он",
            "машина времени",
            "К вечеру чудовище всё-таки догнало Фому и потребовало отдать машину времени",
        ),
    ],
)
def test_russian_agrees_in_case_gender_and_number(hero, foe, quest, line):
    assert filled("ru", "всё-таки {догнал}", hero=hero, foe=foe, quest=quest).startswith(line)


@pytest.mark.parametrize(
    ("place", "there", "to"),
    [
        ("лес", "в лесу", "в лес"),
        ("дворец", "во дворце", "во дворец"),
        ("на космическая станция", "на космической станции", "на космическую станцию"),
        ("у озеро", "у озера", "к озеру"),
    ],
)
def test_a_russian_place_has_its_own_preposition_and_case(place, there, to):
    nouns = {"hero": "Егор", "foe": "ведьма", "quest": "кот", "new": place}
    assert there in filled("ru", "Кто-то видел", **nouns)
    assert to in filled("ru", "вёл {new.to}", **nouns)


def test_english_has_the_right_articles_pronouns_and_verbs():
    line = filled("en", "But one morning", hero="Nell/she/Nell", foe="ogre", quest="gloves/they")
    assert line == (
        "But one morning the gloves were gone, stolen by an ogre, and Nell vowed to get them back."
    )
