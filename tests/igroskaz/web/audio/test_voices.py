import time

from playwright.sync_api import expect

from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import control
from voice.events import KnownVoices, Microphone, Preview

SPEECH = """
    window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    Object.defineProperty(window, "speechSynthesis", { value: {
        getVoices: () => [{ localService: true, lang: "en-GB" }],
        cancel() {},
        speak: (utterance) => spoken.push(utterance),
    } });
"""


def listening_room(party):
    table = party.room()
    table.do("microphone", {"source": "default"})
    party.worker.emit(table.code, Microphone("listening"))
    return table


def test_a_phone_offers_its_line_until_the_voice_is_known_and_then_its_seal_lights(screens, party):
    table = listening_room(party)
    tv, phone = screens.table(table), screens.phone(table.seat("Lena"))
    (line,) = table.view()["live"]["voices"]["lines"]
    expect(phone.locator(".voice-line q")).to_have_text(line["text"])

    party.worker.emit(table.code, KnownVoices(frozenset({"Lena"})))
    party.worker.emit(table.code, Preview("p", "Hello", 0, 1, speaker="Lena"))
    expect(phone.locator(".voice-line q")).to_have_count(0)
    expect(tv.locator(".voice-badge[data-known][data-speaking]")).to_have_count(1)

    tv.locator("[data-open=sound_check], button.microphone").first.click()
    control(tv, "forget_voices").click()
    expect(phone.locator(".voice-line")).to_have_count(0)
    expect(tv.locator(".voice-badge[data-known]")).to_have_count(0)


def test_the_room_ignores_sound_from_before_an_announcement_until_it_ends(screens, party):
    table = listening_room(party)
    tv = screens.device()
    tv.add_init_script(SPEECH)
    tv.goto("/")
    start = """async (table) => {
        const { announce } = await import("/web/audio/announcements.js");
        announce(table, "It is a long sentence. ".repeat(9), "en");
    }"""
    tv.evaluate(start, {"code": table.code, "token": table.token})
    eventually(lambda: tv.evaluate("spoken.length"))
    until = party.worker.ignored[table.code]
    assert until > time.monotonic()
    tv.evaluate("spoken[0].onend()")
    eventually(lambda: party.worker.ignored[table.code] < until)
