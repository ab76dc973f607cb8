"""The machine's microphones, through sounddevice and PortAudio."""

import contextlib
import queue
import sys
import threading
from collections.abc import Generator, Iterator
from types import ModuleType

from models.whisper.transcript import SAMPLE_RATE, Samples
from voice.errors import SoundError
from voice.sound.convert import Converter

BLOCK_SECONDS = 0.04
STALLED_SECONDS = 2.0  # An unplugged device raises nothing: it only stops calling back.
MOST_CHANNELS = 8  # Sound servers offer dozens, all copies of the first two.

_lock = threading.RLock()  # PortAudio is not safe to call from two threads.
_open_streams: set[object] = set()


def microphones() -> list[str]:
    """The names of the devices that can record right now."""
    with _lock:
        return list(_inputs(_portaudio()))


def find_microphone(name: str) -> str:
    """The full name of the microphone that has this name, or this in its name."""
    return _find(name, microphones())


def check(name: str | None) -> None:
    """Raise `SoundError` unless this microphone can be opened. None is the default one."""
    with _stream(name, queue.SimpleQueue()):
        pass


def record(name: str | None) -> Generator[Samples, None, None]:
    """Blocks of mono sound at 16 kHz until the device fails. None is the default microphone."""
    blocks: queue.SimpleQueue[Samples] = queue.SimpleQueue()
    with _stream(name, blocks) as rate:
        convert = Converter(rate)
        while True:
            try:
                yield convert(blocks.get(timeout=STALLED_SECONDS))
            except queue.Empty:
                raise SoundError("unplugged", "the microphone has stopped sending sound") from None


@contextlib.contextmanager
def _stream(name: str | None, blocks: queue.SimpleQueue[Samples]) -> Iterator[float]:
    with _lock:
        sounddevice = _portaudio()
        device = _choose(sounddevice, name)
        refusal: Exception | None = None
        for rate, channels in _formats(sounddevice.query_devices(device)):
            stream = None
            try:
                stream = sounddevice.InputStream(
                    device=device,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=round(rate * BLOCK_SECONDS),
                    callback=lambda block, *_: blocks.put(block.copy()),
                )
                stream.start()
                break
            except sounddevice.PortAudioError as error:
                refusal = error
                if stream is not None:
                    stream.close()
        else:
            raise SoundError(
                "busy", f"cannot open the microphone; another program may hold it ({refusal})"
            )
        _open_streams.add(blocks)
    try:
        yield rate
    finally:
        with _lock:
            _open_streams.discard(blocks)
            if stream is not None:
                stream.close()


def _formats(device: dict[str, float]) -> list[tuple[float, int]]:
    """Rates and channel counts to try. Every device takes its own rate; many refuse 16 kHz."""
    offered = int(device["max_input_channels"])
    widest = offered if offered <= MOST_CHANNELS else 2
    rates = dict.fromkeys((device["default_samplerate"], 48_000, 44_100, SAMPLE_RATE))
    return [(rate, channels) for channels in dict.fromkeys((widest, 1)) for rate in rates]


def _choose(sounddevice: ModuleType, name: str | None) -> int:
    inputs = _inputs(sounddevice)
    if name is not None:
        return inputs[_find(name, list(inputs))]
    if not inputs:
        raise SoundError("not_found", "no microphone was found")
    try:
        return int(sounddevice.query_devices(kind="input")["index"])
    except (sounddevice.PortAudioError, ValueError):
        return next(iter(inputs.values()))


def _find(name: str, names: list[str]) -> str:
    wanted = name.strip().casefold()
    exact = [known for known in names if known.casefold() == wanted]
    if found := exact or [known for known in names if wanted and wanted in known.casefold()]:
        return found[0]
    choice = f"there are: {', '.join(names)}" if names else "none is plugged in"
    raise SoundError("not_found", f'no microphone is called "{name}"; {choice}')


def _inputs(sounddevice: ModuleType) -> dict[str, int]:
    # PortAudio lists the devices once, as it starts. Restarting it would end an open stream.
    if not _open_streams:
        with contextlib.suppress(sounddevice.PortAudioError):
            sounddevice._terminate()
        try:
            sounddevice._initialize()
        except sounddevice.PortAudioError:
            return {}
    inputs: dict[str, int] = {}
    for index, device in enumerate(sounddevice.query_devices()):
        if device["max_input_channels"] > 0:
            inputs.setdefault(device["name"], index)  # Windows lists each under several drivers.
    return inputs


def _portaudio() -> ModuleType:
    try:
        import sounddevice
    except OSError as error:
        cure = (
            "install it (on Debian and Ubuntu: sudo apt install libportaudio2)"
            if sys.platform == "linux"
            else "reinstall the sounddevice package"
        )
        raise SoundError("no_portaudio", f"a microphone needs PortAudio: {cure}") from error
    except Exception as error:  # Its own error class cannot be named when its import fails.
        raise SoundError("not_found", f"the sound system does not answer ({error})") from error
    module: ModuleType = sounddevice
    return module
