"""Sets the tests up on first use and runs them: python scripts/test.py [PYTEST ARGS]."""

import sys

from bootstrap.launch import test

if __name__ == "__main__":
    sys.exit(test(sys.argv[1:]))
