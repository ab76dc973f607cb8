import ast
import subprocess
import sys
from pathlib import PureWindowsPath

import pytest

from scripts.bootstrap import environment, machine, packages, windows
from scripts.bootstrap.console import SetupError
from scripts.bootstrap.machine import Machine
from tests.scripts.conftest import ROOT


@pytest.mark.parametrize(
    "supported",
    [
        Machine("linux", "x86_64", "2.28"),
        Machine("linux", "aarch64", "2.41"),
        Machine("win32", "amd64"),
        Machine("darwin", "arm64", "14.0"),
        Machine("darwin", "arm64", "26.1"),
    ],
)
def test_a_machine_that_torch_is_built_for_is_accepted(supported):
    assert machine.check(supported) is None


@pytest.mark.parametrize(
    ("unsupported", "named"),
    [
        (Machine("linux", "x86_64", "2.9"), "glibc 2.28"),
        (Machine("linux", "x86_64", ""), "glibc 2.28"),
        (Machine("linux", "aarch64", "2.36", usual_python=False), "64-bit"),
        (Machine("win32", "arm64"), "x64"),
        (Machine("darwin", "arm64", "13.6.1"), "macOS 14"),
        (Machine("darwin", "x86_64", "15.1"), "Apple Silicon"),
        (Machine("freebsd14", "amd64"), "freebsd14"),
    ],
)
def test_any_other_machine_is_told_what_it_lacks(unsupported, named):
    with pytest.raises(SetupError, match=named):
        machine.check(unsupported)


def play_as(version, checkout, path):
    pretend = f"import runpy, sys; sys.version_info = {version}; sys.argv = ['play.py', 'deck']"
    return subprocess.run(
        [sys.executable, "-c", f"{pretend}; runpy.run_path('play.py')"],
        cwd=checkout.root / "scripts",
        env={"PATH": str(path)},
        capture_output=True,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs a PATH that holds every Python")
def test_a_suitable_python_beside_an_unsuitable_one_takes_over(fresh, tmp_path):
    for name, script in {"python3.14": "exit 1", "python3.13": 'echo "$@"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o755)
    assert play_as((3, 15), fresh, tmp_path).stdout == b"play.py deck\n"


@pytest.mark.parametrize("version", [(3, 10), (3, 15)])
def test_another_python_is_refused_in_one_line_before_anything_is_made(fresh, version):
    result = play_as(version, fresh, fresh.elsewhere)
    (line,) = result.stderr.splitlines()
    assert b"needs Python 3.11 to 3.14" in line
    assert b"/python3.14/" in line
    assert result.returncode == 2
    assert not (fresh.root / ".venv").exists()


@pytest.mark.parametrize("script", ["play.py", "test.py", "lint.py", "bootstrap/__init__.py"])
def test_an_old_python_can_read_as_far_as_the_refusal(script):
    tree = ast.parse((ROOT / "scripts" / script).read_text(encoding="ascii"))
    newer = (ast.JoinedStr, ast.AnnAssign, ast.FunctionDef, ast.NamedExpr, ast.Match)
    assert not [node for node in ast.walk(tree) if isinstance(node, newer)]


def test_a_python_without_ensurepip_or_pip_names_the_package_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(SetupError, match=r"apt install python3\.\d+-venv"):
        environment.Environment(tmp_path).ensure()


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, where plain torch brings CUDA")
def test_torch_is_asked_of_pips_sources_then_of_its_own_index_and_never_for_cuda(
    tmp_path, monkeypatch
):
    asked = []

    def unreachable(command, *, stderr, **_):
        asked.append(command)
        stderr.write(b"WARNING: Retrying after connection broken\nERROR: No matching distribution")
        return 1

    monkeypatch.setattr(packages.subprocess, "call", unreachable)
    venv = environment.Environment(ROOT)
    venv.packages, venv.log = tmp_path, tmp_path / "log"
    monkeypatch.setattr(venv, "has", lambda *_: False)
    with pytest.raises(SetupError, match="needs the internet"):
        packages.install_list(venv, "play")
    first, second = asked
    assert first[-1] == "torch==2.13.0+cpu"
    assert second == [*first[:-1], "--index-url", packages.TORCH_CPU_INDEX, first[-1]]


@pytest.mark.parametrize(
    ("root", "home", "under"),
    [
        (r"C:\games\igroskaz", r"C:\Users\Lena", r"C:\games\igroskaz"),
        (r"C:\Users\Lena\OneDrive\igroskaz", r"C:\Users\Lena", r"C:\Users\Lena\.igroskaz"),
        (r"\\nas\games\igroskaz", r"C:\Users\Lena", r"C:\Users\Lena\.igroskaz"),
        ("D:\\" + "x" * 64, r"C:\Users\Lena", r"C:\Users\Lena\.igroskaz"),
        ("D:\\" + "x" * 64, "C:\\Users\\" + "y" * 50, r"C:\igroskaz"),
    ],
)
def test_on_windows_the_packages_go_where_torch_can_be_unpacked(root, home, under):
    folder = windows.environment_folder(PureWindowsPath(root), PureWindowsPath(home))
    assert folder.parent == PureWindowsPath(under)
    assert len(str(folder)) <= windows.LONGEST_ENVIRONMENT


def test_a_missing_visual_cpp_runtime_is_named_with_its_installer(monkeypatch):
    assert windows.missing_runtime() is None
    monkeypatch.setattr(windows, "_loads", lambda library: library != "msvcp140.dll")
    assert "msvcp140.dll not found" in windows.missing_runtime()
    assert "vc_redist.x64.exe" in windows.missing_runtime()


def test_pip_behind_a_socks_proxy_is_not_said_to_have_no_internet(fresh):
    fresh.write("requirements/play.txt", "no-such-package==1\n")
    proxy = dict.fromkeys(["ALL_PROXY", "all_proxy"], "socks5://127.0.0.1:9")
    direct = dict.fromkeys(["NO_PROXY", "no_proxy", "HTTP_PROXY", "http_proxy"], "")
    index = {"PIP_NO_INDEX": "0", "PIP_INDEX_URL": "http://127.0.0.1:9/simple"}
    assert "SOCKS proxy" in fresh.run("deck", **proxy, **direct, **index).stderr.splitlines()[-1]
