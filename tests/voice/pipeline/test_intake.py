import threading

from tests.sound import silence, spoken, wait_until
from tests.voice.pipeline.scene import Scene
from voice.events import Level, Microphone
from voice.pipeline.intake import Intake


def test_levels_do_not_wait_for_decoding_and_the_host_is_told_of_a_backlog():
    def sound(stop):
        yield Microphone("listening")
        yield silence(6)
        taken.set()
        stop.wait()

    reports, taken = [], threading.Event()
    intake = Intake(sound, reports.append, threading.Event())
    wait_until(taken.is_set)
    assert sum(isinstance(report, Level) for report in reports) >= 30
    for _ in range(2):
        list(intake.pass_to(Scene().listener))
    intake.stop()
    states = [report.state for report in reports if isinstance(report, Microphone)]
    assert states == ["listening", "slow", "listening"]


def test_long_silence_wakes_nobody_and_the_next_voice_does():
    def sound(stop):
        yield silence(4)
        arrived.clear()
        reports.clear()
        yield silence(5)
        seen.append((arrived.is_set(), len(reports)))
        yield spoken("en", "Once upon a time.")
        seen.append((arrived.is_set(), any(report.speaking for report in reports)))

    reports, seen, arrived = [], [], threading.Event()
    Intake(sound, reports.append, arrived)
    wait_until(lambda: len(seen) == 2)
    (woken, levels), spoken_to = seen
    assert not woken and 1 <= levels <= 6
    assert spoken_to == (True, True)
