"""A game saved by any release opens whole."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from igroskaz.storage.room_file import FORMAT
from tests.igroskaz.playing import play_on
from tests.igroskaz.scene import Actor

SAVED = Path(__file__).with_name("saved")
SAMPLES = sorted(path.relative_to(SAVED).as_posix() for path in SAVED.glob("*/*.sqlite"))


def as_it_was(now, then):
    """What a view shows now, without the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_it_was(now[key], then[key]) for key in then.keys() & now.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_it_was, now, then))
    return now


def load(scene, sample):
    scene.room.log.close()
    shutil.copyfile(SAVED / sample, scene.room.log.path)
    scene.restart()


def test_every_format_has_samples():
    assert {s.partition("/")[0] for s in SAMPLES} == {f"format-{n + 1}" for n in range(FORMAT)}


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_saved_game_shows_what_it_showed_and_plays_on(scene, sample):
    load(scene, sample)
    views = json.loads((SAVED / sample).with_suffix(".json").read_text(encoding="utf-8"))
    actors = [Actor(scene, int(number)) for number in views]
    for actor, then in zip(actors, views.values(), strict=True):
        assert as_it_was(json.loads(json.dumps(actor.view)), then) == then

    if scene.table.can("resume"):
        scene.table.do("resume")
    if scene.room.record.options.get("printed"):
        return  # Its moves need titles and scores that random play cannot make up.
    assert play_on(scene, actors[1:], Random(2), 12) >= 4 or scene.table.view["finished"]


def test_a_move_saved_by_the_first_release_can_be_undone(scene):
    load(scene, "format-1/second-game.sqlite")
    scene.table.do("resume")
    assert len(scene.play["laid"]) == 1
    scene.table.do("undo")
    assert scene.play["laid"] == []
