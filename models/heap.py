"""Returning freed memory to the system."""

import contextlib
import ctypes
import sys


def give_back_memory() -> None:
    """glibc keeps the gaps that tensors of many sizes leave, which is hundreds of megabytes."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError, OSError):
            ctypes.CDLL(None).malloc_trim(0)
