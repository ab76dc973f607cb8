from dataclasses import replace

import pytest

from games.igroskaz.cards import KINDS, Card, Deck
from games.igroskaz.decks.builtin_decks import NAMES, builtin
from igroskaz.plugins.igroskaz.bot import storyteller
from igroskaz.plugins.igroskaz.bot.storyteller import sentences
from igroskaz.plugins.igroskaz.referee.referee import IgroskazReferee
from igroskaz.words import LANGUAGES, words
from tests.igroskaz.party import keyword_matcher
from voice.commands.reader import CommandReader
from voice.events import Table
from voice.matching.thresholds import NORMAL
from voice.text.sentences import split_sentences


def deal(scene, bots, **hands):
    players = scene.deal(**hands)
    with scene.room.event() as draft:
        seated = draft.record.players
        draft.change(players=tuple(replace(p, bot=p.name in bots) for p in seated))
    return players


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(storyteller, "INTERRUPT_CHANCE", 1)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_every_card_has_a_sentence_that_mentions_it_and_is_no_command(lang, name):
    deck = builtin(lang, name)
    cards = IgroskazReferee.cards(deck)
    reader = CommandReader(Table(lang, tuple(words(lang)["bots"]["names"]), cards))
    faults, chances = [], []
    for card in deck.cards:
        for text in sentences(lang)[card.id]:
            matches = keyword_matcher(lang, cards).match(text)
            heard = {match.card for match in matches if match.score >= NORMAL}
            chances.append(bool(heard - {card.title}))
            if card.title not in heard or split_sentences(reader.read(text).narration) != [text]:
                faults.append(text)
    assert faults == []
    assert sum(chances) > len(chances) / 2


@pytest.mark.parametrize("prompts", ["normal", "off"])
def test_a_bot_that_hears_its_card_waits_for_people_then_takes_over(evening, eager, prompts):
    scene = evening(prompts=prompts)
    deal(scene, ["Robo"], Lena=["Key"], Robo=["Bird", "Mill"])
    scene.hears("A little tit sat on the fence.")
    assert not scene.run(4, lambda: scene.play["storyteller"] == 1)
    assert scene.run(4, lambda: scene.play["storyteller"] == 1)
    scene.run(5)
    assert scene.entries("phrase")[-1]["text"] in sentences("en")["bird"]


def test_bots_keep_the_strictest_pace_with_a_microphone_on(evening, eager):
    scene = evening(pace="strict", pause=5)
    scene.add_bots(5)
    scene.table.do("start", {"first": 0})
    scene.room.set_hearing(True)
    assert scene.finishes()
    reasons = {turn["reason"] for turn in scene.entries("turn")}
    assert {"interrupt", "pass"} <= reasons <= {"start", "interrupt", "pass", "challenge"}
    assert not any(card["removed"] for card in scene.entries("card") if card["how"] != "challenge")
    assert scene.entries("ending")[-1]["stands"]


def test_talk_at_the_table_is_not_put_into_a_bots_mouth(evening):
    scene = evening()
    deal(scene, ["Robo"], Robo=["Bird"], Lena=["Key"])
    scene.hears("Could somebody pass me the biscuits and the teapot?")
    assert scene.entries("phrase") == []


@pytest.mark.parametrize(("card", "storyteller"), [("bird", 1), ("key", 0)])
def test_bots_judge_a_dispute_by_what_was_said(evening, card, storyteller):
    scene = evening()
    hands = {"Lena": ["Mill"], "Petya": ["Bird", "Key"], "Robo": ["Well"], "Gizmo": ["Moon"]}
    lena, petya, *_ = deal(scene, ["Robo", "Gizmo"], **hands)
    scene.hears("A little tit sat on the fence.")
    petya.do("interrupt", card=card)
    lena.do("dispute")
    assert scene.run(10, lambda: not scene.play["contest"])
    assert scene.play["storyteller"] == storyteller


def test_a_bot_challenges_with_a_version_of_its_own(evening, monkeypatch):
    monkeypatch.setattr(storyteller, "CHALLENGE_CHANCE", 1)
    scene = evening()
    lena, *_ = deal(scene, ["Robo", "Gizmo"], Lena=["Mill"], Robo=["Island"], Gizmo=["Key"])
    lena.do("lay")
    assert scene.run(30, lambda: scene.entries("vote"))
    assert [p["text"] for p in scene.entries("phrase") if p["version"]] == sentences("en")["island"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_bots_tell_a_hosts_own_cards_too(evening, lang):
    scene = evening(lang=lang)
    cards = tuple(Card(f"own-{n}", f"Dr. {{Who}} {n}!", KINDS[n % 5]) for n in range(30))
    with scene.room.event() as draft:
        draft.change(deck=Deck(cards, builtin(lang).endings, "ours"))
    scene.add_bots(2)
    scene.table.do("start", {"first": 0})
    assert scene.run(30, lambda: len(scene.play["laid"]) == 2)
    assert "Dr {Who}" in scene.entries("phrase")[0]["text"]
