import pytest
from playwright.sync_api import expect

from tests.igroskaz.party import eventually
from tests.igroskaz.web.screens import channel, control

NO_SOCKETS = """
    window.WebSocket = class extends WebSocket {
        constructor(address) { super(address.replace("/api/", "/refused/")); }
    };
"""


def lend_microphone(phone):
    phone.locator('[data-open="microphone"]').click()
    control(phone, "phone-microphone").click()
    return phone.locator(".phone-microphone")


@pytest.mark.parametrize("sockets", ["allowed", "refused"])
def test_a_phone_sends_only_in_its_owners_turn_or_while_held(screens, party, sockets):
    table, petya, lena = party.game("Petya", "Lena")
    phone = screens.phone(lena)
    if sockets == "refused":
        phone.add_init_script(NO_SOCKETS)
        phone.reload()
    strip = lend_microphone(phone)
    expect(strip).to_have_text("Hold to speak")
    assert party.worker.fed == {}

    strip.hover()
    phone.mouse.down()
    expect(strip).to_have_text("Listening to you")
    eventually(lambda: any(party.worker.fed.get(channel(lena), b"")))
    assert party.worker.sources[channel(lena)].rate == phone.evaluate(
        "new AudioContext().sampleRate"
    )
    phone.mouse.up()
    eventually(lambda: channel(lena) not in party.worker.sources)

    petya.do("pass")
    expect(strip).to_have_text("Listening to you")
    eventually(lambda: table.view()["live"]["microphone"] == "phone")
    lena.do("pass")
    expect(strip).to_have_text("Hold to speak")
    eventually(lambda: channel(lena) not in party.worker.sources)


def test_on_plain_http_the_phone_says_what_the_host_can_do(screens, party):
    _, petya, _ = party.game("Petya", "Lena")
    phone = screens.phone(petya)
    phone.evaluate("delete Navigator.prototype.mediaDevices")
    phone.locator('[data-open="microphone"]').click()
    expect(phone.locator("dialog")).to_contain_text("--https")


WATCHED_SOCKETS = """
    window.sockets = [];
    window.sentBytes = 0;
    window.WebSocket = class extends WebSocket {
        constructor(address) { super(address); if (address.endsWith("/sound")) sockets.push(this); }
        send(data) { sentBytes += data.size ?? 0; super.send(data); }
    };
    window.MediaRecorder = class extends MediaRecorder {
        constructor(stream, options) {
            super(stream, options);
            window.recorded = { settings: stream.getAudioTracks()[0].getSettings(), slices: [] };
            this.addEventListener("dataavailable", ({ data }) => recorded.slices.push(data));
        }
    };
"""
RECORDED_SECONDS = """async () => {
    const bytes = await new Blob(recorded.slices).arrayBuffer();
    return (await new AudioContext().decodeAudioData(bytes)).duration;
}"""


def test_a_far_players_sound_is_small_and_whole_though_the_connection_drops(screens, party):
    table = party.room()
    lena, _ = table.seat("Lena", far=True), table.seat("Petya")
    table.do("start", {"first": 0})
    phone = screens.device()
    phone.add_init_script(WATCHED_SOCKETS)
    phone.goto("/")
    record = """async (seat) => {
        const { Recorder } = await import("/web/audio/recorder.js");
        window.recorder = new Recorder(seat);
        recorder.want(true);
    }"""
    phone.mouse.click(1, 1)
    phone.evaluate(record, {"code": lena.code, "token": lena.token, "view": lena.view()})

    def seconds():
        return len(party.worker.fed.get(channel(lena), b"")) / 2 / 16_000

    eventually(lambda: seconds() > 1)
    phone.evaluate("sockets[0].close()")
    eventually(lambda: seconds() > 3 and phone.evaluate("sockets.length") > 1)
    phone.evaluate("recorder.send(false)")
    eventually(lambda: phone.evaluate("sockets[sockets.length - 1].readyState") == 3)
    recorded = phone.evaluate(RECORDED_SECONDS)
    eventually(lambda: abs(seconds() - recorded) < 0.07)
    assert phone.evaluate("sentBytes") * 8 / recorded < 32_000
    assert phone.evaluate("recorded.settings.echoCancellation")
