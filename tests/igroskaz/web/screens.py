"""The table screen and the phones of a party, in Chromium."""

import json
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests import needs
from tests.igroskaz.party import Caller
from voice.events import Phrase

TV = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 720}
PATIENCE_MS = 30_000  # For a busy machine; nothing waits this long when all is well.
FAKE_MICROPHONE = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
NO_GPU = "--disable-gpu"  # Otherwise one is emulated, which takes much processor time.

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    path = needs.program("chromium", "chromium-browser", "google-chrome", install="chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*FAKE_MICROPHONE, NO_GPU])
        yield browser
        browser.close()


def control(page, action, **data):
    """The buttons that send an action: `control(phone, "applaud", amount=2)`."""
    more = "".join(f'[data-{name}="{value}"]' for name, value in data.items())
    return page.locator(f'[data-action="{action}"]{more}')


def pick(page, card):
    """Tap a card in the hand, by its id."""
    page.locator(f'.hand [data-card="{card}"]').click()


def type_story(page, text):
    page.locator('input[name="say"]').first.fill(text)
    control(page, "say").first.click()


def channel(caller):
    """What the listener calls this player's own microphone."""
    return f"{caller.code}/{caller.token.partition('.')[0]}"


def dictate(party, caller, text):
    """The listener hears a phrase in this player's own microphone."""
    now = time.monotonic()
    party.worker.emit(channel(caller), Phrase(text, text, now, now, text))


class Screens:
    """Each page is a device of its own. `host` is a `tests.igroskaz.party.Host`."""

    def __init__(self, browser, host):
        self.browser, self.host = browser, host
        self.contexts, self.errors = [], []

    def device(self, size=PHONE, kept=None, **options):
        """A blank page, on a device that has kept these values from an earlier visit."""
        items = [{"name": f"igroskaz:{k}", "value": json.dumps(v)} for k, v in (kept or {}).items()]
        state = {"cookies": [], "origins": [{"origin": self.host.url, "localStorage": items}]}
        options = {"reduced_motion": "reduce", "base_url": self.host.url, **options}
        context = self.browser.new_context(viewport=size, storage_state=state, **options)
        context.set_default_timeout(PATIENCE_MS)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note_refusal)
        return page

    def table(self, caller=None, size=TV, kept=None, **options):
        """The table screen: of this caller's room, or of one that the page makes."""
        if caller:
            kept = {"table": {"code": caller.code, "token": caller.token}, **(kept or {})}
        page = self.device(size, kept, **options)
        page.goto(f"/#key={self.host.key}")
        page.locator(".book").wait_for()
        return page

    def phone(self, caller, size=PHONE, **options):
        """The phone of a player who has a seat already."""
        page = self.device(size, {f"seat:{caller.code}": caller.token}, **options)
        page.goto(f"/{caller.code}")
        page.locator(".phone main").wait_for()
        return page

    def join(self, code, name, size=PHONE, **options):
        """The phone of a player who follows the QR code and types a name."""
        page = self.device(size, **options)
        page.goto(f"/{code}")
        page.locator('input[name="name"]').fill(name)
        control(page, "join").click()
        page.locator(".phone main").wait_for()
        return page

    def caller(self, page):
        """Whoever a page is, for setting a scene through the routes."""
        kept = page.evaluate("({...localStorage})")
        if room := kept.get("igroskaz:table"):
            return Caller(self.host.http, **json.loads(room))
        code = page.url.rpartition("/")[2]
        return Caller(self.host.http, code, json.loads(kept[f"igroskaz:seat:{code}"]))

    def close(self):
        for context in self.contexts:
            context.close()

    def _note_refusal(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)
