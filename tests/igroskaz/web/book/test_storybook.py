import time

from playwright.sync_api import expect

from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import control
from voice.events import Phrase

NARROW = {"width": 320, "height": 600}


def from_the_menu(page, what):
    page.locator('[data-open="menu"]').click()
    page.locator(f'dialog [data-open="{what}"]').click()


def test_a_guest_corrects_the_book_and_takes_it_home(party, screens, tmp_path):
    _, lena, _ = party.game("W" * 40, "Petya")
    lena.say("Once there was a box.")
    lena.do("lay")
    phone = screens.phone(lena)
    addresses = []
    phone.on("request", lambda request: addresses.append(request.url))
    from_the_menu(phone, "book")
    expect(phone.frame_locator("iframe").locator("article")).to_contain_text("there was a box.")

    control(phone, "correct").click()
    for proof, words in (("title", "Лиса & Co"), ("phrase-", "Once there was a <fox>.")):
        phone.locator(f'[data-correction^="{proof}"]').click()
        phone.locator("textarea").fill(words)
        phone.keyboard.press("Enter")
        expect(phone.locator(f'[data-correction^="{proof}"]')).to_have_text(words)
    control(phone, "correct").click()
    expect(phone.frame_locator("iframe").locator("h1")).to_have_text("Лиса & Co")

    with phone.expect_download() as saving:
        phone.locator('[data-save="html"]').click()
    assert saving.value.suggested_filename == "Лиса Co.html"
    assert not any(lena.token in address for address in addresses)
    saving.value.save_as(tmp_path / "book.html")

    at_home = screens.device(NARROW, offline=True)
    at_home.goto((tmp_path / "book.html").as_uri())
    expect(at_home.locator("article")).to_contain_text("Once there was a <fox>.")
    assert at_home.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    assert at_home.evaluate("document.documentElement.scrollWidth") == NARROW["width"]


def test_the_host_finds_an_old_tale_on_the_shelf_and_every_screen_shows_recording(party, screens):
    party.game("Olya", "Ivan")[1].say("Long ago there was a bear.")
    table, lena, _ = party.game("Lena", "Petya")
    tv, phone = screens.table(table), screens.phone(lena)
    expect(phone.locator(".recording")).to_have_count(0)
    tv.locator('[data-open="menu"]').click()
    control(tv, "start_recording").click()
    tv.locator("[data-sure]").click()
    for page in (tv, phone):
        expect(page.locator(".recording")).to_have_text("Voices are being recorded")

    from_the_menu(tv, "tales")
    tv.get_by_role("button", name="Long ago").click()
    expect(tv.frame_locator("iframe").locator("article")).to_contain_text("Olya begins")


def test_a_line_is_untidied_split_joined_and_given_to_another_teller(party, screens):
    table, *_ = party.game("Lena", "Petya", options={"pace": "off"})
    table.do("microphone", {"source": "default"})
    now, heard = time.monotonic(), "The fox, um, ran home the hare stayed."
    party.worker.emit(table.code, Phrase("fox", heard, now, now, heard, doubtful=True))
    eventually(lambda: any(entry.get("text") for entry in table.view()["tale"]))
    tv = screens.table(table)
    from_the_menu(tv, "book")
    control(tv, "correct").click()
    lines = tv.locator(".correction-line .correction")
    expect(lines).to_contain_text(["The fox ran home the hare stayed."])

    control(tv, "next_doubted").click()
    control(tv, "cancel").click()
    control(tv, "as_heard").click()
    expect(lines).to_have_text([heard])
    lines.click()
    tv.locator("textarea").evaluate("(field) => field.setSelectionRange(24, 24)")
    control(tv, "split").click()
    expect(lines).to_have_text(["The fox, um, ran home.", "The hare stayed."])
    lines.last.click()
    tv.locator("textarea").fill("While the hare stayed.")
    control(tv, "join").click()
    expect(lines).to_have_text(["The fox, um, ran home while the hare stayed."])
    lines.click()
    tv.locator('[data-teller="1"]').click()
    expect(tv.locator(".correction-teller")).to_have_text("Petya")
