import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tests.scripts.conftest import ROOT


def test_two_first_starts_at_once_install_once_and_keep_standard_output_pure(fresh):
    with fresh.start("match", "--json") as first, fresh.start("match", "--json") as second:
        answers = [each.communicate("жили-были", timeout=300) for each in (first, second)]
    for out, _ in answers:
        assert json.loads(out)["stdin"] == "жили-были"
        assert json.loads(out)["torch"] == "2.13.0+cpu"
    assert sum(err.count("installing the packages") for _, err in answers) == 1


def test_the_second_start_needs_no_packages_and_says_nothing(checkout):
    result = checkout.run("deck", PIP_FIND_LINKS=checkout.elsewhere.as_uri())
    assert (result.returncode, result.stderr) == (0, "")


def test_arguments_folder_and_exit_status_pass_through(checkout):
    result = checkout.run("listen", "моя сказка.wav", "", "--lose")
    seen = json.loads(result.stdout)
    assert seen["args"] == ["listen", "моя сказка.wav", "", "--lose"]
    assert Path(seen["cwd"]).samefile(checkout.elsewhere)
    assert result.returncode == 7


def test_the_users_own_modules_do_not_shadow_the_game(checkout):
    for name in ("models", "dice", "pip"):
        (checkout.elsewhere / f"{name}.py").write_text("raise SystemExit(9)", encoding="utf-8")
    checkout.pin("dice==2")
    assert checkout.run("match", PYTHONPATH=str(checkout.elsewhere)).returncode == 0


def test_the_igroskaz_command_is_installed(checkout):
    venv = checkout.root / ".venv"
    command = shutil.which("igroskaz", path=f"{venv / 'bin'}{os.pathsep}{venv / 'Scripts'}")
    assert subprocess.run([command, "--lose"], input=b"", capture_output=True).returncode == 7


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_a_signal_reaches_the_game_itself(checkout):
    with checkout.start("--wait") as process:
        assert int(process.stdout.readline()) == process.pid
        process.terminate()
        assert process.wait(timeout=60) == -signal.SIGTERM


@pytest.mark.parametrize("arguments", [["deck"], ["simulate"], ["--help"], ["listen", "-h"]])
def test_commands_that_need_no_models_do_not_wait_for_them(checkout, arguments):
    result = checkout.run(*arguments, NO_MODELS="1")
    assert (result.returncode, result.stderr) == (0, "")


def test_without_models_listening_stops_with_one_line(checkout):
    result = checkout.run("listen", NO_MODELS="1")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "igroskaz: cannot download the models\n"


def test_a_party_starts_without_waiting_for_the_models(checkout):
    result = checkout.run("--lang", "ru", NO_MODELS="1")
    assert json.loads(result.stdout)["args"] == ["--lang", "ru"]
    assert result.stderr == ""


def test_a_changed_pin_is_installed(checkout):
    checkout.pin("dice==2")
    assert json.loads(checkout.run("deck").stdout)["dice"] == "2"


def test_a_failed_install_names_the_cause_and_is_tried_again(checkout):
    checkout.pin("dice==3")
    failed = checkout.run("deck")
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "dice==3" in failed.stderr.splitlines()[-1]
    assert "Traceback" not in failed.stderr
    checkout.publish("dice", "3")
    assert json.loads(checkout.run("deck").stdout)["dice"] == "3"


def test_a_half_unpacked_package_is_installed_again(checkout):
    checkout.installed("dice.py").unlink()
    checkout.installed("dice-1.dist-info/INSTALLER").unlink()
    assert json.loads(checkout.run("deck").stdout)["dice"] == "1"


def test_a_venv_whose_python_is_gone_is_rebuilt(checkout):
    for python in (checkout.root / ".venv").glob("*/python*"):
        if not python.is_dir():
            python.unlink()
    assert checkout.run("deck").returncode == 0


def test_a_moved_checkout_runs_its_own_code(checkout):
    checkout.root = checkout.root.rename(checkout.root.with_name("новое место"))
    assert Path(json.loads(checkout.run("deck").stdout)["file"]).parent.samefile(checkout.root)


def test_the_tests_run_from_the_checkout_with_the_arguments_given(checkout):
    result = checkout.run("-k", "applause", script="test.py")
    assert result.stdout == f"{checkout.root.resolve()} -k applause\n"
    assert "models are here" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs sh")
def test_the_launcher_starts_the_game_from_any_folder(checkout):
    launcher = shutil.copy(ROOT / "Play.command", checkout.root)
    result = subprocess.run(
        [launcher, "deck", "моя колода.csv"], cwd=checkout.elsewhere, input=b"", capture_output=True
    )
    assert json.loads(result.stdout)["args"] == ["deck", "моя колода.csv"]
