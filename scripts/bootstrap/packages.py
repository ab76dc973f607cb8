"""Installs the pinned lists. Each is complete, so pip resolves nothing and never adds CUDA."""

import hashlib
import re
import subprocess
import sys

from scripts.bootstrap.console import SetupError, say
from scripts.bootstrap.environment import Environment

TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
CPU_TORCH = re.compile(r"^torch==\S+\+cpu", re.MULTILINE)
NO_NETWORK = re.compile(r"connection broken|ConnectionError|timed out|incomplete-download", re.I)


def install_list(environment: Environment, name: str) -> None:
    path = environment.root / "requirements" / f"{name}.txt"
    pins = path.read_text(encoding="utf-8")
    key = hashlib.sha256(pins.encode()).hexdigest()
    if environment.has(name, key):
        return
    environment.forget_unfinished()
    if sys.platform == "linux" and (torch := CPU_TORCH.search(pins)):
        _install_cpu_torch(environment, torch[0])
    say(f"installing the packages of requirements/{name}.txt (once; it can take minutes)")
    pip_install(environment, f"requirements/{name}.txt", "--requirement", str(path))
    environment.record(name, key)


def _install_cpu_torch(environment: Environment, pin: str) -> None:
    say("installing PyTorch for the CPU")
    try:
        pip_install(environment, pin, pin)
    except SetupError:
        say("pip's own sources did not give it; asking PyTorch's index")
        pip_install(environment, pin, "--index-url", TORCH_CPU_INDEX, pin)


def pip_install(environment: Environment, what: str, *arguments: str) -> None:
    """Run pip with its progress in sight and its complaints in the log."""
    command = [str(environment.python), "-P", "-m", "pip", "install", "--no-deps", "--no-input"]
    command += ["--disable-pip-version-check", "--prefer-binary"]
    if not sys.dont_write_bytecode:
        # Most of torch and transformers is never imported, and the rest compiles on first use.
        command.append("--no-compile")
    with environment.log.open("wb") as log:
        status = subprocess.call(
            [*command, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            stderr=log,
            env=environment.variables() | {"PYTHONUTF8": "1"},
        )
    if status:
        cause = _cause(environment.log.read_text(encoding="utf-8", errors="replace"))
        raise SetupError(f"could not install {what}: {cause}. Details: {environment.log}")


def _cause(complaints: str) -> str:
    if "No space left" in complaints:
        return "the disk is full"
    if "SOCKS support" in complaints:
        return (
            "pip cannot use a SOCKS proxy. For this first start, unset ALL_PROXY, "
            "or set it to an http:// proxy"
        )
    if "ProxyError" in complaints:
        return "the proxy that HTTPS_PROXY or ALL_PROXY names does not answer"
    if NO_NETWORK.search(complaints):
        return "the download failed, and the first start needs the internet"
    errors: list[str] = re.findall(r"^error: (.+)", complaints, re.IGNORECASE | re.MULTILINE)
    return errors[-1].strip().rstrip(".") if errors else "pip was stopped"
