"""Keeps a far player's words from being written twice.

Their voice reaches the room by its own stream. It also comes out of the host's loudspeakers,
through the players' call and a little later, and the table's microphone hears it there.
"""

from rapidfuzz.fuzz import partial_ratio

from voice.events import Commanded, Heard, Mention, Phrase, Preview
from voice.text.words import folded_words

LATE_SECONDS = 1.5  # A call's delay of up to a second, and the roughness of words' times.
LEAST_LIKENESS = 70  # Of 100. A loudspeaker is heard less clearly than the stream.
SHORTEST_SHARE = 0.6  # Of the table's phrase, that the far words must cover.
KEPT_PHRASES = 20


class Echoes:
    def __init__(self) -> None:
        self._far: dict[str, Preview | Phrase] = {}  # The latest text of each recent phrase.
        self._echoed: dict[str, bool] = {}  # The same for the table's phrases: whether it is one.

    def note(self, event: Heard) -> None:
        """Something was heard from a far player's own microphone."""
        if isinstance(event, Preview | Phrase):
            self._far[event.phrase] = event
            if len(self._far) > KEPT_PHRASES:
                del self._far[next(iter(self._far))]

    def is_echo(self, event: Heard) -> bool:
        """Whether what the table's microphone heard repeats a far player."""
        match event:
            case Preview() | Phrase():
                self._echoed[event.phrase] = self._repeats(event.text, event.start, event.end)
                if len(self._echoed) > KEPT_PHRASES:
                    del self._echoed[next(iter(self._echoed))]
                return self._echoed[event.phrase]
            case Mention():
                return self._repeats(event.match.words, event.at - LATE_SECONDS, event.at)
            case Commanded():
                return self._echoed.get(event.phrase, False)
        return False

    def _repeats(self, text: str, start: float, end: float) -> bool:
        meanwhile = (
            far.text
            for far in self._far.values()
            if far.start <= end and start <= far.end + LATE_SECONDS
        )
        heard, said = " ".join(folded_words(text)), " ".join(folded_words(" ".join(meanwhile)))
        is_covered = len(said) >= SHORTEST_SHARE * len(heard) > 0
        return is_covered and partial_ratio(heard, said) >= LEAST_LIKENESS
