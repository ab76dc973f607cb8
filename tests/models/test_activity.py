import subprocess
import sys

import pytest

PROGRAM = """
import os, numpy
from voice import networks
networks.limit_threads()
import torch
from models.activity import VoiceDetector
before = len(os.listdir("/proc/self/task"))
VoiceDetector()(numpy.zeros(512, "float32"))
print(len(os.listdir("/proc/self/task")) - before, "OMP_THREAD_LIMIT" in os.environ)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_the_detector_starts_no_threads_beside_torch_and_leaves_it_no_limit():
    result = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert result.stdout.split() == ["0", "False"], result.stderr
