"""What one room hears: the table's microphone, and the phones that send their own."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from games.game import Seat
from igroskaz.refusal import Refusal
from igroskaz.rooms.audio import voices
from igroskaz.rooms.audio.compressed import CompressedStream
from igroskaz.rooms.audio.echoes import Echoes
from igroskaz.rooms.lobby import recording
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from igroskaz.storage.voices import Voices
from voice.events import (
    Commanded,
    Heard,
    KnownVoices,
    Level,
    Microphone,
    MicrophoneState,
    Phrase,
    Preview,
    Recorded,
)
from voice.table import Table
from voice.worker.client import DeviceSource, FileSource, RemoteSource, Source, WorkerClient

logger = logging.getLogger(__name__)

HEARD_STATES = {"listening", "slow", "hurried"}
QUIET_SECONDS = 2.0  # A page that sends nothing for this long has stopped, or fallen asleep.
ANNOUNCEMENT_TAIL_SECONDS = 0.4  # For the echo, and for sound that is still on its way.


@dataclass
class Channel:
    """One source of sound, and what the speech worker was last told about it."""

    number: int  # The person whose microphone it is.
    name: str
    table: Table | None = None
    source: Source | None = None
    state: MicrophoneState = "off"
    sending: RemoteSource | None = None  # What a page offers right now.
    began: float = 0.0  # When it began to send, and when it last did, on the wall clock.
    fed: float = 0.0


class Hearing:
    def __init__(self, room: Room, worker: WorkerClient, audio: Path | None) -> None:
        self.room = room
        self.meters: set[Callable[[Level], None]] = set()
        self.streams: dict[int, CompressedStream] = {}  # The latest of each far player.
        self.admitted = False  # The machine has time for this room.
        self._worker, self._audio = worker, audio
        self._channels: dict[int, Channel] = {}  # By person.
        self._echoes = Echoes()
        self._voices = voices.RoomVoices()
        self._ignored_until = 0.0

    @property
    def wants_to_listen(self) -> bool:
        return any(self._wanted(number) for number in {TABLE, *self._channels})

    def is_sending(self, number: int, rate: int) -> bool:
        return self._channel(number).sending == RemoteSource(rate)

    def begin(self, number: int, rate: int) -> None:
        channel = self._channel(number)
        channel.sending = RemoteSource(rate)
        channel.began = channel.fed = time.monotonic()

    def feed(self, number: int, pcm: bytes) -> None:
        channel = self._channel(number)
        channel.fed = time.monotonic()
        if isinstance(channel.source, RemoteSource):
            self._worker.feed(channel.name, pcm)

    def end(self, number: int) -> None:
        self._channel(number).sending = None

    def fallen_quiet(self) -> list[int]:
        long_ago = time.monotonic() - QUIET_SECONDS
        return [n for n, c in self._channels.items() if c.sending and c.fed < long_ago]

    def match(self, phrase: str, text: str) -> None:
        self._describe(self._channel(TABLE))
        self._worker.match(self._channel(TABLE).name, phrase, text)

    def teach_voice(self, phrase: str, seat: Seat, spoke: bool) -> None:
        """Somebody says that a recent phrase was, or was not, this player's."""
        player = self.room.record.players[seat]
        if not player.bot:
            self._describe(self._channel(TABLE))
            self._worker.teach_voice(self._channel(TABLE).name, phrase, player.name, spoke=spoke)

    def announce(self, seconds: float) -> None:
        """The table screen speaks for at most this long, and is not to be heard."""
        self._ignored_until = time.monotonic() + seconds + ANNOUNCEMENT_TAIL_SECONDS
        for channel in self._channels.values():
            self._ignore_announcement(channel)

    def follow(self) -> None:
        """Bring the sources in step with the room's choice and its game, and tell the room."""
        room, live = self.room, self.room.live
        live.microphones_of = {}
        for number in {TABLE, *self._channels}:
            wanted = self._wanted(number)
            channel = self._switch(number, wanted if self.admitted else None)
            live.microphones_of[number] = "crowded" if wanted != channel.source else channel.state
        teller = self._teller()
        live.microphone = "phone" if teller else live.microphones_of[TABLE]
        if live.source == "none" and live.laptop_taken and not teller:
            live.microphone = "busy"
        with suppress(Refusal):
            room.set_hearing(live.ready and self._channel(teller or TABLE).state in HEARD_STATES)
        self._show_voices()
        room.show()

    def heard(self, number: int, event: Heard) -> None:
        room, channel = self.room, self._channel(number)
        if isinstance(event, Microphone):
            channel.state = event.state if channel.source else "off"
            self.follow()
            return
        if isinstance(event, Recorded):
            self._keep(event)
            return
        if number == TABLE and self._echoes.is_echo(event):
            room.live.preview = ""  # Its first words may have been shown.
            return
        if number != TABLE and number in self.streams:
            self._echoes.note(event)
        if number == TABLE or isinstance(event, Preview | Phrase):
            self._hear_voice(event)
        if isinstance(event, KnownVoices):
            return
        if isinstance(event, Level):
            for meter in tuple(self.meters if number == (self._teller() or TABLE) else ()):
                meter(event)
            if not event.speaking:
                return
        if number == TABLE and isinstance(event, Commanded) and self._a_phone_heard(event.at):
            return
        seat = room.record.seat(number)
        if number != TABLE and seat is None:
            return
        try:
            room.hear(event, seat)
        except Refusal as refusal:
            logger.warning(refusal.message("en"))
            room.notify("not_saved")
        if not isinstance(event, Level):  # A shout can move the floor with nothing being stored.
            self._tell_floor(channel)

    def close(self) -> None:
        for stream in self.streams.values():
            stream.finish()
        for channel in self._channels.values():
            if channel.table:
                self._worker.forget(channel.name)

    def _hear_voice(self, event: Heard) -> None:
        """Light the speaker's seal, and learn the voice of whoever reads their lobby line."""
        record, reader = self.room.record, None
        if isinstance(event, Preview | Phrase):
            reader = voices.reader_of(record, event.text)
        if isinstance(event, Phrase) and reader is not None:
            self.teach_voice(event.phrase, reader, spoke=True)
        self._voices.hear(record, event, reader)
        if self._show_voices():
            self.room.show()

    def _show_voices(self) -> bool:
        """Whether the view has changed."""
        live, before = self.room.live, self.room.live.voices
        is_listening = live.ready and live.microphone in {*HEARD_STATES, "phone"}
        live.voices = self._voices.view(self.room.record, is_listening=is_listening)
        return live.voices != before

    def _keep(self, sound: Recorded) -> None:
        """Store a phrase's sound for the book, if the phrase is in the tale."""
        room, record = self.room, self.room.record
        if not (record.plugin.tale_reader and recording.is_on(record)):
            return
        if key := record.plugin.tale_reader.key_of(room.chronicle.entries(), sound.phrase):
            try:
                Voices(room.log.path).keep(record.games_begun, key, sound.mp3)
            except OSError as error:
                logger.warning("A phrase's sound could not be saved: %s", error)
                room.notify("voice_not_saved")

    def _channel(self, number: int) -> Channel:
        if number not in self._channels:
            code = self.room.record.code
            self._channels[number] = Channel(
                number, code if number == TABLE else f"{code}/{number}"
            )
        return self._channels[number]

    def _teller(self) -> int | None:
        """The person who has the floor, if their own phone is sending."""
        sending = (n for n, channel in self._channels.items() if n != TABLE and channel.sending)
        return next((number for number in sending if self.room.has_the_floor(number)), None)

    def _wanted(self, number: int) -> Source | None:
        record, source = self.room.record, self.room.live.source
        if record.paused and not record.spoken_break:  # That one can also be ended aloud.
            return None
        if number != TABLE:
            return self._channel(number).sending if record.person(number) else None
        if source == "file" and self._audio:
            # A recording would be over before the players had sat down.
            return FileSource(self._audio) if record.phase == "playing" else None
        # Two microphones on one storyteller would write each phrase twice.
        if source == "none" or self._teller():
            return None
        if source == "browser":
            return self._channel(TABLE).sending
        return DeviceSource(None if source == "default" else source)

    def _switch(self, number: int, source: Source | None) -> Channel:
        channel = self._channel(number)
        if source or channel.table:
            self._describe(channel)
        if source != channel.source:
            channel.source, channel.state = source, "off"
            if source:
                self._worker.listen(channel.name, source)
                self._ignore_announcement(channel)
            else:
                self.room.live.preview = ""
                self._worker.stop_listening(channel.name)
        return channel

    def _describe(self, channel: Channel) -> None:
        table = self.room.table
        if table != channel.table:
            channel.table = table
            self._worker.set_table(channel.name, table)
        self._tell_floor(channel)

    def _ignore_announcement(self, channel: Channel) -> None:
        if channel.number not in self.streams:  # A far player's microphone is out of earshot.
            self._worker.ignore_sound(channel.name, self._ignored_until)

    def _tell_floor(self, channel: Channel) -> None:
        """On a phone, the voice to expect is always its owner's."""
        record, referee = self.room.record, self.room.referee
        seat = record.seat(channel.number)
        if channel.number == TABLE and referee:
            seat = referee.floor()
        player = None if seat is None else record.players[seat]
        floor = player.name if player and not player.played_by_bot else None
        prints = self._channel(TABLE).name if record.recognises_voices else None
        people = tuple(each.name for each in record.players if not (each.bot or each.left))
        self._worker.set_voices(channel.name, prints, people, floor)

    def _a_phone_heard(self, moment: float) -> bool:
        """If so, that phone reports the same command, and with its owner's seat."""
        return any(
            number != TABLE and channel.began <= moment <= channel.fed + 1
            for number, channel in self._channels.items()
        )
