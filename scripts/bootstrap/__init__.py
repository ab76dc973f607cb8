"""Takes a bare Python to a working .venv, with the standard library alone.

The other modules are syntax errors to an old Python, so the version is checked here, on import.
This file and the entry scripts must stay ASCII and parse on Python 2.7.
"""

import platform
import sys

PYTHONS = [(3, 11), (3, 12), (3, 13), (3, 14)]  # Those that the pinned torch is built for.
CANNOT_START = 2

if sys.version_info[:2] not in PYTHONS:
    sys.stderr.write(
        "igroskaz: needs Python 3.11 to 3.14, and this is "
        + platform.python_version()
        + ". Get one from https://www.python.org/downloads/ and run this script with it.\n"
    )
    sys.exit(CANNOT_START)
