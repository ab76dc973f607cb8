"""What only Windows needs: a short path for the packages, and the Visual C++ runtime."""

import ctypes
import hashlib
import sys
from pathlib import PureWindowsPath

# A path has at most 259 characters, and the longest in torch adds 186 to its environment's.
LONGEST_ENVIRONMENT = 72
# What torch imports, and Windows does not come with.
RUNTIME_LIBRARIES = (
    "vcruntime140.dll",
    "vcruntime140_1.dll",
    "msvcp140.dll",
    "msvcp140_atomic_wait.dll",
)
RUNTIME_INSTALLER = "https://aka.ms/vs/17/release/vc_redist.x64.exe"


def environment_folder(root: PureWindowsPath, home: PureWindowsPath) -> PureWindowsPath:
    """In the checkout if it can be. OneDrive would upload it, and a share is too slow for it."""
    usual = root / ".venv"
    synced = any(part.lower().startswith("onedrive") for part in root.parts)
    if len(str(usual)) <= LONGEST_ENVIRONMENT and not synced and not root.drive.startswith("\\"):
        return usual
    name = hashlib.sha256(str(root).lower().encode(errors="replace")).hexdigest()[:8]
    # Not under AppData, where the Microsoft Store's Python redirects what it writes.
    at_home = home / ".igroskaz" / name
    fits = len(str(at_home)) <= LONGEST_ENVIRONMENT
    return at_home if fits else PureWindowsPath(home.anchor, "igroskaz", name)


def missing_runtime() -> str | None:
    """A line that says what to install, if listening cannot work without it."""
    if lacking := [name for name in RUNTIME_LIBRARIES if not _loads(name)]:
        return (
            f"listening needs Microsoft's Visual C++ runtime ({', '.join(lacking)} not found). "
            f"Install it from {RUNTIME_INSTALLER} and start again."
        )
    return None


def _loads(library: str) -> bool:
    if sys.platform == "win32":
        try:
            ctypes.WinDLL(library)
        except OSError:
            return False
    return True
