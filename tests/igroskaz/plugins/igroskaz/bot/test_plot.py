"""What a bot makes of people's lines and cards, and what it tells next."""

from random import Random

import pytest

from igroskaz.plugins.igroskaz.bot.narrator import Narrator
from igroskaz.plugins.igroskaz.bot.plot import Plot

SET_UP = {"en": "A witch stole a girl's ring.", "ru": "Ведьма украла кольцо у девочки."}


def plot_of(lang, *lines):
    plot = Plot(lang)
    for line in lines:
        plot.add_line(line)
    plot.cardless = 0
    return plot


def card(title, kind, id="own"):
    return {"id": id, "title": title, "kind": kind, "interrupt": False}


def narrator(plot):
    return Narrator(plot, "fairy-tale", set(), Random(0))


def next_line(plot):
    hand = [card("Moon", "object", "moon")] * 3
    return narrator(plot).next_line(hand, "ending-1", lambda noun: False)


@pytest.mark.parametrize(
    ("lang", "lines", "leads"),
    [
        ("en", ["Once there was a princess who had lost her cat."], "princess femn, cat neut, -"),
        (
            "en",
            ["A tailor named Bruno had a goat.", "His goat ran away."],
            "Bruno masc, goat neut, -",
        ),
        ("en", ["A troll stole the queen's crown."], "queen femn, crown neut, troll masc"),
        (
            "en",
            ["There lived a cook.", "She was looking for a recipe."],
            "cook femn, recipe neut, -",
        ),
        ("en", ["Two sisters met an evil king."], "sisters plur, -, king masc"),
        ("en", ["Well, Zork lost his way."], "Zork masc, -, -"),
        ("en", ["It rained and rained."], "-, -, -"),
        ("ru", ["Жила-была принцесса, и потеряла она кошку."], "принцесса femn, кошка femn, -"),
        ("ru", ["У царевны Анны пропали часы."], "Анна femn, часы plur, -"),
        ("ru", ["Сын мельника встретил злую королеву."], "сын masc, -, королева femn"),
        ("ru", ["Кощей похитил невесту, и Иван заплакал."], "Иван masc, невеста femn, Кощей masc"),
        ("ru", ["Две сестры пошли искать лису."], "сёстры plur, лиса femn, -"),
    ],
)
def test_the_hero_the_quest_and_the_foe_come_from_what_people_said(lang, lines, leads):
    found = [plot_of(lang, *lines).leads.get(role) for role in ("hero", "quest", "foe")]
    assert ", ".join(f"{n.text} {n.gender.name}" if n else "-" for n in found) == leads


@pytest.mark.parametrize(
    ("lang", "line", "words"),
    [
        ("en", "Once there was a princess who had lost her cat.", ["the princess", "the cat"]),
        ("en", "Mira lost her brother.", ["Mira", "her brother"]),
        ("en", "A knight looked for the king's daughter.", ["the knight", "the king's daughter"]),
        ("ru", "Жила-была принцесса, и потеряла она кошку.", ["принцесса", "кошку"]),
    ],
)
def test_a_bot_goes_on_with_a_persons_hero_and_what_she_lost(lang, line, words):
    text = next_line(plot_of(lang, line)).text
    assert all(word in text for word in words)


@pytest.mark.parametrize(
    ("line", "section"),
    [
        ("Then a fox came by.", "reply.character"),
        ("Then a dragon came by.", "reply.enemy"),
        ("A dragon landed on the road.", "reply.enemy"),
        ("She reached a castle.", "reply.place"),
        ("The girl got lost.", "trouble.astray.way_out"),
        ("At last she found the ring.", "getaway"),
        ("She never found the ring.", "onward"),
    ],
)
def test_a_bot_picks_up_the_last_line(line, section):
    plot = plot_of("en", SET_UP["en"])
    plot.add_line(next_line(plot).text)
    plot.add_line(line)
    plot.cardless = 0
    assert next_line(plot).sentence.section == section


@pytest.mark.parametrize("lang", SET_UP)
def test_a_character_whose_card_was_never_laid_is_not_brought_in_twice(lang):
    bird = card("Bird", "character", "bird")
    for line in narrator(plot_of(lang, SET_UP[lang])).lines_for(bird):
        if "friend" in line.sentence.effects:
            again = narrator(plot_of(lang, SET_UP[lang], line.text)).card_line([bird])
            assert again.sentence.section == "reply.character"


def test_cards_alone_give_a_cast_when_nothing_is_written_down():
    plot = Plot("en")
    for title, kind in (("Knight", "character"), ("Island", "place"), ("Monster", "character")):
        plot.add_card({"card": card(title, kind), "how": "lay"})
    cast = {role: noun.text for role, noun in plot.cast.items()}
    assert cast == {"hero": "knight", "foe": "monster", "place": "island"}


@pytest.mark.parametrize(
    ("lang", "title", "kind", "words"),
    [
        ("en", "An Astronomer", "character", "met an astronomer,"),
        ("en", "Uncle Vanya", "character", "met Uncle Vanya,"),
        ("en", "Skates", "object", "dropped some skates, and the girl picked them up"),
        ("en", "Library", "place", "in the library"),
        ("en", "Eclipse", "event", "about the eclipse"),
        ("en", "Sleepy", "state", "so sleepy that"),
        ("en", "Amnesia", "state", "so much as amnesia"),
        ("en", "Someone Gets Hurt", "event", "“Someone Gets Hurt”"),
        ("ru", "Учительница", "character", "повстречалась учительница, выслушала"),
        ("ru", "Дядя Ваня", "character", "с дядей Ваней"),
        ("ru", "Старый велосипед", "object", "обронила старый велосипед, а девочка его подобрала"),
        ("ru", "Библиотека", "place", "в библиотеке"),
        ("ru", "Затмение", "event", "случилось затмение"),
        ("ru", "Сонный", "state", "девочка была уже до того сонная"),
        ("ru", "Кто-то ушибся", "event", "«Кто-то ушибся»"),
    ],
)
def test_a_card_of_the_hosts_own_gets_a_sentence_that_fits_its_kind(lang, title, kind, words):
    lines = [
        line.text for line in narrator(plot_of(lang, SET_UP[lang])).lines_for(card(title, kind))
    ]
    assert any(words in line for line in lines), lines
