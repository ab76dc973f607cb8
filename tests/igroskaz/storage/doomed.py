"""A server that is there to be killed: the real one, with no speech worker to start each time.

Each line of input forks a new one, which prints its process id and its address.
"""

import os
import sys
import threading
from pathlib import Path

from tests.igroskaz.party import KeywordWorker, serve


class SilentWorker(KeywordWorker):
    def match(self, channel, phrase, text):
        pass


def main(folder):
    with serve(folder, SilentWorker) as warm:
        warm.game("Petya", "Lena")[1].say("So that each fork has all its imports.")
    for _ in sys.stdin:
        if child := os.fork():
            os.waitpid(child, 0)
            continue
        with serve(folder, SilentWorker) as host:
            print(os.getpid(), host.url, flush=True)
            threading.Event().wait()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
