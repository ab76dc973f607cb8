import threading

from tests.sound import silence, wait_until
from tests.voice.streaming.scene import Scene
from voice.events import Level, Microphone
from voice.streaming.intake import Intake


def test_levels_do_not_wait_for_decoding_and_the_host_is_told_of_a_backlog():
    def sound(stop):
        yield Microphone("listening")
        yield silence(6)
        stop.wait()

    reports, arrived = [], threading.Event()
    intake = Intake(sound, reports.append, arrived)
    wait_until(lambda: sum(isinstance(report, Level) for report in reports) >= 60)
    for _ in range(2):
        list(intake.pass_to(Scene().listener))
    intake.stop()
    states = [report.state for report in reports if isinstance(report, Microphone)]
    assert states == ["listening", "slow", "listening"]
