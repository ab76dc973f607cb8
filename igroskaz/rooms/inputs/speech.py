"""Passes what was heard to the referee, and to the caption on the screens."""

from games.game import Seat
from igroskaz.rooms.state import RoomState
from voice.events import Heard, Phrase, Preview


def hear(room: RoomState, event: Heard, speaker: Seat | None) -> None:
    """`speaker` is the seat whose own phone heard it, or None for the table's microphone."""
    if _is_private(room, event, speaker):
        room.live.preview = ""
        room.show()
        return
    in_the_open = speaker is None or room.has_the_floor(room.record.players[speaker].number)
    if isinstance(event, Phrase) or (isinstance(event, Preview) and in_the_open):
        # A finished phrase goes into the tale. In the lobby it stays, for the sound check.
        stays = isinstance(event, Preview) or room.record.play is None
        room.live.preview = event.text if stays else ""
    if referee := room.referee:
        with room.event():
            referee.hear(event, speaker)
    room.show()


def _is_private(room: RoomState, event: Heard, speaker: Seat | None) -> bool:
    """Whether it may be a player reading out their printed cards."""
    if room.record.play is None or not room.record.on_paper:
        return False
    with room.event():
        # During a break there is no referee to tell a late dictation from the tale.
        return room.referee is None or room.referee.take_private(event, speaker)
