from concurrent.futures import Future

from models.hub import ModelError
from models.whisper.transcript import Transcript
from voice.recognition.model_fallback import ModelFallback


class Machine:
    """The usual model takes `load` seconds for a decoding, and the lighter one a third of that."""

    def __init__(self):
        self.now, self.load, self.changes = 0.0, 0.2, []
        self.lighter = Future()
        self.fallback = ModelFallback(
            self.Model(self, 1), lambda: self.lighter, self.changed, lambda: self.now
        )

    class Model:
        def __init__(self, machine, share):
            self.machine, self.share = machine, share

        def transcribe(self, *_, **__):
            self.machine.now += self.machine.load * self.share
            return Transcript(())

    def changed(self, lighter):
        self.changes.append(lighter)

    def has_lighter(self):
        self.lighter.set_result(self.Model(self, 1 / 3))
        return self

    def works(self, seconds, *, load):
        self.load, until = load, self.now + seconds
        while self.now < until:
            self.fallback.transcribe(None, "en")
        return self


def test_a_machine_that_cannot_keep_up_changes_to_the_lighter_model_and_stays_there():
    assert Machine().has_lighter().works(3600, load=2.5).changes == [True]


def test_a_moment_of_load_changes_nothing():
    machine = Machine().has_lighter().works(30, load=0.2).works(12, load=3).works(30, load=0.2)
    assert machine.changes == []


def test_the_usual_model_comes_back_when_the_load_has_passed():
    machine = Machine().has_lighter().works(60, load=3).works(90, load=0.3)
    assert machine.changes == [True, False]


def test_hearing_goes_on_while_the_lighter_model_loads():
    machine = Machine().works(120, load=3)
    assert machine.changes == []
    assert machine.has_lighter().works(3, load=3).changes == [True]


def test_without_a_lighter_model_the_usual_one_carries_on(caplog):
    machine = Machine()
    machine.lighter.set_exception(ModelError("no connection"))
    assert machine.works(60, load=3).changes == []
    assert "no connection" in caplog.text
