"""What a room shows of its players' voices, and the lobby's lines by which it first learns them.

Each player is offered a different line. So whoever reads one out is known by its words, and nobody
has to press anything.
"""

import time
from collections.abc import Sequence

from rapidfuzz.fuzz import partial_ratio

from games.game import Json, Seat
from igroskaz.rooms.record import Record
from igroskaz.words import words
from voice.events import Heard, KnownVoices, Level, Phrase, Preview
from voice.text.words import folded_words

LEAST_WORDS = 4  # A shorter scrap could come from anywhere.
LEAST_LIKENESS = 75  # Of 100, between what was heard and a part of the line.
LEAST_LEAD = 10  # Over the next likeliest line.
LONGEST_SHARE = 1.5  # A phrase this much longer than the line holds other talk as well.
LIT_SECONDS = 1.5  # A seal stays lit this long after its player's last words.


class RoomVoices:
    """It holds names only. The voice prints never leave the speech worker."""

    def __init__(self) -> None:
        self._known: frozenset[str] = frozenset()
        self._speaking: str | None = None
        self._lit_until = 0.0

    def hear(self, record: Record, event: Heard, reader: Seat | None) -> None:
        """`reader` is the seat whose lobby line these words are, if any."""
        if isinstance(event, KnownVoices):
            self._known = event.names
        elif isinstance(event, Preview | Phrase) and event.text:
            if name := event.speaker if reader is None else record.players[reader].name:
                self._speaking, self._lit_until = name, time.monotonic() + LIT_SECONDS
        elif isinstance(event, Level) and time.monotonic() > self._lit_until:
            self._speaking = None

    def view(self, record: Record, *, is_listening: bool) -> Json:
        seats = {player.name: seat for seat, player in enumerate(record.players) if not player.left}
        is_on = record.recognises_voices
        return {
            "on": is_on,
            "known": [seat for name, seat in seats.items() if is_on and name in self._known],
            "speaking": seats.get(self._speaking or "") if is_on and is_listening else None,
            "lines": [
                {"seat": seat, "text": line}
                for seat, line in (lines(record).items() if is_listening else ())
            ],
        }


def lines(record: Record) -> dict[Seat, str]:
    """The line of each person in the lobby. It stays theirs when others join or change places."""
    if record.phase != "lobby" or not record.recognises_voices:
        return {}
    texts: Sequence[str] = words(record.lang)["voices"]["lines"]
    people = sorted((p.number, seat) for seat, p in enumerate(record.players) if not p.bot)
    first = sum(record.code.encode())  # Another room gets them in another order.
    taken: dict[int, Seat] = {}
    for number, seat in people[: len(texts)]:
        places = ((first + number + step) % len(texts) for step in range(len(texts)))
        taken[next(place for place in places if place not in taken)] = seat
    return {seat: texts[place] for place, seat in taken.items()}


def reader_of(record: Record, text: str) -> Seat | None:
    """The seat whose line this is, or is a part of."""
    if not (offered := lines(record)) or len(said := folded_words(text)) < LEAST_WORDS:
        return None
    heard = " ".join(said)
    scores = []
    for seat, line in offered.items():
        wanted = " ".join(folded_words(line))
        if len(heard) <= LONGEST_SHARE * len(wanted):
            scores.append((partial_ratio(heard, wanted), seat))
    (best, reader), (second, _), *_ = [*sorted(scores, reverse=True), (0.0, 0), (0.0, 0)]
    return reader if best >= max(LEAST_LIKENESS, second + LEAST_LEAD) else None
