"""What each entry script does: set up what it needs, then get out of the way."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from scripts.bootstrap import CANNOT_START, machine, windows
from scripts.bootstrap.console import SetupError, say
from scripts.bootstrap.environment import Environment
from scripts.bootstrap.lock import locked
from scripts.bootstrap.packages import install_list
from scripts.bootstrap.project import link_project

ROOT = Path(__file__).resolve().parents[2]
INTERRUPTED = 130
COMMANDS_THAT_NEED_MODELS = {"listen", "match"}
CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]


def play(arguments: Sequence[str]) -> int:
    with _setting_up():
        environment = _prepare("play")
        # A party does not wait: the host fetches the models while guests join.
        needs_models = bool(arguments) and arguments[0] in COMMANDS_THAT_NEED_MODELS
        if not _asks_for_help(arguments):
            if lack := windows.missing_runtime():
                say(lack)
            if needs_models and (lack or not _fetch_models(environment)):
                return CANNOT_START
    return _become(environment, "igroskaz", arguments)


def test(arguments: Sequence[str]) -> int:
    with _setting_up():
        environment = _prepare("play", "test")
        if not _asks_for_help(arguments):
            _fetch_models(environment)  # If it fails, the tests that need no models still run.
    os.chdir(ROOT)
    return _become(environment, "pytest", arguments)


def lint() -> int:
    """Run every check, even after one has failed."""
    with _setting_up():
        environment = _prepare("play", "test", "lint")
    failed = []
    for program, *arguments in CHECKS:
        name = " ".join([program, *arguments])
        say(name)
        command = [str(environment.programs / program), *arguments]
        if subprocess.call(command, cwd=ROOT, env=environment.variables()):
            failed.append(name)
    if failed:
        say("failed: " + ", ".join(failed))
    return 1 if failed else 0


@contextmanager
def _setting_up() -> Iterator[None]:
    """End a failed or stopped set-up with one line, and leave no pip running."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    except SetupError as error:
        say(str(error))
        sys.exit(CANNOT_START)
    except OSError as error:
        say(f"could not set up: {error}")
        sys.exit(CANNOT_START)
    except KeyboardInterrupt:
        say("set-up was stopped. Run the same command to resume it.")
        sys.exit(INTERRUPTED)
    finally:
        signal.signal(signal.SIGTERM, before)


def _prepare(*lists: str) -> Environment:
    machine.check(machine.this_machine())
    environment = Environment(ROOT)
    environment.folder.mkdir(parents=True, exist_ok=True)
    with locked(environment.lock):
        environment.ensure()
        for name in lists:
            install_list(environment, name)
        link_project(environment)
    return environment


def _asks_for_help(arguments: Sequence[str]) -> bool:
    return not {"-h", "--help", "--version"}.isdisjoint(arguments)


def _fetch_models(environment: Environment) -> bool:
    """Download the models, then have the matcher read its lexicons, so that no game waits."""
    return _run_step(environment, "models") and _run_step(environment, "voice.matching")


def _run_step(environment: Environment, module: str) -> bool:
    """The module shows its own progress, and its own line when it fails."""
    status = subprocess.call(
        _module(environment, module),
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        env=environment.variables(),
    )
    return status == 0


def _module(environment: Environment, name: str) -> list[str]:
    # With -P, a folder called `models` or `games` where the user stands cannot shadow ours.
    return [str(environment.python), "-P", "-m", name]


def _become(environment: Environment, module: str, arguments: Sequence[str]) -> int:
    command = [*_module(environment, module), *arguments]
    if os.name != "nt":
        os.execve(command[0], command, environment.variables())
    # Windows has no true exec. Its Ctrl-C reaches the child too, which decides when to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env=environment.variables())
