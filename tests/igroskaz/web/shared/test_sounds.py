"""The game's sounds: what the listener makes of them, and when they are played."""

import json

import numpy as np
import soxr
from playwright.sync_api import expect

from models.whisper.transcript import SAMPLE_RATE
from tests.igroskaz.party import eventually
from voice.sound.frames import Framer

SPEAKER_RATE = 48_000
ROOM_NOISE = 0.002
RENDER = """async (rate) => {
  const { SOUNDS, synthesise } = await import("/web/sounds/synth.js");
  const rendered = {};
  for (const name in SOUNDS) {
    const context = new OfflineAudioContext(1, rate * 1.2, rate);
    synthesise(context, name, 0);
    rendered[name] = JSON.stringify([...(await context.startRendering()).getChannelData(0)]);
  }
  return rendered;
}"""
COUNT_STRIKES = """
  window.strikes = 0;
  const { connect } = GainNode.prototype;
  GainNode.prototype.connect = function (to) { strikes += 1; return connect.call(this, to); };
"""


def test_every_sound_is_short_and_soft_and_is_never_taken_for_a_voice(screens):
    page = screens.device()
    page.goto("/")
    rendered = page.evaluate(RENDER, SPEAKER_RATE)
    assert len(rendered) >= 7
    taken_for_a_voice = []
    for name, numbers in rendered.items():
        sound = np.array(json.loads(numbers), dtype=np.float32)
        peak = np.abs(sound).max()
        assert 0.03 < peak < 0.3, name
        assert not sound[round(1.05 * SPEAKER_RATE) :].any(), name
        heard = soxr.resample(sound, SPEAKER_RATE, SAMPLE_RATE)
        for gain in (0.2, 1, 0.9 / peak):  # From across the room to beside the loudspeaker.
            twice = np.concatenate([np.zeros(SAMPLE_RATE // 2), heard, heard]) * gain
            room = twice + np.random.default_rng(0).normal(0, ROOM_NOISE, len(twice))
            frames = Framer()(room.astype(np.float32), end=0)
            if any(frame.voiced for frame in frames):
                taken_for_a_voice.append((name, gain, max(frame.voice for frame in frames)))
    assert taken_for_a_voice == []


def test_the_table_sounds_until_it_is_muted_and_a_phone_only_when_asked(screens, party):
    room, petya, lena, _ = party.game("Petya", "Lena", "Ivan")
    table, phone = screens.table(room), screens.phone(lena)
    for page in (table, phone):
        page.evaluate(COUNT_STRIKES + "null")
        page.locator(".stage h2").click()

    def lay(count):
        petya.do("lay")
        for page in (table, phone):
            expect(page.locator("[data-announced] p", has_text="Petya lays")).to_have_count(count)

    def strikes(page):
        return page.evaluate("strikes")

    table.wait_for_timeout(500)  # The sound card wakes.
    lay(1)
    assert strikes(table) > 0
    assert strikes(phone) == 0

    table.get_by_role("button", name="Mute the sounds").click()
    before = strikes(table)
    lay(2)
    assert strikes(table) == before
    table.reload()
    expect(table.get_by_role("button", name="Turn the sounds on")).to_be_visible()

    phone.locator('[data-open="menu"]').click()
    expect(phone.locator("dialog")).to_contain_text("would tell the table")
    phone.locator('select[name="sounds"]').select_option("true")
    eventually(lambda: strikes(phone) > 0)
