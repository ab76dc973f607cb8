import hashlib
import os
import select
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest

from models import collection, hub

REPO, REVISION = "someone/whisper-own", "a" * 40
FILES = {"config.json": b"{}", "model.safetensors": Random(1).randbytes(2_000_000)}


class Hub(BaseHTTPRequestHandler):
    """Serves one model. After `server.allowance` bytes it hangs up, and then refuses."""

    def do_HEAD(self):
        content = FILES.get(self.path.rpartition("/")[2])
        self.send_response(200 if content else 404)
        self.send_header("x-repo-commit", REVISION)
        self.send_header("etag", hashlib.sha256(content or b"").hexdigest())
        self.send_header("content-length", str(len(content or b"")))
        if not content and not self.server.is_mirror:
            self.send_header("x-error-code", "EntryNotFound")
        self.end_headers()

    def do_GET(self):
        if self.server.sent >= self.server.allowance:
            return self.send_error(403)
        start = int(self.headers.get("range", "bytes=0-")[6:-1])
        content = self.server.spoil(FILES[self.path.rpartition("/")[2]][start:])
        self.send_response(206 if start else 200)
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        part = content[: self.server.allowance - self.server.sent]
        self.server.sent += len(part)
        return self.wfile.write(part)

    def log_message(self, *_):
        pass


class Socks(BaseRequestHandler):
    """A SOCKS5 proxy that leads every connection to the test's hub."""

    def handle(self):
        for answer in (b"\5\0", b"\5\0\0\1" + bytes(6)):
            self.request.recv(512)
            self.request.sendall(answer)
        with socket.create_connection(self.server.hub) as far:
            other = {far: self.request, self.request: far}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def server():
    with serving(ThreadingHTTPServer(("127.0.0.1", 0), Hub)) as server:
        server.sent, server.allowance, server.spoil = 0, 10**9, lambda content: content
        server.is_mirror = False
        yield server


@pytest.fixture
def fetch(server, tmp_path):
    def run(**more):
        env = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        env |= {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(tmp_path)}
        code = f"from models.hub import fetch_whisper; print(fetch_whisper({REPO!r}))"
        command = [sys.executable, "-c", code]
        env.pop("HF_HUB_CACHE", None)
        return subprocess.run(command, env=env | more, capture_output=True, encoding="utf-8")

    return run


def weights_of(result):
    assert result.returncode == 0, result.stderr
    with open(f"{result.stdout.strip()}/model.safetensors", "rb") as file:  # noqa: PTH123
        return file.read()


def test_an_interrupted_download_goes_on_in_the_next_run(server, fetch):
    server.allowance = 1_500_000
    assert "2 MB" in fetch().stderr
    server.allowance = 10**9
    assert weights_of(fetch()) == FILES["model.safetensors"]
    assert server.sent < 2_300_000
    assert weights_of(fetch(HF_HUB_OFFLINE="1"))


def test_a_mirror_may_answer_for_a_missing_optional_file_with_a_bare_404(server, fetch):
    server.is_mirror = True
    assert weights_of(fetch()) == FILES["model.safetensors"]


def test_a_file_that_arrives_damaged_is_not_kept(server, fetch):
    server.spoil = lambda content: content if len(content) < 9 else bytes(len(content))
    assert "model.safetensors arrived damaged" in fetch().stderr
    server.spoil = lambda content: content
    assert weights_of(fetch()) == FILES["model.safetensors"]


def test_models_come_through_a_socks_proxy_and_a_dead_one_is_named(server, fetch):
    with serving(ThreadingTCPServer(("127.0.0.1", 0), Socks)) as proxy:
        proxy.hub, port = server.server_address, proxy.server_address[1]
        with socket.socket() as dead:
            dead.bind(("127.0.0.1", 0))
            nowhere = f"127.0.0.1:{dead.getsockname()[1]}"
            said = fetch(ALL_PROXY=f"socks5://lena:secret@{nowhere}").stderr.splitlines()[-1]
            assert said.endswith(f"through the proxy socks5://{nowhere}")
            through = {
                "HF_ENDPOINT": f"http://{nowhere}",
                "ALL_PROXY": f"socks5://127.0.0.1:{port}",
            }
            assert weights_of(fetch(**through)) == FILES["model.safetensors"]


def test_a_model_is_carried_in_a_folder_and_known_by_its_weights(tmp_path, monkeypatch):
    weights = FILES["model.safetensors"]
    pin = hub.Pin(REVISION, tuple(FILES), len(weights), hashlib.sha256(weights).hexdigest())
    monkeypatch.setitem(hub.PINS, REPO, pin)
    monkeypatch.setitem(hub.REVISIONS, REPO, REVISION)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "cache"))
    saved = tmp_path / "stick" / "any name"
    saved.mkdir(parents=True)
    (saved / "model.safetensors").write_bytes(weights[::-1])
    with pytest.raises(hub.ModelError, match="is damaged"):
        collection.load_from(tmp_path / "stick")
    (saved / "model.safetensors").write_bytes(weights)
    with pytest.raises(hub.ModelError, match=r"lacks config\.json"):
        collection.load_from(tmp_path / "stick")
    assert hub.progress([REPO]) == (0, len(weights))
    (saved / "config.json").write_bytes(b"{}")
    assert collection.load_from(tmp_path / "stick") == [REPO]
    assert hub.missing([REPO]) == []
    collection.copy_to(tmp_path / "again", [REPO])
    assert (tmp_path / "again" / "whisper-own" / "model.safetensors").read_bytes() == weights
