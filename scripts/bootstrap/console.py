"""What set-up tells the user. All of it goes to standard error, so that --json stays pure."""

import sys


class SetupError(Exception):
    """Set-up cannot go on. The message is one line that names the cause."""


def say(message: str) -> None:
    print("igroskaz:", message, file=sys.stderr, flush=True)
