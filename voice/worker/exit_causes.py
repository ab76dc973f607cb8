"""Says why the process that listens has ended."""

import signal
import sys

NO_INSTRUCTION = "this processor lacks an instruction that the speech libraries need, such as AVX2"
NO_LIBRARY = "a library that the speech models need is missing"
NO_MEMORY = "the system stopped the process that listens; memory may be short"

# Windows gives an NTSTATUS as the exit code.
WINDOWS_CAUSES = {
    0xC000001D: NO_INSTRUCTION,
    0xC0000135: f"{NO_LIBRARY}: install the Microsoft Visual C++ Redistributable",
    0xC0000017: NO_MEMORY,
    0xC000012D: NO_MEMORY,
}


def of_exit_code(code: int | None) -> str:
    """From `multiprocessing.Process.exitcode`, which is minus the signal that ended it."""
    if code is None:
        return "the process that listens has closed its connection"
    if code == -signal.SIGILL:
        return NO_INSTRUCTION
    if sys.platform != "win32" and code == -signal.SIGKILL:
        return NO_MEMORY
    if code < 0 and -code in signal.valid_signals():
        return f"the process that listens was ended by a signal: {signal.strsignal(-code)}"
    return WINDOWS_CAUSES.get(code % 2**32, f"the process that listens exited with code {code}")


def of_error(error: BaseException) -> str:
    """From an exception that the process could not go on after."""
    text = " ".join(str(error).split())
    if isinstance(error, MemoryError):
        return "memory ran out in the process that listens"
    is_load_failure = isinstance(error, OSError) and any(
        sign in text.lower() for sign in (".so", ".dll", ".dylib")
    )
    if isinstance(error, ImportError) or is_load_failure:
        return f"{NO_LIBRARY}: {text}"
    return f"the process that listens failed with {type(error).__name__}: {text}"
