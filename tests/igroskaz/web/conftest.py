import pytest

from tests.igroskaz.web.screens import Screens, chromium


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def screens(browser, party):
    """Opens pages of the served party, and fails the test if a script throws or is refused."""
    opened = Screens(browser, party)
    yield opened
    opened.close()
    assert opened.errors == []
