import asyncio
import threading
from dataclasses import replace

import pytest

from games.igroskaz.cards import KINDS, Card, Deck
from games.igroskaz.decks.builtin_decks import builtin
from igroskaz.plugins.igroskaz.bot import storyteller
from igroskaz.plugins.igroskaz.bot.grammar import grammar
from igroskaz.plugins.igroskaz.bot.plot import read_plot
from igroskaz.words import LANGUAGES


def deal(scene, bots, **hands):
    players = scene.deal(**hands)
    with scene.room.event() as draft:
        seated = draft.record.players
        draft.change(players=tuple(replace(p, bot=p.name in bots) for p in seated))
    return players


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(storyteller, "INTERRUPT_CHANCE", 1)


@pytest.mark.parametrize("prompts", ["normal", "off"])
def test_a_bot_that_hears_its_card_waits_for_people_then_takes_over(evening, eager, prompts):
    scene = evening(prompts=prompts)
    deal(scene, ["Robo"], Lena=["Key"], Robo=["Bird", "Mill"])
    scene.hears("A girl lost her ring to a witch, and a little tit saw it.")
    assert not scene.run(4, lambda: scene.play["storyteller"] == 1)
    assert scene.run(4, lambda: scene.play["storyteller"] == 1)
    scene.run(3)
    assert "the little tit" in scene.entries("phrase")[-1]["text"].lower()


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
    assert [(phrase["seat"], phrase["struck"]) for phrase in scene.entries("phrase")] == [(1, True)]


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
    (version,) = (phrase["text"] for phrase in scene.entries("phrase") if phrase["version"])
    assert "island" in version


@pytest.mark.parametrize("lang", LANGUAGES)
def test_bots_tell_a_hosts_own_cards_too(evening, lang):
    scene = evening(lang=lang)
    cards = tuple(Card(f"own-{n}", f"Dr. {{Who}} {n}!", KINDS[n % 5]) for n in range(30))
    with scene.room.event() as draft:
        draft.change(deck=Deck(cards, builtin(lang).endings, "ours"))
    scene.add_bots(2)
    scene.table.do("start", {"first": 0})
    assert scene.run(60, lambda: len(scene.play["laid"]) == 2)
    assert "dr {who}" in scene.entries("phrase")[-1]["text"].lower()


def lines(scene):
    return [phrase["text"] for phrase in scene.entries("phrase")]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_tale_of_bots_has_one_hero_no_repeats_and_a_led_up_ending(evening, lang):
    scene, story = evening(lang=lang), grammar(lang)
    scene.add_bots(3)
    scene.table.do("start", {"first": 0})
    assert scene.finishes()
    first = lines(scene)
    sections = [story.recognise(line).section for line in first]
    assert sections[:2] == ["genres.fairy-tale.opening", "theft"]
    assert sections[-3].endswith("showdown")
    assert sections[-2] == "victory"
    ending = next(e for e in builtin(lang).endings if e.text == scene.entries("ending")[-1]["text"])
    assert sections[-1] == f"lead_in.{ending.id}"
    assert f"hint.{ending.id}" in sections
    assert len(set(first)) == len(first)
    name = read_plot(scene.room.chronicle.entries(), lang).leads["hero"].text
    assert name in first[0]
    assert sum(name[:-1] in line for line in first) > len(first) * 2 / 3

    scene.table.do("rematch")
    assert scene.finishes()
    again = {*map(story.recognise, first)} & {*map(story.recognise, lines(scene))}
    assert len(again) <= len(first) / 10


def test_a_bot_that_was_interrupted_before_its_card_does_not_say_its_line_again(evening):
    scene = evening()
    _, lena = deal(scene, ["Robo"], Robo=["Storm", "Mill", "Key", "Moon"], Lena=["Bird", "Sea"])
    assert scene.run(60, lambda: len(lines(scene)) == 3)
    lena.do("interrupt")
    lena.do("pass")
    assert scene.run(300, lambda: not scene.play["players"][0]["cards"] or lena.can("pass"))
    assert len(lines(scene)) == len(set(lines(scene))) > 3


def test_the_game_goes_on_while_a_bot_thinks_and_its_stale_move_is_dropped(evening):
    scene = evening()
    _, lena = deal(scene, ["Robo"], Robo=["Storm"], Lena=["Bird"])
    scene.run(1)
    scene.wait(5)
    thinking, may_finish, threads = threading.Event(), threading.Event(), []

    def slowly(plan):
        threads.append(threading.current_thread())
        thinking.set()
        may_finish.wait(60)
        return plan()

    async def interrupt_meanwhile():
        scene.runner._think = lambda plan: asyncio.to_thread(slowly, plan)
        playing = asyncio.create_task(scene.runner.play(scene.room))
        await asyncio.to_thread(thinking.wait, 60)
        lena.do("interrupt")
        may_finish.set()
        await playing

    asyncio.run(interrupt_meanwhile())
    assert threads != [threading.current_thread()]
    assert (lines(scene), scene.play["storyteller"]) == ([], 1)
