"""Sets Igroskaz up on first use and runs it: python scripts/play.py [ARGS]."""

import os.path
import sys

sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))  # noqa: PTH120

from scripts.bootstrap.launch import play

if __name__ == "__main__":
    sys.exit(play(sys.argv[1:]))
