import subprocess
import sys
from functools import cache

import pytest

from games.igroskaz.decks.builtin_decks import NAMES, builtin
from models.embeddings.embedder import Embedder
from voice.matching.language import language
from voice.matching.lexicon import lexicons, thesaurus, title_key
from voice.matching.matcher import Matcher
from voice.matching.thresholds import EAGER, NORMAL
from voice.table import CardText

embedder = cache(Embedder.load)


@cache
def deck_matcher(lang, embeddings=True):
    cards = [CardText(card.title) for card in builtin(lang).cards]
    return Matcher(lang, cards, embedder() if embeddings else None)


def prompts(matcher, text):
    return {match.card: match.words for match in matcher.match(text) if match.score >= NORMAL}


@pytest.mark.parametrize("embeddings", [False, True])
@pytest.mark.parametrize(
    ("lang", "text", "card"),
    [
        ("en", "The queen had newborn twins.", "Child"),
        ("en", "A son was just born to them.", "Child"),
        ("en", "They found a baby.", "Child"),
        ("en", "A tit sat on the fence.", "Bird"),
        ("en", "There lived a blacksmith.", "Master"),
        ("en", "An old woman opened the door.", "Old Person"),
        ("en", "He could talk to animals.", "Beast"),
        ("en", "She drew a blaster.", "Weapon"),
        ("ru", "У царицы были новорождённые близнецы.", "Ребёнок"),
        ("ru", "У них только что родился сын.", "Ребёнок"),
        ("ru", "Они нашли младенца.", "Ребёнок"),
        ("ru", "На забор села синичка.", "Птица"),
        ("ru", "Жил-был кузнец.", "Мастер"),
        ("ru", "Дверь открыла старуха.", "Старик"),
        ("ru", "Он умел говорить с животными.", "Зверь"),
        ("ru", "Она достала бластер.", "Оружие"),
    ],
)
def test_the_rulebooks_mentions_prompt(lang, text, card, embeddings):
    assert prompts(deck_matcher(lang, embeddings), text)[card] in text


@pytest.mark.parametrize(
    ("lang", "text", "card"),
    [
        ("en", "The king had a daughter.", "Child"),
        ("en", "There lived a king's daughter.", "Child"),
        ("en", "The king rose.", "Flower"),
        ("en", "He was fired.", "Fire"),
        ("en", "Spell your name.", "Spell"),
        ("en", "She was not at all brave.", "Brave"),
        ("ru", "У короля была дочь.", "Ребёнок"),
        ("ru", "Жила-была царская дочка.", "Ребёнок"),
        ("ru", "Он поднялся по лестнице.", "Лес"),
        ("ru", "Их было сорок человек.", "Птица"),
        ("ru", "Он был не очень храбрый.", "Храбрый"),
    ],
)
def test_a_wrong_sense_or_a_denial_does_not_prompt(lang, text, card):
    assert card not in prompts(deck_matcher(lang), text)


@pytest.mark.parametrize("lang", ["ru", "en"])
def test_every_card_has_a_full_lexicon_that_finds_its_title(lang):
    titles = [card.title for card in builtin(lang).cards]
    known = lexicons(language(lang))
    cards = [card for name in NAMES for card in builtin(lang, name).cards]
    assert set(known) == {title_key(card.title, language(lang)) for card in cards}
    assert [each.title for each in known.values() if not (each.yes and each.no)] == []
    said = {title: title for title in titles} | {"Well": "A well"}  # Alone, it is an interjection.
    matcher = deck_matcher(lang)
    assert [title for title in titles if title not in prompts(matcher, said[title])] == []


def test_embeddings_reach_a_mention_that_has_no_keyword():
    text = "Her teeth chattered and her fingers went numb."
    assert "Cold" in prompts(deck_matcher("en"), text)
    cards = [CardText("Astronaut")]
    text = "He put on a spacesuit and flew the rocket into orbit."
    assert prompts(Matcher("en", cards, None), text) == {}
    assert prompts(Matcher("en", cards, embedder()), text)["Astronaut"] in text


@pytest.mark.parametrize(
    ("lang", "card", "text", "words"),
    [
        ("en", CardText("Pirate"), "Two pirates came in.", "pirates"),
        ("en", CardText("The Magic Carpet"), "He sold magic carpets.", "magic carpets"),
        ("en", CardText("Robot", ("tin man",)), "The tin men sang.", "tin men"),
        ("en", CardText("Bird", ("zorg",)), "A zorg came.", "zorg"),
        ("en", CardText("Birds"), "A sparrow pecked at the seeds.", "sparrow"),
        ("ru", CardText("Пират"), "Он дружил с пиратами.", "пиратами"),
        ("ru", CardText("Пират"), "Вдали показался пиратский флаг.", "пиратский"),
    ],
)
def test_a_custom_card_is_found_by_its_title_and_words(lang, card, text, words):
    matcher = Matcher(lang, [card], embedder())
    assert prompts(matcher, text) == {card.title: words}
    assert prompts(matcher, {"en": "Then she went home.", "ru": "Потом она ушла."}[lang]) == {}


def test_signs_in_a_title_are_no_pattern():
    cards = [CardText(title) for title in ("ap*", "..", "|", "{0}", "🐉", "x/q")]
    assert Matcher("en", cards, None).match("An apple and an ant.") == []
    assert Matcher("en", cards, embedder()).match("...") == []


def test_a_card_is_given_once_however_long_the_text():
    matches = deck_matcher("en").match(
        "and on " * 150 + "a sparrow and a sparrow \ud800 " + "я" * 999
    )
    assert [match.words for match in matches if match.card == "Bird"] == ["sparrow"]
    assert all(EAGER <= match.score <= 1 for match in matches)


def test_importing_the_matcher_does_not_import_torch():
    code = "import sys, voice.matching.matcher; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("lang", "text", "card", "players"),
    [
        ("en", "Then Rose opened the door.", "Flower", ()),
        ("en", "Lasse opened the door.", "Rope", ()),
        ("en", "They rode to Hereford.", "River", ()),
        ("en", "Fox opened the door.", "Beast", ("Fox",)),
        ("ru", "Женя пришёл домой.", "Свадьба", ()),
        ("ru", "Тут пришёл Лев Петрович.", "Зверь", ()),
        ("ru", "Розу позвали домой.", "Цветок", ("Роза",)),
    ],
)
def test_a_name_mentions_nothing(lang, text, card, players):
    assert card not in [match.card for match in deck_matcher(lang, False).match(text, players)]


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Then the Fox opened the door.", "Beast"),
        ("Those were not flowers.", "Flower"),
        ("It was hot, dog and man lay down.", "Beast"),
        ("Forty thieves came.", "Robber"),
        ("The skies were grey.", "Sky"),
    ],
)
def test_a_capital_a_denied_thing_or_a_rare_form_still_prompts(text, card):
    assert card in prompts(deck_matcher("en", False), text)


@pytest.mark.parametrize(
    ("lang", "title", "mention", "trap"),
    [
        ("en", "Granny", "His grandmother came.", "His cousin came."),
        ("en", "Volcano", "Lava poured from the crater.", "He poured the milk."),
        ("ru", "Бабушка", "Пришла бабуля.", "Прилетела бабочка."),
        ("ru", "Пират", "На берег сошёл флибустьер.", "Она испекла пирог."),
    ],
)
def test_the_thesaurus_helps_a_card_that_has_only_a_title(lang, title, mention, trap):
    matcher = Matcher(lang, [CardText(title)], embedder())
    assert title in prompts(matcher, mention)
    assert prompts(matcher, trap) == {}


@pytest.mark.parametrize("lang", ["ru", "en"])
def test_every_entry_of_the_thesaurus_has_its_scenes(lang):
    entries = thesaurus(language(lang))
    assert entries
    assert [entry.title for entry in entries if not entry.scenes] == []


def test_a_word_that_the_speaker_took_back_mentions_nothing():
    found = prompts(deck_matcher("en", False), "She saw a sparrow, no, sorry, a fish.")
    assert list(found) == ["Fish"]


@pytest.mark.parametrize(("text", "card"), [("Пришла Сабака.", "Зверь"), ("Тут Балото.", "Болото")])
def test_a_word_that_is_written_as_it_sounds_prompts_even_with_a_capital(text, card):
    assert card in prompts(deck_matcher("ru", False), text)


@pytest.mark.parametrize(
    ("lang", "title", "text"),
    [
        ("ru", "Cамовар", "Бабушка поставила самовар на стол."),
        ("ru", "Лec", "Они вошли в дремучую чащу."),
        ("en", "Тeapоt", "She lifted the teapot."),
        ("ru", "7 гномов", "Она жила с семью гномами."),
        ("ru", "Семь гномов", "В домике жили 7 гномов."),
        ("en", "7 Dwarfs", "She met the seven dwarfs."),
        ("en", "The Seven Dwarfs", "She met the 7 dwarfs."),
    ],
)
def test_a_title_prompts_whatever_its_alphabet_and_numerals(lang, title, text):
    assert title in prompts(Matcher(lang, [CardText(title)], embedder()), text)


@pytest.mark.parametrize("text", ["{}.", "Later on, {}, and night came."])
def test_a_guess_quotes_a_whole_sentence_or_clause(text):
    clause = "their boots squelched through stinking ooze and reeds"
    assert prompts(deck_matcher("en"), text.format(clause))["Swamp"] == clause


@pytest.mark.parametrize("text", ["Do I have line-of-sight on the door?", "Nobody knows."])
def test_conversation_needs_more_to_prompt_than_narration(text):
    assert prompts(deck_matcher("en"), text) == {}


def test_a_very_large_deck_is_embedded_only_as_its_words_are_said(monkeypatch):
    deck_matcher("en")
    embedded = set()
    for method in ("encode_examples", "embed_examples"):
        real = getattr(embedder(), method)
        monkeypatch.setattr(
            embedder(), method, lambda texts, real=real: embedded.update(texts) or real(texts)
        )
    cards = [CardText(f"Thing {number}") for number in range(500)] + [CardText("Teapot")]
    matcher = Matcher("en", cards, embedder())
    assert not embedded
    assert prompts(matcher, "She lifted the teapot.") == {"Teapot": "teapot"}
    assert len(matcher.match("It was a strange thing indeed.")) <= 100
    assert 0 < len(embedded) < 30
