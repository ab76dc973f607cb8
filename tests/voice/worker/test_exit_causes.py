import signal

import pytest

from voice.worker.exit_causes import of_error, of_exit_code


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (-signal.SIGILL, "AVX2"),
        (0xC000001D, "AVX2"),
        (0xC0000135, "Visual C++"),
        (-signal.SIGSEGV, "Segmentation fault"),
        (3, "code 3"),
    ],
)
def test_an_exit_code_names_its_own_cause_and_not_memory(code, cause):
    assert cause in of_exit_code(code)
    assert "memory" not in of_exit_code(code)


@pytest.mark.parametrize(
    "error",
    [ImportError("libgomp.so.1: cannot open"), OSError('[WinError 126] Error loading "c10.dll"')],
)
def test_a_library_that_fails_to_load_is_named(error):
    assert of_error(error) == f"a library that the speech models need is missing: {error}"
