"""Whether the pinned torch exists for this machine, known before anything is downloaded."""

import platform
import re
import sys
import sysconfig
from dataclasses import dataclass

from scripts.bootstrap.console import SetupError

OLDEST_MACOS = (14,)
OLDEST_GLIBC = (2, 28)


@dataclass(frozen=True)
class Machine:
    system: str  # As in sys.platform.
    processor: str  # The one that Python runs as, which under emulation is not the computer's.
    release: str = ""  # Of macOS, or on Linux of glibc; empty with another C library.
    usual_python: bool = True  # 64-bit CPython with the GIL.


def this_machine() -> Machine:
    usual = (
        sys.implementation.name == "cpython"
        and sys.maxsize > 2**32
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
    )
    system = sys.platform
    if system == "win32":
        return Machine(system, sysconfig.get_platform().removeprefix("win-"), "", usual)
    library, version = platform.libc_ver()
    release = version if library == "glibc" else platform.mac_ver()[0]
    return Machine(system, platform.machine(), release, usual)


def check(machine: Machine) -> None:
    if needs := _unmet_need(machine):
        raise SetupError(f"cannot run here, because PyTorch needs {needs}.")


def _unmet_need(machine: Machine) -> str | None:
    release = tuple(int(part) for part in re.findall(r"\d+", machine.release))
    if not machine.usual_python:
        return "the usual 64-bit Python (not 32-bit, free-threaded or PyPy)"
    match machine.system, machine.processor:
        case "win32", "amd64":
            return None
        case "win32", _:
            return f"an x64 Python on Windows, and this one is for {machine.processor}"
        case "darwin", "arm64":
            too_old = release < OLDEST_MACOS
            return f"macOS 14 or newer, and this is {machine.release}" if too_old else None
        case "darwin", _:
            return "a Mac with Apple Silicon and an arm64 Python, and this Python is for Intel"
        case "linux", "x86_64" | "aarch64":
            too_old = release < OLDEST_GLIBC
            found = machine.release or "another C library"
            return f"glibc 2.28 or newer, and this Linux has {found}" if too_old else None
    return (
        "Linux (x64 or arm64), Windows x64 or a Mac with Apple Silicon, "
        f"and this is {machine.system} on {machine.processor}"
    )
