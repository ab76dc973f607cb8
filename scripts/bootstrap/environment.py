"""The checkout's .venv: making it, judging it, and remembering which steps are done."""

import json
import os
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path, PureWindowsPath

from scripts.bootstrap import PYTHONS, windows
from scripts.bootstrap.console import SetupError, say

# These would make Python or pip look, or install, outside the .venv.
FOREIGN_VARIABLES = {"PYTHONHOME", "PYTHONPATH", "PIP_PREFIX", "PIP_ROOT", "PIP_TARGET"}
PROBE = """
import importlib.util, json, sys, sysconfig
assert sys.prefix != sys.base_prefix
pip = importlib.util.find_spec("pip") is not None
print(json.dumps([sys.version_info[:2], sysconfig.get_path("purelib"), pip]))
"""


class Environment:
    packages: Path  # The site-packages folder, known once `ensure` has run.

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / ".venv"
        # A .venv that is there already has proved that it fits.
        if os.name == "nt" and not (self.folder / "stamps" / "play").exists():
            places = PureWindowsPath(root), PureWindowsPath(Path.home())
            self.folder = Path(windows.environment_folder(*places))
        self.programs = self.folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.programs / ("python.exe" if os.name == "nt" else "python")
        self.lock = self.folder / "setup.lock"
        self.log = self.folder / "setup.log"
        self._stamps = self.folder / "stamps"

    def variables(self) -> dict[str, str]:
        """The process environment for whatever runs inside."""
        kept = {name: value for name, value in os.environ.items() if name not in FOREIGN_VARIABLES}
        path = os.pathsep.join([str(self.programs), os.environ.get("PATH", os.defpath)])
        return kept | {"PATH": path, "VIRTUAL_ENV": str(self.folder), "PIP_USER": "0"}

    def ensure(self) -> None:
        """Keep a .venv that works, whoever made it; replace one that is broken or has moved."""
        place = self._stamps / "place"
        identity = self._probe()
        if identity is None or (place.exists() and place.read_bytes() != identity):
            self._create()
            identity = self._probe()
            if identity is None:
                raise SetupError(f"the Python in {self.folder} does not start.")
        if not place.exists():
            self._stamps.mkdir(exist_ok=True)
            place.write_bytes(identity)

    def has(self, step: str, key: str) -> bool:
        """Whether the step was done for this key, and nothing has been uninstalled since."""
        try:
            stamp = json.loads((self._stamps / step).read_bytes())
        except (OSError, ValueError):
            return False
        return stamp["key"] == key and set(stamp["installed"]) <= self._installed()

    def record(self, step: str, key: str, *, watch: str = "") -> None:
        """Note a finished step, with the packages (whose names start so) that must stay."""
        installed = sorted(name for name in self._installed() if name.startswith(watch))
        stamp = json.dumps({"key": key, "installed": installed})
        (self._stamps / step).write_text(stamp, encoding="utf-8")

    def forget_unfinished(self) -> None:
        """Make pip redo the packages that it was unpacking when it was stopped.

        It would take their metadata for a whole installation. INSTALLER is written at the end.
        """
        for metadata in self.packages.glob("*.dist-info"):
            if not (metadata / "INSTALLER").exists():
                shutil.rmtree(metadata)

    def _installed(self) -> set[str]:
        return {path.parent.name for path in self.packages.glob("*.dist-info/INSTALLER")}

    def _probe(self) -> bytes | None:
        """What the installed packages depend on (version and place), or None if it is broken."""
        try:
            answer = subprocess.run(
                [self.python, "-I", "-c", PROBE],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=True,
            )
            version, packages, has_pip = json.loads(answer.stdout)
        except (OSError, ValueError, subprocess.CalledProcessError):
            return None
        self.packages = Path(packages)
        return answer.stdout if has_pip and tuple(version) in PYTHONS else None

    def _create(self) -> None:
        # Debian and Ubuntu ship Python without ensurepip. A pip outside can stand in for it.
        if find_spec("ensurepip"):
            add_pip = [str(self.python), "-I", "-m", "ensurepip", "--default-pip"]
        elif find_spec("pip"):
            add_pip = [sys.executable, "-m", "pip", "--python", str(self.python), "install", "pip"]
        else:
            raise _no_pip()
        say(f"making {self.folder}")
        self._empty()
        venv.create(self.folder, symlinks=os.name != "nt")
        added = subprocess.run(
            add_pip, stdin=subprocess.DEVNULL, capture_output=True, env=self.variables()
        )
        if added.returncode:
            self.log.write_bytes(added.stdout + added.stderr)
            if not find_spec("ensurepip"):
                raise _no_pip()
            raise SetupError(f"could not put pip into the .venv. Details: {self.log}")

    def _empty(self) -> None:
        # The interpreter goes first, so that a half-emptied folder is never taken for a good one.
        self.python.unlink(missing_ok=True)
        for path in self.folder.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif path != self.lock:
                path.unlink()


def _no_pip() -> SetupError:
    package = f"python3.{sys.version_info.minor}-venv"
    return SetupError(f"this Python cannot install packages. Run: sudo apt install {package}")
