import itertools
from random import Random

import pytest

from igroskaz.rooms import transaction
from tests.igroskaz.evening import Evening
from tests.igroskaz.party import serve
from tests.igroskaz.scene import Scene


@pytest.fixture
def seeded_chance(monkeypatch):
    seeded = type("Seeded", (), {"randbits": Random(1).getrandbits})
    monkeypatch.setattr(transaction, "secrets", seeded)


@pytest.fixture
def party(tmp_path, seeded_chance):
    """A real server on loopback, which matches by keywords and loads no network."""
    with serve(tmp_path / "data") as served:
        yield served


@pytest.fixture
def stage(tmp_path):
    """Makes scenes."""
    scenes = []

    def make(**choice):
        scenes.append(Scene(tmp_path / f"{len(scenes)}.sqlite", **choice))
        return scenes[-1]

    yield make
    for scene in scenes:
        scene.room.log.close()


@pytest.fixture
def scene(stage):
    return stage()


@pytest.fixture
def evening(tmp_path, seeded_chance):
    """Opens a room."""
    opened, names = [], itertools.count()

    def open_room(*args, **options):
        opened.append(Evening(tmp_path / f"{next(names)}.sqlite", *args, **options))
        return opened[-1]

    yield open_room
    for scene in opened:
        scene.room.log.close()
