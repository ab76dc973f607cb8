"""What the listener needs to know about a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from voice.reading import Match, Reading


@dataclass(frozen=True)
class Understanding:
    """How to make sense of the words at one table."""

    lang: str
    prompt: str  # Words for the decoder to expect.
    read: Callable[[str], Reading]
    read_final: Callable[[str], Reading]  # For a closed phrase: slower, and knows more wordings.
    match: Callable[[str], Sequence[Match]]
    commands_like: Callable[[str], Mapping[str, float]]  # Usual commands, and how alike they sound.
    is_part_of_tale: Callable[[str, str], bool]  # The second text, after the first.
    shouts: Sequence[str] = ()  # Commands that are listened for even under another voice.
