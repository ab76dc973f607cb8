import subprocess
import sys

import pytest
import torch

from models import arithmetic
from models.int8 import Int8Linear, quantise


@pytest.fixture
def new_machine(tmp_path, monkeypatch):
    engine = torch.backends.quantized.engine
    monkeypatch.setenv("IGROSKAZ_CACHE", str(tmp_path))
    arithmetic._chosen.cache_clear()
    yield
    arithmetic._chosen.cache_clear()
    torch.backends.quantized.engine = engine


def test_the_usual_way_stays_unless_another_is_clearly_faster():
    assert arithmetic.fastest({"qnnpack": 1.0, "float": 0.9}) == "qnnpack"
    assert arithmetic.fastest({"qnnpack": 1.0, "float": 0.5}) == "float"


def test_the_ways_are_timed_once_and_float_gives_the_same_sums(new_machine, monkeypatch):
    timings = iter([{"x86": 1.0, "float": 0.1}])
    monkeypatch.setattr(arithmetic, "time_each_way", lambda: next(timings))
    assert arithmetic.chosen().name == "float"
    arithmetic._chosen.cache_clear()
    layer = Int8Linear(*quantise(torch.eye(4)), torch.ones(4))
    assert torch.equal(layer(torch.arange(4.0)[None]), torch.arange(1.0, 5.0)[None])


def test_an_engine_that_is_listed_and_fails_is_passed_over(new_machine, monkeypatch):
    def refuse(*_):
        raise RuntimeError("Your CPU doesn't support FBGEMM.")

    monkeypatch.setattr(torch.ops.quantized, "linear_prepack", refuse)
    assert list(arithmetic.chosen().seconds) == ["float"]


def test_the_embedder_sets_the_engine_when_it_is_the_first_to_load():
    """On Apple Silicon torch starts with no engine at all."""
    code = """
import torch
from models import arithmetic
torch.backends.quantized.engine = "onednn"
arithmetic.ENGINES = ("x86", "qnnpack")
from models.embeddings.embedder import Embedder
assert Embedder.load().encode("A fox.").whole().shape == (384,)
engine = torch.backends.quantized.engine
assert arithmetic.chosen().name in (engine, "float"), engine
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
