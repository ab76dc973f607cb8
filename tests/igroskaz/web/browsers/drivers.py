"""Drives the system's own Firefox and WebKit, which Playwright cannot.

Both speak WebDriver's commands: WebKit over HTTP, and Firefox over its Marionette socket, which
needs no geckodriver.
"""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests import needs
from tests.igroskaz.party import eventually

PATIENCE_SECONDS = 90  # For a busy machine.
SCREENSHOTS = os.environ.get("IGROSKAZ_SCREENSHOTS")  # A folder to keep pictures of the screens in.
FIREFOX_PREFERENCES = {
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "ui.prefersReducedMotion": 1,
}


class DriverError(Exception):
    pass


class Firefox:
    window = None  # The handle that commands go to.

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Its greeting.
        self.send("NewSession", capabilities={})

    def send(self, command, **parameters):
        if "element" in parameters:
            parameters["id"] = parameters.pop("element")
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise DriverError(f"{error['error']}: {error['message']}")
        return result.get("value", result) if isinstance(result, dict) else result

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))


class WebKit:
    window = None  # The handle that commands go to.
    ROUTES = {  # noqa: RUF012
        "Navigate": "url",
        "ExecuteScript": "execute/sync",
        "ElementClick": "element/{element}/click",
        "ElementSendKeys": "element/{element}/value",
        "NewWindow": "window/new",
        "SwitchToWindow": "window",
        "SetWindowRect": "window/rect",
    }

    def __init__(self, http, browser):
        self._http = http
        options = {
            "binary": browser,
            "args": ["--automation", "--enable-mock-capture-devices=true"],
        }
        capabilities = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
        session = self._call("POST", "/session", {"capabilities": capabilities})
        self._session = f"/session/{session['sessionId']}"

    def send(self, command, **parameters):
        if command == "TakeScreenshot":
            return self._call("GET", f"{self._session}/screenshot")
        route = self.ROUTES[command].format(**parameters)
        return self._call("POST", f"{self._session}/{route}", parameters)

    def _call(self, method, path, body=None):
        response = self._http.request(method, path, json=body)
        value = response.json()["value"]
        if response.is_error:
            raise DriverError(f"{value['error']}: {value['message']}")
        return value


@contextmanager
def firefox(folder, environment):
    program = needs.program("firefox-esr", "firefox", install="firefox-esr")
    port = _free_port()
    preferences = {**FIREFOX_PREFERENCES, "marionette.port": port}
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in preferences.items())
    (folder / "user.js").write_text("\n".join(lines), encoding="utf-8")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with (
        _running(command, folder, environment),
        _connected(port) as connection,
        connection.makefile("rwb") as stream,
    ):
        yield Firefox(stream)


@contextmanager
def webkit(folder, environment):
    driver = needs.program("WebKitWebDriver", install="webkit2gtk-driver")
    display = needs.program("xvfb-run", install="xvfb and xauth")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if browser is None:
        pytest.skip("needs WebKitGTK's MiniBrowser: install webkit2gtk-driver")
    port = _free_port()
    command = [display, "-a", "-s", "-screen 0 1920x1080x24", driver, f"--port={port}"]
    # With no graphics card, animations and composited layers take most of the time.
    if not SCREENSHOTS:  # Taking one can hang without compositing.
        environment = {**environment, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    settings = folder / ".config" / "gtk-3.0" / "settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n", encoding="utf-8")
    url = f"http://127.0.0.1:{port}"
    with (
        _running(command, folder, environment),
        httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE_SECONDS) as http,
    ):
        _connected(port).close()
        yield WebKit(http, str(browser))


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _connected(port):
    """A connection to a program that is still starting."""

    def connect():
        with suppress(ConnectionError):
            return socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)

    return eventually(connect, PATIENCE_SECONDS)


@contextmanager
def _running(command, home, environment):
    """A program with a home of its own, which ends together with all that it has started."""
    environment = {**os.environ, **environment, "HOME": str(home), "no_proxy": "127.0.0.1"}
    process = subprocess.Popen(command, env=environment, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
