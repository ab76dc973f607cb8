"""Sets Igroskaz up on first use and runs it: python scripts/play.py [ARGS]."""

import sys

from bootstrap.launch import play

if __name__ == "__main__":
    sys.exit(play(sys.argv[1:]))
