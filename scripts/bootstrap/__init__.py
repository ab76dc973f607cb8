"""Takes a bare Python to a working .venv, with the standard library alone.

The other modules are syntax errors to an old Python, so the version is checked here, on import.
This file and the entry scripts must stay ASCII and parse on Python 2.7.
"""

import os
import platform
import subprocess
import sys

PYTHONS = [(3, 11), (3, 12), (3, 13), (3, 14)]  # Those that the pinned torch is built for.
CANNOT_START = 2
# Where python.org's installer and Homebrew put Python on a Mac. Finder's PATH has neither.
MAC_FOLDERS = ["/usr/local/bin/", "/opt/homebrew/bin/"] if sys.platform == "darwin" else []

if sys.version_info[:2] not in PYTHONS:
    # Another Python on this machine may do. Then the script runs again with that one.
    for version in reversed(PYTHONS):
        name = ".".join(map(str, version))
        others = [[folder + "python" + name] for folder in [""] + MAC_FOLDERS]  # noqa: RUF005
        for python in [["py", "-" + name]] if os.name == "nt" else others:
            ask = "import sys; sys.exit(sys.version_info[:2] != " + repr(version) + ")"
            try:
                probe = subprocess.Popen(
                    python + ["-c", ask],  # noqa: RUF005
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                )
            except OSError:
                continue
            probe.communicate()
            if probe.returncode == 0:
                if os.name == "nt":
                    sys.exit(subprocess.call(python + sys.argv))
                os.execvp(python[0], python + sys.argv)
    sys.stderr.write(
        "igroskaz: needs Python 3.11 to 3.14, and this is "
        + platform.python_version()
        + ". Install Python 3.14 from https://www.python.org/downloads/latest/python3.14/"
        + " (on Linux, the package python3.14 or python3.13), then run this again.\n"
    )
    sys.exit(CANNOT_START)
