"""Fixtures that tests of several packages share."""

import re
import signal
import sys
from pathlib import Path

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


@pytest.fixture
def capped():
    """On Linux, a test fails if it takes 300 MB more memory or a minute of processor time."""
    if sys.platform != "linux":
        yield
        return
    import resource

    used = int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
    limits = resource.getrlimit(resource.RLIMIT_DATA)
    handler = signal.signal(signal.SIGPROF, lambda *_: pytest.fail("out of processor time"))
    resource.setrlimit(resource.RLIMIT_DATA, (used + 300 * 2**20, limits[1]))
    signal.setitimer(signal.ITIMER_PROF, 60)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, handler)
    resource.setrlimit(resource.RLIMIT_DATA, limits)
