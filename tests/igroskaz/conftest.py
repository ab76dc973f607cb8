import pytest

from tests.igroskaz.party import serve
from tests.igroskaz.scene import Scene


@pytest.fixture
def party(tmp_path):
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
