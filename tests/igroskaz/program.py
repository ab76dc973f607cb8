"""The real program, in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from tests.igroskaz.party import HOST_KEY, Host

COMMAND = (sys.executable, "-m", "igroskaz")
LOOPBACK = ("--no-browser", "--host", "127.0.0.1")


def run(*arguments, **env):
    """A command that ends by itself."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=os.environ | env,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )


@contextmanager
def hosting(data_dir, *arguments, port=0, **env):
    """The `Host` of a running party, with its `process`."""
    command = [*COMMAND, *LOOPBACK, "--port", port, "--data-dir", data_dir, *arguments]
    with subprocess.Popen(
        list(map(str, command)),
        env=os.environ | {"IGROSKAZ_HOST_KEY": HOST_KEY} | env,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            host = Host(re.search(r"https?://[^/]+", process.stdout.readline())[0])
            host.process = process
            with host.http:
                yield host
        finally:
            process.terminate()


def deaf_host(data_dir, *arguments, **more):
    """Like `hosting`, on a machine that has no microphone and could not get the models."""
    nowhere = dict.fromkeys(("HF_HOME", "IGROSKAZ_CACHE"), f"{data_dir}-models")
    return hosting(data_dir, "--mic", "none", *arguments, HF_HUB_OFFLINE="1", **nowhere, **more)
