"""A game saved by any release opens whole."""

import json
import shutil
from random import Random

import pytest

from igroskaz.storage.log import FORMAT
from tests.igroskaz.playing import EVERY_GAME, play_on
from tests.igroskaz.scene import Actor
from tests.igroskaz.storage.save_samples import SAMPLES


def as_it_was(now, then):
    """What a view shows now, without the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_it_was(now[key], then[key]) for key in then.keys() & now.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_it_was, now, then))
    return now


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_saved_game_shows_what_it_showed_and_plays_on(scene, version, game):
    sample = SAMPLES / f"format-{version}" / f"{game}.sqlite"
    scene.room.log.close()
    shutil.copyfile(sample, scene.room.log.path)
    scene.restart()

    views = json.loads(sample.with_suffix(".json").read_text(encoding="utf-8"))
    actors = [Actor(scene, int(number)) for number in views]
    for actor, then in zip(actors, views.values(), strict=True):
        assert as_it_was(json.loads(json.dumps(actor.view)), then) == then
    assert play_on(scene, actors[1:], Random(2), 30) >= 10
