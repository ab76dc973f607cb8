"""Whole evenings by voice: as text with known speakers, and one short scene as sound."""

import pytest

from scripts.eval.evenings import script
from scripts.eval.evenings.grading import play
from scripts.eval.evenings.host import OPTIONS, SpokenParty, serving
from tests import sound
from tests.igroskaz.plugins.igroskaz.voices import says


class WrittenParty:
    def __init__(self, scene, evening, **how):
        self.scene, self.how = scene, how
        self.actors = {
            None: scene.table,
            **dict(zip(evening.hands, scene.begin(*evening.hands), strict=True)),
        }
        with scene.room.event() as event:
            event.change(play=evening.arranged(event.record.play))

    def view(self, name):
        return self.actors[name].view

    def post(self, name, action):
        self.actors[name].post(action)

    def wait(self, seconds):
        self.scene.wait(seconds)

    def hear(self, line):
        says(self.scene, line.who, line.says, **self.how)


def faults(evening, party):
    return [(r.grade, r.line.says) for r in play(evening, party) if r.grade != "right"]


@pytest.mark.parametrize("name", ["worked-en", "worked-ru"])
def test_the_rulebooks_worked_game_needs_no_tap(stage, name):
    evening = script.load(name)
    scene = stage(lang=evening.lang, **OPTIONS)
    assert faults(evening, WrittenParty(scene, evening)) == []
    assert scene.play["storyteller"] == 0
    assert [player["cards"] for player in scene.play["players"]] == [5, 6, 7, 6]
    assert scene.applause == [1, 0, 1, 0]


@pytest.mark.parametrize("name", ["mill-en", "mill-ru"])
def test_a_chatty_evening_reaches_its_ending_with_no_tap(stage, name):
    evening = script.load(name)
    scene = stage(lang=evening.lang, **OPTIONS)
    assert faults(evening, WrittenParty(scene, evening)) == []
    assert scene.table.view["outcome"] == {"scores": [5, 0, 0, 7], "winners": [3]}


def test_the_grading_tells_a_tap_from_a_fault(stage):
    evening = script.load("short-en")
    party = WrittenParty(stage(**OPTIONS), evening)
    unknown = iter([False, True, False, True])
    party.hear = lambda line: says(party.scene, None if next(unknown) else line.who, line.says)
    assert [result.grade for result in play(evening, party)] == ["right", "tap", "right", "tap"]
    party = WrittenParty(stage(**OPTIONS), evening)
    party.hear = lambda line: None
    assert [r.grade for r in play(evening, party)] == ["wrong", "right", "wrong", "wrong"]


def test_a_short_scene_is_played_as_sound_into_a_real_host():
    sound.speech("Hello.", "en")  # It skips the test where Festival is missing.
    evening = script.load("short-en")
    with serving() as server:
        party = SpokenParty(server, evening)
        with party.begun():
            grades = [result.grade for result in play(evening, party)]
    # Each room offers other lobby lines, so a voice may once be unsure. The game must then ask.
    assert sorted(grades) in (["right"] * 4, ["right"] * 3 + ["tap"])
