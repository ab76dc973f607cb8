import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from models.hub import EMBEDDINGS_REPO, REVISIONS, cached, fetch_all


class Refusing(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests += 1
        self.send_error(403)

    do_GET = do_HEAD


@pytest.fixture
def hub():
    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        server.requests = 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def fetch_from(hub, **env):
    env = os.environ | env | {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
    env |= {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1", "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
    command = [sys.executable, "-m", "models"]
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8")


def test_a_failed_download_is_one_line_that_names_the_cause(hub, tmp_path):
    result = fetch_from(hub, HF_HUB_CACHE=str(tmp_path))
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert "cannot download openai/whisper-small" in line
    assert "403" in line


def test_cached_models_need_no_network(hub):
    fetch_all()
    result = fetch_from(hub)
    assert (result.returncode, result.stderr, hub.requests) == (0, "", 0)


def test_another_revision_in_the_cache_is_not_taken_for_the_pinned_one(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    model = tmp_path / f"models--{EMBEDDINGS_REPO.replace('/', '--')}"
    (model / "refs").mkdir(parents=True)
    (model / "refs" / "main").write_text("f" * 40)
    for revision in ("f" * 40, REVISIONS[EMBEDDINGS_REPO]):
        assert cached(EMBEDDINGS_REPO, ["config.json"]) is None
        (model / "snapshots" / revision).mkdir(parents=True)
        (model / "snapshots" / revision / "config.json").write_text("{}")
    assert cached(EMBEDDINGS_REPO, ["config.json"]).name == REVISIONS[EMBEDDINGS_REPO]
