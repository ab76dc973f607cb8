import pytest

from tests.games.igroskaz.scene import Table


@pytest.fixture
def table():
    return Table()
