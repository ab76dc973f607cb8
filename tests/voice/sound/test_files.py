import av
import numpy as np
import pytest

from tests import needs
from tests.sound import read, write_wav
from voice.errors import SoundError
from voice.sound import files

HERTZ = 440


def tone(rate, seconds=3):
    return (0.4 * np.sin(2 * np.pi * HERTZ * np.arange(rate * seconds) / rate)).astype(np.float32)


def encode(path, codec, rate):
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(tone(rate)[None], format="flt", layout="mono")
        frame.sample_rate = rate
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def assert_is_the_tone(samples):
    assert len(samples) == pytest.approx(3 * 16_000, rel=0.04)
    assert np.abs(np.fft.rfft(samples[16_000:32_000])).argmax() == HERTZ
    assert 0.09 < samples.std() < 0.3


@pytest.mark.parametrize(
    ("name", "codec", "rate"),
    [
        ("a.wav", "pcm_u8", 8_000),
        ("a.wav", "pcm_s24le", 96_000),
        ("a.wav", "pcm_f64le", 22_050),
        ("a.wav", "pcm_mulaw", 8_000),
        ("моя сказка.flac", "flac", 44_100),
        ("a.mp3", "libmp3lame", 44_100),
        ("a.m4a", "aac", 48_000),
        ("a.ogg", "libopus", 48_000),
        ("a.webm", "libopus", 48_000),
    ],
)
def test_what_people_record_is_read(tmp_path, name, codec, rate):
    assert_is_the_tone(read(encode(tmp_path / name, codec, rate)))


def test_a_wrong_extension_does_not_matter(tmp_path):
    assert_is_the_tone(
        read(encode(tmp_path / "a.ogg", "libopus", 48_000).rename(tmp_path / "a.wav"))
    )


@pytest.mark.parametrize("gains", [(0, 1), (1, -1), (0, 0, 0, 0, 0, 0, 0, 1), (0, 0, 1)])
def test_a_voice_is_heard_however_the_channels_are_wired(tmp_path, gains):
    channels = tone(48_000)[:, None] * np.array(gains)
    assert_is_the_tone(read(write_wav(tmp_path / "a.wav", channels, 48_000)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "folder"),
        (lambda path: path.touch(), "empty"),
        (lambda path: write_wav(path, np.zeros(0)), "empty"),
        (lambda path: path.write_bytes(b"Once upon a time. " * 99), "not an audio file"),
    ],
)
def test_a_file_that_cannot_be_heard_is_refused_with_its_name_and_the_cause(tmp_path, make, cause):
    make(tmp_path / "tale.wav")
    with pytest.raises(SoundError, match=rf"tale\.wav.*{cause}"):
        files.check(tmp_path / "tale.wav")


@pytest.mark.parametrize(("name", "codec"), [("a.wav", "pcm_s16le"), ("a.flac", "flac")])
def test_a_cut_off_file_gives_what_it_has_and_then_says_so(tmp_path, name, codec):
    path = encode(tmp_path / name, codec, 16_000)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    blocks = []
    with pytest.raises(SoundError, match="cut off after"):
        blocks.extend(files.read(path))
    assert sum(map(len, blocks)) > 16_000


FORMATS = [
    ("a.wav", "pcm_s16le"),
    ("a.flac", "flac"),
    ("a.mp3", "libmp3lame"),
    ("a.m4a", "aac"),
    ("a.ogg", "libopus"),
    ("a.webm", "libopus"),
]


@pytest.mark.parametrize(("name", "codec"), FORMATS)
def test_files_that_were_joined_are_all_heard(tmp_path, name, codec):
    path = tmp_path / name
    path.write_bytes(b"".join([encode(path, codec, 48_000).read_bytes() for _ in range(3)]))
    samples = read(path)
    assert len(samples) == pytest.approx(9 * 16_000, rel=0.02)
    assert_is_the_tone(samples[-3 * 16_000 :])


def with_a_bad_sector(path):
    data = path.read_bytes()
    middle = len(data) // 2
    path.write_bytes(data[:middle] + bytes(512) + data[middle + 512 :])
    return path


@pytest.mark.parametrize(("name", "codec"), [("a.mp3", "libmp3lame"), ("a.m4a", "aac")])
def test_a_damaged_spot_is_skipped_and_told_of_once_at_the_end(tmp_path, name, codec):
    blocks = []
    with pytest.raises(SoundError, match=r"damaged at 1\.\d s; the rest") as raised:
        blocks.extend(files.read(with_a_bad_sector(encode(tmp_path / name, codec, 48_000))))
    assert raised.value.code == "damaged"
    assert sum(map(len, blocks)) == pytest.approx(3 * 16_000, rel=0.04)


def test_damage_after_which_nothing_can_be_read_is_never_passed_over(tmp_path):
    with pytest.raises(SoundError, match="cut off after"):
        read(with_a_bad_sector(encode(tmp_path / "a.webm", "libopus", 48_000)))


def test_the_pause_frames_of_a_phone_memo_are_silence(tmp_path):
    speech, comfort_noise, no_data = b"\x3c" + bytes(range(31)), b"\x44" + bytes(5), b"\x7c"
    path = tmp_path / "memo.amr"
    path.write_bytes(b"#!AMR\n" + (speech * 25 + comfort_noise + no_data * 24) * 2)
    assert len(read(path)) == pytest.approx(2 * 16_000, rel=0.01)


def test_a_real_phone_memo_is_read_to_its_end():
    assert len(read(needs.shared("files/call.amr"))) > 3.5 * 16_000
