"""Decides where a phrase ends among the words heard so far."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

from models.whisper.transcript import Word
from voice.events import Reading
from voice.recognition.guards import ends_sentence
from voice.text.sentences import split_sentences

Read: TypeAlias = Callable[[str], Reading]

LONGEST_SECONDS = 18  # Talk with no full stop is cut anyway, so that phrases keep coming.
NARRATION_WORDS = 3  # After this many, the command before them has all its arguments.


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words).lstrip("-–— ")


def first_phrase(words: Sequence[Word], read: Read) -> int:
    """How many of the words belong to the first phrase: all, unless another has begun."""
    if not words:
        return 0
    sentences = split_sentences(" ".join(word.text for word in words))
    ends = list(accumulate(len(sentence.split()) for sentence in sentences))
    for end, following in pairwise(ends):
        # "Applause for Lena. Two." is one command, however Whisper punctuates it.
        if not _is_one_command(words[:end], words[end:following], read):
            return _opening_command(words[:end], read) or end
    return _opening_command(words, read) or len(words)


def forced_end(words: Sequence[Word]) -> int:
    """Where to end a phrase that has run on for too long; 0 if it has not."""
    if len(words) < 3 * NARRATION_WORDS or words[-1].end - words[0].start < LONGEST_SECONDS:
        return 0
    return max(
        range(len(words) // 3, len(words) - NARRATION_WORDS),
        key=lambda at: (words[at - 1].text.endswith(","), words[at].start - words[at - 1].end),
    )


def sounds_finished(words: Sequence[Word]) -> bool:
    """Whether the words end as a sentence does, and do not trail off."""
    return ends_sentence(words[-1]) and not words[-1].text.endswith("..")


def _is_one_command(first: Sequence[Word], second: Sequence[Word], read: Read) -> bool:
    whole = read(text_of([*first, *second]))
    if not whole.commands or whole.narration:
        return False
    return whole.commands != read(text_of(first)).commands + read(text_of(second)).commands


def _opening_command(words: Sequence[Word], read: Read) -> int:
    """The length of a command that runs on into narration, and must not wait for its end."""
    whole = read(text_of(words))
    length = len(words) - len(whole.narration.split())
    if not whole.commands or not 0 < length <= len(words) - NARRATION_WORDS:
        return 0
    return length if read(text_of(words[:length])) == Reading(whole.commands, "") else 0
