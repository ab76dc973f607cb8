"""Installs the game outside the checkout, from a wheel and from a git URL, and plays with it.

Run it with the Python of `.venv`, which lends the dependencies. The git URL gives the last commit.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("games", "igroskaz", "models", "voice")
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def output(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None) -> str:
    return subprocess.check_output(command, cwd=cwd, env=env, encoding="utf-8")


def check(requirement: str | Path, folder: Path) -> None:
    site = folder / "site"
    output(*PIP, "install", "--no-deps", "--target", site, requirement)
    tracked = output("git", "ls-tree", "-rz", "--name-only", "HEAD", *PACKAGES).split("\0")
    missing = [name for name in tracked if not (site / name).exists()]
    assert not missing, f"not installed: {missing}"

    env = os.environ | {"PYTHONPATH": str(site), "HF_HUB_OFFLINE": "1"}
    where = f"print(*(__import__(name).__file__ for name in {PACKAGES}), sep='\\n')"
    for file in output(sys.executable, "-c", where, cwd=folder, env=env).splitlines():
        assert Path(file).is_relative_to(site), f"{file} is not the installed one"
    program = site / "bin" / "igroskaz"
    for game in ("igroskaz", "imaginarium", "novosely"):
        played = output(program, "simulate", game, "--players", "4", "--json", cwd=folder, env=env)
        assert json.loads(played)["finished"], game
    pictures = output(program, "deck", "--game", "imaginarium", "--json", cwd=folder, env=env)
    picture = json.loads(pictures)["cards"][0]["id"]

    flags = ("--no-browser", "--mic", "none", "--host", "127.0.0.1", "--port", "0")
    command = (program, *flags, "--data-dir", folder / "data")
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE) as party:
        try:
            link = party.stdout and re.search(rb"http://[^/]+", party.stdout.readline())
            assert link, "the server did not start"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for path in (
                "",
                "web/main.js",
                "api/words/ru",
                f"api/pictures/{picture}",
                "web/games/novosely/screens.js",
            ):
                assert direct.open(f"{link[0].decode()}/{path}", timeout=60).read(), path
        finally:
            party.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        output(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        sources = {"wheel": str(next(folder.glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        for name, requirement in sources.items():
            (folder / name).mkdir()
            check(requirement, folder / name)
            print(f"Installed from {name}, the game runs with its pages, decks and pictures.")


if __name__ == "__main__":
    main()
