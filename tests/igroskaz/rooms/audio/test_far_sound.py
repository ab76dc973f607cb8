"""A far player's compressed microphone, and its echo from the host's loudspeakers."""

import io
import json

import av
import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed

from igroskaz.rooms.audio.echoes import Echoes
from tests.igroskaz.party import eventually
from voice.events import Commanded, Mention, Phrase, Preview
from voice.reading import Command, Match

SECONDS = 3
RECORDERS = {
    "webm": ("libopus", {"live": "1", "cluster_time_limit": "100"}),
    "mp4": ("aac", {"movflags": "empty_moov+default_base_moof", "frag_duration": "100000"}),
}


def recording(format, codec=None):
    """A tone, in the form that a browser's MediaRecorder gives."""
    usual, options = RECORDERS[format]
    tone = 0.3 * np.sin(np.arange(SECONDS * 48_000, dtype=np.float32) * 0.05)
    frame = av.AudioFrame.from_ndarray(tone[None], format="fltp", layout="mono")
    frame.sample_rate, frame.pts = 48_000, 0
    file = io.BytesIO()
    with av.open(file, "w", format="matroska" if codec else format, options=options) as container:
        stream = container.add_stream(codec or usual, 48_000, layout="mono")
        stream.bit_rate = 24_000
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def answer(socket):
    return json.loads(socket.recv(20))


def seconds_fed(party):
    return sum(map(len, party.worker.fed.values())) / 2 / 16_000


@pytest.mark.parametrize("format", RECORDERS)
def test_a_stream_is_heard_as_it_comes_and_goes_on_whole_after_a_dropped_socket(party, format):
    _, petya, _ = party.game("Petya", "Lena")
    sound = recording(format)
    half = len(sound) // 2
    with petya.socket("sound", format=format, stream="a") as old:
        assert answer(old) == {"received": 0}
        old.send(sound[:half])
        assert answer(old) == {"received": half}
        eventually(lambda: seconds_fed(party) > 1)
        with petya.socket("sound", format=format, stream="a") as new:
            assert answer(new) == {"received": half}
            old.send(sound[half:])  # It was stuck on the way, and comes after all.
            with pytest.raises(ConnectionClosed):
                old.recv(20)
            new.send(sound[half:])
            new.send("end")
            assert [answer(new), answer(new)][1] == {"received": len(sound), "over": True}
    eventually(lambda: seconds_fed(party) > SECONDS - 0.05 and not party.worker.sources)
    assert seconds_fed(party) < SECONDS + 0.05


def test_a_codec_that_no_browser_sends_is_refused_and_never_decoded(party):
    _, petya, _ = party.game("Petya", "Lena")
    with petya.socket("sound", format="webm", stream="a") as socket:
        socket.send(recording("webm", codec="flac")[:8000])
        with pytest.raises(ConnectionClosed) as closed:
            eventually(lambda: socket.send(b"\0") or not socket.recv(20))
    assert (closed.value.rcvd.reason, party.worker.fed) == ("not_sound", {})


def phrase(name, text, start, end):
    return Phrase(name, text, start, end, text)


def test_far_words_from_the_loudspeakers_are_an_echo_and_the_tables_own_are_not():
    echoes = Echoes()
    echoes.note(Preview("far", "Bravo! What a wicked old dragon", 10, 12))
    assert echoes.is_echo(Mention("a", Match("Monster", "dragon", 0.9), 13))
    assert echoes.is_echo(phrase("a", "Bravo, what a wicked gold dragon.", 11, 13))
    assert echoes.is_echo(Commanded("a", Command("applaud"), 13))
    assert not echoes.is_echo(phrase("b", "The knight rode on through the night.", 11, 13))
    assert not echoes.is_echo(Commanded("b", Command("pass"), 13))
    assert not echoes.is_echo(phrase("c", "What a wicked old dragon!", 15, 17))
