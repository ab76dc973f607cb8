"""Decides where a phrase ends among the words heard so far."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

from voice.reading import Reading
from voice.text.sentences import split_sentences
from voice.timed_words import (
    BREATH_SECONDS,
    COMMAND_PAUSE_SECONDS,
    Hypothesis,
    TimedWord,
    sounds_finished,
    text_of,
)

Read: TypeAlias = Callable[[str], Reading]

LONGEST_SECONDS = 18  # Talk with no full stop is cut anyway, so that phrases keep coming.
NARRATION_WORDS = 3  # After this many, the command before them has all its arguments.
SETTLING_WORDS = 4  # A full stop is believed once this many words follow it.
COMMAND_SETTLING_WORDS = 2  # A command cannot wait so long.
CHANGE_SETTLING_WORDS = 2  # The same for a change of speaker.
REMARK_PAUSE_SECONDS = 1.45  # A few words that end like a sentence are an answer or a title.
# A transcript has a full stop wherever its sound ends. After a shorter pause than this, only the
# next words can tell a hesitation from the end of a sentence.
CLEAR_PAUSE_SECONDS = 1.9


def is_over(heard: Hypothesis, silence: float, read: Read) -> bool:
    """Whether a silence of this many seconds ends the utterance."""
    if silence < COMMAND_PAUSE_SECONDS:
        return False
    if not heard.words or silence >= CLEAR_PAUSE_SECONDS or read(text_of(heard.words)).commands:
        return True
    return heard.is_brief and sounds_finished(heard.words) and silence >= REMARK_PAUSE_SECONDS


def completed_phrase(heard: Hypothesis, own: int, silence: float, read: Read) -> int:
    """How many words make a phrase that is over, though the speech is not; 0 if none do.

    The first `own` words are one person's, and the next is somebody else's.
    """
    words = heard.words[:own]
    length = first_phrase(words, read)
    if len(heard.words) - own >= (1 if silence >= BREATH_SECONDS else CHANGE_SETTLING_WORDS):
        return length
    if read(text_of(words)).commands:
        settling = 1 if silence >= BREATH_SECONDS else COMMAND_SETTLING_WORDS
    elif heard.has_sentence_ends:
        settling = SETTLING_WORDS
    else:
        return 0
    return length if len(words) - length >= settling else _forced_end(words)


def first_phrase(words: Sequence[TimedWord], read: Read) -> int:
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


def _forced_end(words: Sequence[TimedWord]) -> int:
    """Where to end a phrase that has run on for too long; 0 if it has not."""
    if len(words) < 3 * NARRATION_WORDS or words[-1].end - words[0].start < LONGEST_SECONDS:
        return 0
    return max(
        range(len(words) // 3, len(words) - NARRATION_WORDS),
        key=lambda at: (words[at - 1].text.endswith(","), words[at].start - words[at - 1].end),
    )


def _is_one_command(first: Sequence[TimedWord], second: Sequence[TimedWord], read: Read) -> bool:
    whole = read(text_of([*first, *second]))
    if not whole.commands or whole.narration:
        return False
    return whole.commands != read(text_of(first)).commands + read(text_of(second)).commands


def _opening_command(words: Sequence[TimedWord], read: Read) -> int:
    """The length of a command that runs on into narration, and must not wait for its end."""
    whole = read(text_of(words))
    length = len(words) - len(whole.narration.split())
    if not whole.commands or not 0 < length <= len(words) - NARRATION_WORDS:
        return 0
    opening = read(text_of(words[:length]))
    return length if opening.commands == whole.commands and not opening.narration else 0
