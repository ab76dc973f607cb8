"""Fixtures for every test that needs a network or a microphone."""

import pytest

from voice.pipeline import networks

# Before any test imports torch: spinning threads crawl on a busy machine.
networks.limit_threads()


@pytest.fixture(scope="session")
def recogniser():
    """Whisper, loaded once."""
    return networks.load_recogniser()


@pytest.fixture
def microphone(monkeypatch):
    """A `VirtualMicrophone`. It is the default one of this process and of those that it starts."""
    from tests.sound import virtual_microphone

    with virtual_microphone() as microphone:
        for name, value in microphone.env.items():
            monkeypatch.setenv(name, value)
        yield microphone
