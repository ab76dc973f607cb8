import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.scripts.conftest import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
WANTED = {"play": PROJECT["dependencies"], **PROJECT["optional-dependencies"]}
LISTS = ["play", "test", "lint"]


def pins(lists, **machine):
    """The version of each package that these lists install on a machine; this one by default."""
    versions = {}
    for name in lists:
        for line in (ROOT / "requirements" / f"{name}.txt").read_text("utf-8").splitlines()[1:]:
            pin = Requirement(line)
            if pin.marker is None or pin.marker.evaluate(machine):
                (specifier,) = pin.specifier
                assert specifier.operator == "=="
                assert pin.name not in versions
                versions[pin.name] = specifier.version
    return versions


def unmet(requirements, versions):
    return [
        str(wanted)
        for wanted in map(Requirement, requirements)
        if wanted.marker is None or wanted.marker.evaluate({"extra": ""})
        if (version := versions.get(canonicalize_name(wanted.name))) is None
        or version not in wanted.specifier
    ]


@pytest.mark.parametrize("name", LISTS)
def test_every_dependency_of_the_project_is_pinned(name):
    versions = pins(LISTS[: LISTS.index(name) + 1])
    assert not unmet(WANTED[name], versions), "run scripts/pin.py"


def test_the_game_lacks_nothing_that_its_packages_ask_for_but_triton():
    versions = pins(["play"])
    asked = [requirement for name in versions for requirement in requires(name) or []]
    assert {Requirement(each).name for each in unmet(asked, versions)} <= {"triton"}


@pytest.mark.parametrize(
    ("system", "torch"), [("linux", "2.13.0+cpu"), ("win32", "2.13.0"), ("darwin", "2.13.0")]
)
def test_every_system_gets_a_cpu_torch_and_nothing_for_a_gpu(system, torch):
    versions = pins(LISTS, sys_platform=system)
    assert versions["torch"] == torch
    assert not [name for name in versions if name.startswith(("nvidia", "cuda", "triton"))]
