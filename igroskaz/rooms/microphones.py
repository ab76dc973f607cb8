"""Which room hears which source of sound, and where each heard event goes."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from voice.ears import DeviceSource, Ears, FileSource, RemoteSource
from voice.events import Heard, Level, Microphone, Table

logger = logging.getLogger(__name__)

HEARD_STATES = {"listening", "slow"}
NOT_THE_LAPTOPS = {"none", "browser"}


@dataclass
class Line:
    """A room's channel to the speech worker."""

    room: Room
    table: Table | None = None  # As the worker last heard of it.
    source: DeviceSource | FileSource | RemoteSource | None = None  # What is open now.
    remote: RemoteSource | None = None  # The table page's microphone, while its socket is open.
    meters: set[Callable[[Level], None]] = field(default_factory=set)


class Microphones:
    def __init__(self, ears: Ears, default: str = "none", audio: Path | None = None) -> None:
        self.ears = ears
        self.devices: tuple[str, ...] = ()
        self._default = "file" if audio else default
        self._audio = audio
        self._lines: dict[str, Line] = {}

    def line(self, room: Room) -> Line:
        code = room.record.code
        if code not in self._lines:
            self._lines[code] = Line(room)
        return self._lines[code]

    def offer(self, room: Room) -> None:
        """Give a room the laptop's microphone, unless a game in another room is using it."""
        live, holder = room.live, self._holder()
        if self._default == "none" or live.source != "none" or live.declined:
            return
        if holder and holder.record.phase == "playing" and holder.live.online[TABLE]:
            live.microphone = "busy"
        else:
            self.choose(room, self._default)

    def choose(self, room: Room, source: str) -> None:
        known = {*NOT_THE_LAPTOPS, "default", self._default, *self.devices}
        if source not in known:
            raise malformed("unknown_microphone", name=source)
        holder = self._holder()
        if source not in NOT_THE_LAPTOPS and holder and holder is not room:
            holder.live.source = "none"
            self.follow(holder)
        room.live.source, room.live.declined = source, source == "none"
        self.follow(room)

    def connect(self, room: Room, remote: RemoteSource) -> None:
        """The table page began to send its own microphone."""
        self.line(room).remote = remote
        self.choose(room, "browser")

    def feed(self, room: Room, remote: RemoteSource, pcm: bytes) -> None:
        if self.line(room).source is remote:
            self.ears.feed(room.record.code, pcm)

    def disconnect(self, room: Room, remote: RemoteSource) -> None:
        line = self._lines.get(room.record.code)
        if line and line.remote is remote:
            line.remote = None
            self.follow(room)

    def match(self, room: Room, phrase: str, text: str) -> None:
        self._describe(self.line(room))
        self.ears.match(room.record.code, phrase, text)

    def follow(self, room: Room) -> None:
        """Bring a room's source of sound in step with its choice and its game."""
        line, live, code = self.line(room), room.live, room.record.code
        live.ready, live.problem = self.ears.ready, self.ears.problem
        live.microphones = self.devices
        wanted = self._wanted(line)
        if wanted:
            self._describe(line)
        if wanted != line.source:
            live.microphone, live.preview = "off", ""
            if wanted:
                self.ears.listen(code, wanted)
            else:
                self.ears.hush(code)
        line.source = wanted
        with suppress(Refusal):
            room.set_hearing(live.ready and live.microphone in HEARD_STATES)
        room.show()

    def forget(self, room: Room) -> None:
        line = self._lines.pop(room.record.code, None)
        if line and line.table:
            self.ears.forget(room.record.code)

    def heard(self, channel: str, event: Heard) -> None:
        line = self._lines.get(channel)
        if line is None:
            return
        room = line.room
        if isinstance(event, Microphone):
            room.live.microphone = event.state if line.source else "off"
            self.follow(room)
            return
        if isinstance(event, Level):
            for meter in tuple(line.meters):
                meter(event)
            if not event.speaking:
                return
        try:
            room.hear(event)
        except Refusal as refusal:
            logger.warning(refusal.message("en"))
            room.notify("not_saved")

    def _wanted(self, line: Line) -> DeviceSource | FileSource | RemoteSource | None:
        record, source = line.room.record, line.room.live.source
        if source == "none" or record.paused:
            return None
        if source == "browser":
            return line.remote
        if source == "file" and self._audio:
            # A recording would be over before the players had sat down.
            return FileSource(self._audio) if record.phase == "playing" else None
        return DeviceSource(None if source == "default" else source)

    def _describe(self, line: Line) -> None:
        table = line.room.table
        if table != line.table:
            line.table = table
            self.ears.set_table(line.room.record.code, table)

    def _holder(self) -> Room | None:
        rooms = (line.room for line in self._lines.values())
        return next((room for room in rooms if room.live.source not in NOT_THE_LAPTOPS), None)
