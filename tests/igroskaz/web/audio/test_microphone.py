from playwright.sync_api import expect

from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import control
from voice.events import Microphone


def test_with_no_portaudio_the_page_offers_its_own_microphone_and_sends_it(screens, party):
    table = party.room()
    tv = screens.table(table)
    table.do("microphone", {"source": "default"})
    party.worker.emit(table.code, Microphone("no_portaudio"))
    expect(tv.locator("[data-trouble]")).to_contain_text("libportaudio2")
    control(tv, "microphone").click()

    # Chromium's stand-in microphone beeps.
    eventually(lambda: any(party.worker.fed.get(table.code, b"")))
    assert party.worker.sources[table.code].rate == tv.evaluate("new AudioContext().sampleRate")
    expect(tv.locator("[data-trouble]")).to_have_count(0)


def test_a_blocked_microphone_names_the_permission(screens, party):
    tv = screens.table(party.room())
    tv.evaluate("""() => {
        navigator.mediaDevices.getUserMedia = async () => {
            throw new DOMException("", "NotAllowedError");
        };
    }""")
    tv.select_option('[name="microphone"]', "browser")
    expect(tv.locator('[data-trouble="blocked"]')).to_contain_text("Allow it")
