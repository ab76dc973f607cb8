"""One thing that somebody said or typed, on the game's clock and with seats for names."""

from dataclasses import dataclass
from typing import cast

from games.game import Seat
from games.igroskaz.view import View
from igroskaz.plugin_api.referee import RefereeContext
from voice.events import Commanded, Mention, Phrase, Preview
from voice.text.words import folded_words


@dataclass(frozen=True)
class Speaker:
    """What is known of who spoke."""

    seat: Seat | None = None  # If that is sure.
    ruled_out: frozenset[Seat] = frozenset()
    # It is sure only by the teller's phone, which is open all the time and hears neighbours too.
    by_open_phone: bool = False


@dataclass(frozen=True)
class Utterance:
    id: str  # The listener's id of the phrase.
    text: str
    narration: str  # The text without its commands.
    start: float
    end: float
    speaker: Speaker = Speaker()
    doubtful: bool = False  # It may have been misheard.
    typed: bool = False

    @property
    def narration_comes_first(self) -> bool:
        told = folded_words(self.narration)[:3]
        return bool(told) and folded_words(self.text)[: len(told)] == told


def speaker_of(
    room: RefereeContext, event: Preview | Phrase | Mention | Commanded, phone: Seat | None
) -> Speaker:
    """Who spoke, by the voice and by the phone that heard it."""
    view = view_of(room, None)
    seat = room.seat_of(event.speaker)
    ruled_out = {s for s in view["order"] if room.is_bot(s) or room.name_of(s) in event.ruled_out}
    by_open_phone = False
    if phone is not None and phone not in ruled_out:
        if phone != view["speaker"]:
            seat = phone
            ruled_out |= set(view["order"])
        elif seat is None:
            seat, by_open_phone = phone, True
    people = [s for s in view["order"] if not room.is_bot(s)]
    # Among bots any voice is the one person's, and a short command is theirs whatever its print.
    if len(people) == 1 and (people[0] not in ruled_out or isinstance(event, Commanded)):
        seat, by_open_phone = people[0], False
    return Speaker(seat, frozenset(ruled_out - {seat}), by_open_phone)


def view_of(room: RefereeContext, seat: Seat | None) -> View:
    return cast(View, room.view(seat))
