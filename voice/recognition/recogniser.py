"""The interface of a recogniser: frames in, timed words out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

from voice.events import Reaction
from voice.reading import Reading
from voice.sound.frames import Frame
from voice.timed_words import Hypothesis, TimedWord


class CommandHints(Protocol):
    """What a recogniser may know of a table, to hear its commands better."""

    @property
    def lang(self) -> str: ...
    @property
    def prompt(self) -> str: ...
    @property
    def shouts(self) -> Sequence[str]: ...
    @property
    def read(self) -> Callable[[str], Reading]: ...
    @property
    def commands_like(self) -> Callable[[str], Mapping[str, float]]: ...
    @property
    def is_part_of_tale(self) -> Callable[[str, str], bool]: ...


class Recogniser(Protocol):
    """Turns one source's frames into words. An utterance lasts from a voiced frame to `finish`.

    While the caller holds a hypothesis that was yielded, it may `finalise` it and `commit` words.
    """

    hints: CommandHints
    previews: bool  # Whether `catch_up` gives words in mid-speech.

    @property
    def hypothesis(self) -> Hypothesis:
        """The latest words."""

    @property
    def silence(self) -> float:
        """Seconds since the utterance's last voiced frame; 0 if there is no utterance."""

    @property
    def is_up_to_date(self) -> bool:
        """Whether the hypothesis is final and covers all the speech so far."""

    def hear(self, frame: Frame) -> Iterator[Hypothesis]:
        """Take the next frame, and decode only if that cannot be put off."""

    def catch_up(self) -> Iterator[Hypothesis]:
        """No frame is waiting: decode the latest sound, if now is a good moment."""

    def finalise(self) -> None:
        """Replace a hypothesis that is not final with one that is."""

    def commit(self, count: int) -> None:
        """Remove the first words from the hypothesis. They will not change or come again."""

    def finish(self) -> Iterator[Hypothesis]:
        """End the utterance. Final hypotheses are yielded until all their words are committed."""

    def shouts(self) -> Iterator[TimedWord]:
        """The commands that were shouted over other words, each once. No hypothesis holds them."""

    def reactions(self) -> Iterator[Reaction]:
        """No frame is waiting: the clapping or laughter that is going on, if it is news."""
