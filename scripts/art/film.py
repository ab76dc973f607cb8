"""Film a short game played by voice, for the README: `python -m scripts.art.film`.

Synthetic voices speak into a real host, and the film shows its real screens. It needs what
`scripts.eval.evenings` needs, and an idle machine.
"""

import io
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Page, sync_playwright

from igroskaz.standalone import fonts
from scripts.art.screenshots import IMAGES, device
from scripts.eval.evenings import script
from scripts.eval.evenings.host import HOST_KEY, SpokenParty, serving

EVENING, PHONE_OF = "short-en", "Lena"
TABLE, PHONE, GAP, CAPTION_HEIGHT = (1280, 720), (390, 720), 20, 90
SCALE = 0.56
FRAME_SECONDS = 0.6
AFTER_A_LINE_SECONDS = 2.0
# The script sends the table's sound, so the page must not look for a microphone.
NO_OWN_MICROPHONE = "navigator.mediaDevices.getUserMedia = () => new Promise(() => {})"
BACKGROUND, INK = "#1d2440", "#f6ead0"


def frame(table: Page, phone: Page, caption: str) -> Image.Image:
    size = (TABLE[0] + GAP + PHONE[0], TABLE[1] + CAPTION_HEIGHT)
    whole = Image.new("RGB", size, BACKGROUND)
    for page, left in (table, 0), (phone, TABLE[0] + GAP):
        whole.paste(Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=95))), (left, 0))
    font = ImageFont.truetype(fonts.FOLDER / "Vollkorn-Italic[wght].ttf", 44)
    middle = (size[0] / 2, TABLE[1] + CAPTION_HEIGHT / 2)
    ImageDraw.Draw(whole).text(middle, caption, INK, font, anchor="mm")
    return whole.resize((round(size[0] * SCALE), round(size[1] * SCALE)), Image.Resampling.LANCZOS)


def main() -> None:
    evening, frames, times = script.load(EVENING), list[Image.Image](), list[float]()
    with serving() as server, sync_playwright() as playwright, ThreadPoolExecutor(1) as speaker:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        party = SpokenParty(server, evening)
        kept = {"code": party.code, "token": party.tokens[None]}
        table = device(browser, f"{server.url}/#key={HOST_KEY}", TABLE, "table", kept)
        table.add_init_script(NO_OWN_MICROPHONE)
        table.reload()
        seat = f"seat:{party.code}"
        phone = device(browser, f"{server.url}/{party.code}", PHONE, seat, party.tokens[PHONE_OF])
        with party.begun():
            table.locator(".tale").wait_for()
            for line in evening.lines:
                heard, until = speaker.submit(party.hear, line), float("inf")
                while (now := time.monotonic()) < until:
                    frames.append(frame(table, phone, f"{line.who}: “{line.says}”"))
                    times.append(now)
                    if heard.done():
                        until = min(until, now + AFTER_A_LINE_SECONDS)
                    time.sleep(max(0, now + FRAME_SECONDS - time.monotonic()))
                heard.result()
    ends = [*times[1:], times[-1] + AFTER_A_LINE_SECONDS]
    durations = [round(1000 * (end - start)) for start, end in zip(times, ends, strict=True)]
    path = IMAGES / "by-voice.webp"
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, quality=70)


if __name__ == "__main__":
    main()
