"""Shares the laptop's one microphone, and the speech worker's time, among the rooms."""

from pathlib import Path

from igroskaz import limits
from igroskaz.refusal import malformed
from igroskaz.rooms.audio.hearing import Hearing
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from voice.events import Heard
from voice.worker.client import WorkerClient

NON_DEVICE_SOURCES = {"none", "browser"}


class Microphones:
    def __init__(
        self, worker: WorkerClient, default: str = "none", audio: Path | None = None
    ) -> None:
        self.worker = worker
        self.devices: tuple[str, ...] = ()
        self._default = "file" if audio else default
        self._audio = audio
        self._hearings: dict[str, Hearing] = {}
        self._asking: list[Hearing] = []  # Rooms with sound to hear, in the order that they came.

    def of(self, room: Room) -> Hearing:
        code = room.record.code
        if code not in self._hearings:
            self._hearings[code] = Hearing(room, self.worker, self._audio)
        return self._hearings[code]

    def offer(self, room: Room) -> None:
        """Give a room the laptop's microphone, unless a game in another room is using it."""
        live, holder = room.live, self._holder()
        if self._default == "none" or live.source != "none" or live.declined:
            return
        if holder and holder.record.phase == "playing" and holder.live.online[TABLE]:
            live.laptop_taken = True
            self.follow(room)
        else:
            self.choose(room, self._default)

    def choose(self, room: Room, source: str) -> None:
        if source not in {*NON_DEVICE_SOURCES, "default", self._default, *self.devices}:
            raise malformed("unknown_microphone", name=source)
        holder = self._holder()
        if source not in NON_DEVICE_SOURCES and holder and holder is not room:
            holder.live.source, holder.live.laptop_taken = "none", True
            self.follow(holder)
        live = room.live
        live.source, live.declined, live.laptop_taken = source, source == "none", False
        self.follow(room)

    def feed(self, room: Room, number: int, rate: int, pcm: bytes) -> None:
        """Sound from a page: the table's own microphone, or a player's phone."""
        hearing = self.of(room)
        if not hearing.is_sending(number, rate):
            hearing.begin(number, rate)
            if number == TABLE:
                self.choose(room, "browser")
            else:
                self.follow(room)
        hearing.feed(number, pcm)

    def end(self, room: Room, number: int) -> None:
        if not room.live.closed:
            self.of(room).end(number)
            self.follow(room)

    def end_the_quiet(self) -> None:
        for hearing in list(self._hearings.values()):
            for number in hearing.fallen_quiet():
                self.end(hearing.room, number)

    def follow(self, room: Room) -> None:
        """Bring a room's sources up to date after a change in the room or in the worker."""
        hearing, live = self.of(room), room.live
        live.ready, live.problem, live.microphones = (
            self.worker.ready,
            self.worker.problem,
            self.devices,
        )
        self._queue(hearing, asking=hearing.wants_to_listen)
        hearing.follow()

    def forget(self, room: Room) -> None:
        if hearing := self._hearings.pop(room.record.code, None):
            hearing.close()
            self._queue(hearing, asking=False)

    def heard(self, channel: str, event: Heard) -> None:
        code, _, number = channel.partition("/")
        if hearing := self._hearings.get(code):
            hearing.heard(int(number or TABLE), event)

    def _queue(self, hearing: Hearing, *, asking: bool) -> None:
        """Admit the first `ROOMS_HEARD` rooms, games before lobbies. The others wait."""
        if asking and hearing not in self._asking:
            self._asking.append(hearing)
        elif not asking and hearing in self._asking:
            self._asking.remove(hearing)
            hearing.admitted = False
        self._asking.sort(key=lambda waiting: waiting.room.record.phase != "playing")
        for place, waiting in enumerate(tuple(self._asking)):
            if waiting.admitted != (place < limits.ROOMS_HEARD):
                waiting.admitted = not waiting.admitted
                if waiting is not hearing:
                    waiting.follow()

    def _holder(self) -> Room | None:
        rooms = (hearing.room for hearing in self._hearings.values())
        return next((room for room in rooms if room.live.source not in NON_DEVICE_SOURCES), None)
