import zipfile

import pytest

from models.hub import ModelError
from models.speakers import weights


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    """The only place where pip may look, with an empty cache of models."""
    monkeypatch.setenv("IGROSKAZ_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    return tmp_path


def test_a_failed_download_names_its_cause_in_one_line_and_leaves_nothing(wheels):
    with pytest.raises(ModelError, match=r"^cannot download the voice model.*resemblyzer.*$"):
        weights.fetch()
    assert not list((wheels / "cache").iterdir())


def test_weights_other_than_the_pinned_ones_are_refused(wheels):
    with zipfile.ZipFile(wheels / "resemblyzer-0.1.4-py3-none-any.whl", "w") as wheel:
        about = "Metadata-Version: 2.1\nName: resemblyzer\nVersion: 0.1.4\n"
        wheel.writestr("resemblyzer-0.1.4.dist-info/METADATA", about)
        wheel.writestr("resemblyzer-0.1.4.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        wheel.writestr(weights.MEMBER, b"other weights")
    with pytest.raises(ModelError, match="is not the expected one"):
        weights.fetch()
    assert weights.cached() is None
