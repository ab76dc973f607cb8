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
