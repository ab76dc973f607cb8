"""Writes requirements/*.txt from pyproject.toml, and checks that every platform has the wheels.

It needs uv (`pip install uv`). A package keeps the version installed in the Python that runs this
script, or else the version already pinned, for as long as pyproject.toml allows.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distributions
from itertools import product
from pathlib import Path

from scripts.bootstrap import PYTHONS

ROOT = Path(__file__).resolve().parents[1]
LISTS = ROOT / "requirements"
TORCH = "torch==2.13.0"
GPU_ONLY = re.compile(r"nvidia-|cuda-|triton$")
SOURCE_ONLY = "openai-whisper"  # Pure Python, so it builds anywhere.
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
]
HEADER = "# Written by scripts/pin.py from pyproject.toml. Install with --no-deps.\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upgrade", action="store_true", help="take the newest versions")
    preferred = [] if parser.parse_args().upgrade else present_versions()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    groups = {
        "play": [*project["dependencies"], TORCH],
        "test": extras["test"],
        "lint": extras["lint"],
    }
    everything = resolve([each for group in groups.values() for each in group], preferred, [])
    gpu = [name(pin) for pin in everything if GPU_ONLY.match(name(pin))]

    # Each list holds what it adds to those before it.
    wanted: list[str] = []
    pinned: list[str] = []
    LISTS.mkdir(exist_ok=True)
    for group, requirements in groups.items():
        wanted += requirements
        added = [pin for pin in resolve(wanted, everything, gpu) if pin not in pinned]
        pinned += added
        lines = "".join(f"{for_cpu(pin)}\n" for pin in added)
        (LISTS / f"{group}.txt").write_text(HEADER + lines, encoding="utf-8", newline="\n")
        print(f"requirements/{group}.txt: {len(added)} pins", flush=True)
    return 0 if wheels_exist(pinned) else 1


def name(pin: str) -> str:
    return re.sub(r"[-_.]+", "-", pin.partition("==")[0]).lower()


def present_versions() -> list[str]:
    installed = [f"{each.name}=={each.version.partition('+')[0]}" for each in distributions()]
    names = {name(pin) for pin in installed}
    lines = [line for path in LISTS.glob("*.txt") for line in path.read_text("utf-8").splitlines()]
    return installed + [line for line in lines if "==" in line and name(line) not in names]


def for_cpu(pin: str) -> str:
    """On Linux the plain torch is built for CUDA; elsewhere it is the CPU build."""
    if name(pin) != "torch":
        return pin
    return f"{TORCH}+cpu ; sys_platform == 'linux'\n{TORCH} ; sys_platform != 'linux'"


def resolve(requirements: list[str], preferred: list[str], excluded: list[str]) -> list[str]:
    """Pins with markers, right for every system and Python."""
    with tempfile.TemporaryDirectory() as folder:
        output, excludes = Path(folder, "pins.txt"), Path(folder, "excludes.txt")
        output.write_text("\n".join(preferred), encoding="utf-8")
        excludes.write_text("\n".join(excluded), encoding="utf-8")
        options = ["--universal", "--output-file", str(output), "--excludes", str(excludes)]
        result = compile_with_uv(requirements, PYTHONS[0], options)
    if result.returncode:
        sys.exit(result.stderr.strip())
    return result.stdout.splitlines()


def wheels_exist(pins: list[str]) -> bool:
    """A host has no compiler, so a pin without a wheel is a failed start."""

    def problem(platform: str, python: tuple[int, int]) -> str:
        options = ["--no-deps", "--python-platform", platform, "--only-binary", ":all:"]
        result = compile_with_uv(pins, python, [*options, "--no-binary", SOURCE_ONLY])
        return f"{platform}, Python 3.{python[1]}: {result.stderr}" if result.returncode else ""

    with ThreadPoolExecutor(len(PLATFORMS)) as pool:
        answers = [pool.submit(problem, *target) for target in product(PLATFORMS, PYTHONS)]
    problems = "".join(answer.result() for answer in answers)
    print(problems or "Every supported system has its wheels.")
    return not problems


def compile_with_uv(
    requirements: list[str], python: tuple[int, int], options: list[str]
) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--no-header", "--no-annotate"]
    return subprocess.run(
        [*command, "--python-version", f"{python[0]}.{python[1]}", *options],
        input="\n".join(requirements),
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
    )


if __name__ == "__main__":
    sys.exit(main())
