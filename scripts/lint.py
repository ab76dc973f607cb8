"""Sets ruff, mypy and import-linter up on first use and runs them: python scripts/lint.py."""

import os.path
import sys

sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))  # noqa: PTH120

from scripts.bootstrap.launch import lint

if __name__ == "__main__":
    sys.exit(lint())
