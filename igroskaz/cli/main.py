"""Reads the command line and runs the command that it names."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from igroskaz import plugins
from igroskaz.console import BadInput
from igroskaz.refusal import Refusal
from models.hub import ModelError
from voice.errors import SoundError

COMMANDS = {
    "listen": "transcribe files or the microphone, with mentions and commands",
    "match": "find mentions and commands in lines of standard input",
    "simulate": "play games with random legal moves",
    "deck": "check, list or print a deck",
    "models": "download the models, or carry them in a folder",
    "doctor": "check the microphone, models, speed and network",
}
BAD_INPUT = 2
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    """Refuses bad arguments with one line, like all other bad input."""

    def error(self, message: str) -> NoReturn:
        raise BadInput(message)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(arguments)
    except (BadInput, ModelError, SoundError) as error:
        print("igroskaz:", " ".join(str(error).splitlines()), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has what it wanted. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        parser = Parser(prog=f"igroskaz {name}", description=COMMANDS[name], allow_abbrev=False)
    else:
        name = "host"
        listing = "\n".join(f"  {command:10}{does}" for command, does in COMMANDS.items())
        parser = Parser(
            prog="igroskaz",
            description="Host a party.",
            epilog=f"other commands:\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
    plugins.load()
    command = import_module(f"igroskaz.cli.{name}")
    command.configure(parser)
    args = parser.parse_args(arguments)
    try:
        status: int = command.run(args)
    except Refusal as refusal:
        raise BadInput(refusal.message(args.lang)) from None
    return status
