"""One window of a WebDriver browser, worked with real clicks and keys."""

import base64
import time
from contextlib import suppress
from pathlib import Path

from tests.igroskaz.party import eventually
from tests.igroskaz.web.browsers.drivers import PATIENCE_SECONDS, SCREENSHOTS, DriverError

POLL_SECONDS = 0.15  # Asking more often slows the browser down.
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id.
NOTE_ERRORS = """
  window.errors = [];
  addEventListener("error", ({ message }) => message && errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""
# A button ignores taps for a moment after it appears.
TAPPABLE = """
  const part = document.querySelector(arguments[0]);
  return part && !part.disabled && getComputedStyle(part).pointerEvents !== "none" ? part : null;
"""


class Window:
    def __init__(self, driver, size):
        self._driver = driver
        self._handle = driver.send("NewWindow", type="window")["handle"]
        self._send("SetWindowRect", **size)
        self.leave()
        # The size that was set includes the toolbars.
        width, height = self.run("return [innerWidth, innerHeight]")
        self._send(
            "SetWindowRect", width=2 * size["width"] - width, height=2 * size["height"] - height
        )

    def open(self, url):
        self._send("Navigate", url=url)
        self.run(NOTE_ERRORS)

    def run(self, script, *arguments):
        return self._send("ExecuteScript", script=script, args=arguments)

    def until(self, script, *arguments):
        def result():
            if not (value := self.run(script, *arguments)):
                time.sleep(POLL_SECONDS)
            return value

        return eventually(result, PATIENCE_SECONDS)

    def shows(self, selector, text=""):
        """Wait until this text is laid out in such an element."""
        self.until(
            """return [...document.querySelectorAll(arguments[0])].some(
                (part) => part.getClientRects().length &&
                    part.textContent.includes(arguments[1])
            )""",
            selector,
            text,
        )

    def click(self, selector):
        def clicked():
            with suppress(DriverError):  # It was redrawn, or is still covered.
                self._send("ElementClick", element=self.until(TAPPABLE, selector)[ELEMENT])
                return True

        eventually(clicked, PATIENCE_SECONDS)

    def do(self, action):
        self.click(f'[data-action="{action}"]')

    def type(self, name, text):
        field = self.until(TAPPABLE, f'input[name="{name}"]')
        self._send("ElementSendKeys", element=field[ELEMENT], text=text)

    def check(self, name):
        """Icons are drawn, and nothing has thrown or sticks out."""
        if SCREENSHOTS:
            picture = base64.b64decode(self._send("TakeScreenshot", full=False))
            Path(SCREENSHOTS, f"{type(self._driver).__name__}-{name}.png").write_bytes(picture)
        self.until("return document.querySelector('.bar use').getBBox().width")
        assert not (errors := self.run("return errors")), errors
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")

    def leave(self):
        self._send("Navigate", url="about:blank")

    def _send(self, command, **parameters):
        if self._driver.window != self._handle:
            self._driver.send("SwitchToWindow", handle=self._handle)
            self._driver.window = self._handle
        return self._driver.send(command, **parameters)
