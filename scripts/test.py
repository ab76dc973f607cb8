"""Sets the tests up on first use and runs them: python scripts/test.py [PYTEST ARGS]."""

import os.path
import sys

sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))  # noqa: PTH120

from scripts.bootstrap.launch import test

if __name__ == "__main__":
    sys.exit(test(sys.argv[1:]))
