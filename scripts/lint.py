"""Sets ruff, mypy and import-linter up on first use and runs them: python scripts/lint.py."""

import sys

from bootstrap.launch import lint

if __name__ == "__main__":
    sys.exit(lint())
