"""Saves a game of each kind in the present format: python -m tests.igroskaz.storage.save_samples.

Run it when the format is raised. The samples of a released format are never written again.
"""

import json
from pathlib import Path
from random import Random

from igroskaz.storage.log import FORMAT
from tests.igroskaz.playing import EVERY_GAME, NAMES, play_on
from tests.igroskaz.scene import Scene

SAMPLES = Path(__file__).with_name("saved")
MOVES = 14
KEPT = ("version", "game", "lang", "mode", "options", "phase", "hand", "play", "tale")


def save(folder, game):
    scene = Scene(folder / f"{game}.sqlite", game, "ru")
    players = scene.begin(*NAMES[:4])
    play_on(scene, players, Random(1), MOVES)
    views = {
        actor.number: {key: value for key, value in actor.view.items() if key in KEPT}
        for actor in (scene.table, *players)
    }
    (folder / f"{game}.json").write_text(json.dumps(views, ensure_ascii=False), encoding="utf-8")
    scene.room.log.close()


if __name__ == "__main__":
    folder = SAMPLES / f"format-{FORMAT}"
    folder.mkdir(parents=True)
    for game in EVERY_GAME:
        save(folder, game)
