"""A tiny checkout with the real set-up scripts, whose packages come from a folder."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

PROJECT = """
[project]
name = "igroskaz"
version = "0.1.0"
scripts = {igroskaz = "igroskaz:main"}
"""
GAME = """
import json, os, sys, time
import dice, torch

def main():
    if "--wait" in sys.argv:
        print(os.getpid(), flush=True)
        time.sleep(60)
    seen = {"args": sys.argv[1:], "cwd": os.getcwd(), "stdin": sys.stdin.read(), "file": __file__}
    print(json.dumps(seen | {"dice": dice.VERSION, "torch": torch.VERSION}))
    return 7 if "--lose" in sys.argv else 0

if __name__ == "__main__":
    sys.exit(main())
"""
MODELS = """
import os, sys
sys.stdin.read()
if os.environ.get("NO_MODELS"):
    print("igroskaz: cannot download the models", file=sys.stderr)
    sys.exit(2)
print("models are here")
"""


class Checkout:
    def __init__(self, folder):
        self.root = folder / "моя Игра"
        self.elsewhere = folder / "elsewhere"
        self.wheels = folder / "wheels"
        self.elsewhere.mkdir()
        self.wheels.mkdir()
        shutil.copytree(ROOT / "scripts" / "bootstrap", self.root / "scripts" / "bootstrap")
        for script in ("__init__.py", "play.py", "test.py"):
            shutil.copy(ROOT / "scripts" / script, self.root / "scripts")
        self.write("pyproject.toml", PROJECT)
        self.write("igroskaz.py", GAME)
        self.write("models.py", MODELS)
        self.write("voice/matching.py", "")
        self.pin("dice==1")
        self.write("requirements/test.txt", "pytest==1\n")
        self.publish("torch", "2.13.0+cpu")
        self.publish("dice", "1")
        self.publish("dice", "2")
        self.publish("pytest", "1", "import os, sys; print(os.getcwd(), *sys.argv[1:])")

    def write(self, path, text):
        (self.root / path).parent.mkdir(exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def pin(self, dice):
        self.write("requirements/play.txt", f"{dice}\ntorch==2.13.0+cpu\n")

    def publish(self, name, version, code=""):
        """Every package asks for triton, which is nowhere to be had."""
        info = f"{name}-{version}.dist-info"
        about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nRequires-Dist: triton\n"
        with zipfile.ZipFile(self.wheels / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{name}.py", f"VERSION = {version!r}\n{code}")
            wheel.writestr(f"{info}/METADATA", about)
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{info}/RECORD", "")

    def installed(self, pattern):
        (path,) = (self.root / ".venv").glob(f"**/site-packages/{pattern}")
        return path

    def start(self, *arguments, script="play.py", **variables):
        kept = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
        offline = {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": self.wheels.as_uri(),
            "PYTHONUTF8": "1",
        }
        return subprocess.Popen(
            [sys.executable, self.root / "scripts" / script, *arguments],
            cwd=self.elsewhere,
            env=kept | offline | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, *arguments, stdin="", **options):
        with self.start(*arguments, **options) as process:
            out, err = process.communicate(stdin, timeout=300)
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)


@pytest.fixture
def fresh(tmp_path):
    return Checkout(tmp_path)


@pytest.fixture(scope="module")
def _installed(tmp_path_factory):
    return Checkout(tmp_path_factory.mktemp("installed"))


@pytest.fixture
def checkout(_installed):
    """Set up and in order. Tests share it, because making a .venv takes seconds."""
    _installed.pin("dice==1")
    result = _installed.run("deck")
    assert result.returncode == 0, result.stderr
    return _installed
