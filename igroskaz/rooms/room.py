"""An open room as the server, the bots and the microphones use it."""

from concurrent.futures import Executor

from games.game import Json, Seat
from igroskaz.plugin_api.referee import Referee
from igroskaz.rooms import tokens
from igroskaz.rooms.inputs import speech, taps
from igroskaz.rooms.lobby import seating
from igroskaz.rooms.referee_context import RoomContext
from igroskaz.rooms.saves.saver import Saver
from igroskaz.rooms.state import RoomState
from igroskaz.rooms.views import family_filter, whole
from voice.events import Heard


class Room(RoomState):
    _saver: Saver | None = None

    def save_in(self, threads: Executor) -> None:
        """From now on an event does not wait for the disk. Whoever shows it awaits `saved`."""
        self._saver = Saver(self.log, threads, self._after_write)

    async def saved(self) -> None:
        """Wait until every event so far is on the disk. Raises Refusal if they were undone."""
        if self._saver:
            await self._saver.saved()

    async def close(self) -> None:
        if self._saver:
            await self._saver.stop()

    def view(self, number: int, *, public: bool = False) -> Json:
        view = (whole.public_view if public else whole.view)(self, number)
        return family_filter.masked(view) if self.record.family_filter else view

    def join(self, name: str, address: str = "", invitation: str = "", **wishes: bool) -> str:
        """Let someone in, and give them their token."""
        origin = tokens.origin(self.record, address)
        invited = tokens.same_secret(invitation, self.record.invitation or "")
        with self.event() as transaction:
            person = seating.join(transaction, name, origin=origin, invited=invited, **wishes)
        return tokens.token(self.record, person.number)

    def post(self, number: int, posted: Json) -> None:
        taps.post(self, number, posted)

    def hear(self, event: Heard, speaker: Seat | None = None) -> None:
        speech.hear(self, event, speaker)

    def _new_referee(self) -> Referee:
        return self.record.plugin.referee(RoomContext(self))
