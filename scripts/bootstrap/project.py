"""Links the checkout into the .venv, with its `igroskaz` command.

`pip install -e` would download a build backend and write the checkout's path in UTF-8, which
Python 3.11 reads in the locale's encoding: on Windows a Cyrillic folder then breaks the .venv.
"""

import json
import tempfile
import tomllib
import zipfile
from pathlib import Path

from scripts.bootstrap.environment import Environment
from scripts.bootstrap.packages import pip_install


def link_project(environment: Environment) -> None:
    project = tomllib.loads((environment.root / "pyproject.toml").read_text("utf-8"))["project"]
    name, version = project["name"], project["version"]
    commands = "".join(f"{name} = {target}\n" for name, target in project["scripts"].items())
    info = f"{name}-{version}.dist-info"
    files = {
        f"{name}.pth": f"import sys; sys.path.append({str(environment.root)!a})\n",
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": f"[console_scripts]\n{commands}",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    key = json.dumps(files)
    if environment.has("project", key):
        return
    environment.forget_unfinished()
    with tempfile.TemporaryDirectory() as folder:
        wheel = Path(folder) / f"{name}-{version}-py3-none-any.whl"
        with zipfile.ZipFile(wheel, "w") as archive:
            for path, text in files.items():
                archive.writestr(path, text)
        pip_install(environment, name, "--quiet", "--no-index", "--force-reinstall", str(wheel))
    environment.record("project", key, watch=info)
