from functools import cache

import pytest

from games.igroskaz.decks.builtin_decks import builtin
from voice.matching.matcher import Matcher
from voice.matching.thresholds import NORMAL
from voice.table import CardText

DECKS = ["detective", "science-fiction"]


@cache
def matcher(lang):
    titles = {card.title for name in DECKS for card in builtin(lang, name).cards}
    return Matcher(lang, [CardText(title) for title in sorted(titles)], None)


def prompts(lang, text):
    return {match.card for match in matcher(lang).match(text) if match.score >= NORMAL}


@pytest.mark.parametrize("name", DECKS)
@pytest.mark.parametrize("lang", ["ru", "en"])
def test_a_title_mentions_its_card(lang, name):
    titles = [card.title for card in builtin(lang, name).cards]
    assert [title for title in titles if title not in prompts(lang, title)] == []


@pytest.mark.parametrize(
    ("lang", "text", "cards"),
    [
        ("en", "The cops found fingerprints in the taxi.", "Police Officer,Clue,Car"),
        ("en", "The heiress was abducted from her villa.", "Inheritance,Kidnapping,Mansion"),
        ("en", "A tipsy reporter eavesdropped on them.", "Drunk,Journalist,Surveillance"),
        ("en", "The barrister dressed as a nun.", "Lawyer,Disguised"),
        ("en", "The droids mended the starship near Mars.", "Robot,Repair,Spaceship,Planet"),
        ("en", "The physicist travelled back in time.", "Scientist,Time Machine"),
        (
            "en",
            "The colonists rebelled when the comet blew up.",
            "Colony,Mutiny,Meteorite,Explosion",
        ),
        ("ru", "Копы нашли окурки в такси.", "Полицейский,Улика,Автомобиль"),
        ("ru", "Наследницу держали взаперти в усадьбе.", "Наследство,Запертый,Особняк"),
        ("ru", "Подвыпивший репортер подслушал их.", "Пьяный,Журналист,Слежка"),
        ("ru", "Нотариус переоделся монахом и ограбил банк.", "Адвокат,Переодетый,Банк"),
        ("ru", "Андроиды починили ракету на Марсе.", "Робот,Ремонт,Звездолёт,Планета"),
        ("ru", "Профессор отправился в прошлое.", "Учёный,Машина времени"),
        ("ru", "Ученый прочитал мысли пришельца.", "Учёный,Телепатия,Инопланетянин"),
        ("ru", "Колонисты восстали, когда комета взорвалась.", "Колония,Бунт,Метеорит,Взрыв"),
    ],
)
def test_synonyms_and_kinds_mention_a_card(lang, text, cards):
    assert set(cards.split(",")) <= prompts(lang, text)


@pytest.mark.parametrize(
    ("lang", "text", "card"),
    [
        ("en", "They sat on the river bank.", "Bank"),
        ("en", "She went against her will.", "Inheritance"),
        ("en", "He played cards to kill time.", "Murder"),
        ("en", "I have no clue.", "Clue"),
        ("en", "She was fast asleep.", "Fast"),
        ("en", "He took off his helmet.", "Launch"),
        ("ru", "Он открыл банку варенья.", "Банк"),
        ("ru", "Судя по всему, шёл дождь.", "Суд"),
        ("ru", "Кто-то позвонил в дверь.", "Телефон"),
        ("ru", "Раздался взрыв хохота.", "Взрыв"),
        ("ru", "Это было в прошлом году.", "Машина времени"),
        ("ru", "Он упал на землю.", "Планета"),
    ],
)
def test_a_false_friend_does_not_prompt(lang, text, card):
    assert card not in prompts(lang, text)
