"""Passes what was heard to the referee, and to the caption on the screens."""

from games.game import Seat
from igroskaz.rooms.lobby import hosting
from igroskaz.rooms.state import RoomState
from voice.events import Commanded, Heard, Phrase, Preview


def hear(room: RoomState, event: Heard, speaker: Seat | None) -> None:
    """`speaker` is the seat whose own phone heard it, or None for the table's microphone."""
    if room.record.spoken_break:
        if isinstance(event, Commanded) and event.command.command == "resume":
            with room.event() as transaction:
                hosting.resume(transaction, {})
        return
    if _is_private(room, event, speaker):
        room.live.preview = ""
        room.show()
        return
    in_the_open = speaker is None or room.has_the_floor(room.record.players[speaker].number)
    if isinstance(event, Phrase) or (
        isinstance(event, Preview) and in_the_open and not _is_aside(room, event)
    ):
        # A finished phrase goes into the tale. In the lobby it stays, for the sound check.
        stays = isinstance(event, Preview) or room.record.play is None
        room.live.preview = event.text if stays else ""
    if referee := room.referee:
        with room.event():
            referee.hear(event, speaker)
    room.show()


def _is_aside(room: RoomState, preview: Preview) -> bool:
    """Whether the voice is known not to be that of the player who has the floor."""
    floor = room.referee.floor() if room.referee else None
    return floor is not None and room.record.players[floor].name in preview.ruled_out


def _is_private(room: RoomState, event: Heard, speaker: Seat | None) -> bool:
    """Whether it may be a player reading out their printed cards."""
    if room.record.play is None or not room.record.on_paper:
        return False
    with room.event():
        # During a break there is no referee to tell a late dictation from the tale.
        return room.referee is None or room.referee.take_private(event, speaker)
