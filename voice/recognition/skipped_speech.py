"""Finds the speech that Whisper left out of a transcript, and transcribes it on its own.

Whisper learnt from subtitles, which drop a repeated question or a second person's remark.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate
from typing import TypeAlias

from models.whisper.transcript import Samples, Transcript, Word
from voice.recognition.audio_window import AudioWindow, samples_of
from voice.recognition.guards import CLEAR_VOICE, is_invented, without_tags
from voice.sound.frames import FRAME_SECONDS, Frame, frames_in
from voice.text.words import folded_words
from voice.timed_words import mean_logprob

Transcribe: TypeAlias = Callable[[Samples], Transcript]

# Even a slow speaker has finished a word after this long, and so much more for each letter.
WORD_SECONDS = 0.25
LETTER_SECONDS = 0.06
DIGIT_SECONDS = 0.4
QUICK_LETTER_SECONDS = 0.05
SKIPPED_FRAMES = frames_in(0.7)  # This much voice between two words holds more words.
LEAST_LOGPROB = -0.8
REPEATED_WORDS = 3  # This many in a row are not the same by chance.


class SkippedSpeech:
    """Searches the transcripts of one utterance, and remembers where it found nothing."""

    def __init__(self) -> None:
        self._empty: deque[range] = deque(maxlen=8)  # Positions in the utterance.

    def restore(
        self, words: Sequence[Word], fixed: int, window: AudioWindow, transcribe: Transcribe
    ) -> tuple[list[Word], int]:
        """The window's words with those that were skipped after the first `fixed` of them.

        Also gives how many words there are up to the last restored one, or 0 if none was.
        """
        frames, whole, restored = window.speech(), list(words), 0
        for index, hole in _holes(words, fixed, frames):
            if self._was_empty(hole, window.start):
                continue
            at = index + len(whole) - len(words)
            own = frames[hole.start : hole.stop]
            found = _new_words(transcribe(samples_of(own)), own, whole[:at], whole[at:])
            if not found:
                self._empty.append(range(window.start + hole.start, window.start + hole.stop))
                continue
            start, end = hole.start * FRAME_SECONDS, hole.stop * FRAME_SECONDS
            if at:
                whole[at - 1] = replace(whole[at - 1], end=min(whole[at - 1].end, start))
            if at < len(whole):
                whole[at] = replace(whole[at], start=max(whole[at].start, min(end, whole[at].end)))
            whole[at:at] = (replace(w, start=w.start + start, end=w.end + start) for w in found)
            restored = at + len(found)
        return whole, restored

    def _was_empty(self, hole: range, origin: int) -> bool:
        new = (at for at in hole if not any(origin + at in empty for empty in self._empty))
        return sum(1 for _ in new) < SKIPPED_FRAMES


def _holes(
    words: Sequence[Word], fixed: int, frames: Sequence[Frame]
) -> Iterator[tuple[int, range]]:
    """Each long run of voice with no words: the index of the word after it, and its frames."""
    spoken = without_tags(words)
    # Alignment may crowd words together, but each takes some time to say.
    said = list(accumulate(words, _earliest_end, initial=0.0))
    for index in range(fixed, len(words) + 1) if spoken else ():
        if index and words[index - 1] not in spoken:
            continue
        if index:
            last = words[index - 1]
            start = frames_in(max(last.start + _longest_seconds(last), said[index]))
            end = frames_in(words[index].start) if index < len(words) else len(frames)
        else:  # Alignment starts the first word with the window, so only its end tells.
            start, end = 0, frames_in(words[0].end - _longest_seconds(words[0]))
        hole = range(start, min(end, len(frames)))
        if sum(frames[at].voice > CLEAR_VOICE for at in hole) >= SKIPPED_FRAMES:
            yield index, hole


def _earliest_end(previous_end: float, word: Word) -> float:
    return max(previous_end, word.start) + QUICK_LETTER_SECONDS * len(word.text)


def _longest_seconds(word: Word) -> float:
    digits = sum(letter.isdigit() for letter in word.text)
    return WORD_SECONDS + LETTER_SECONDS * len(word.text) + DIGIT_SECONDS * digits


def _new_words(
    part: Transcript, frames: Sequence[Frame], before: Sequence[Word], after: Sequence[Word]
) -> list[Word]:
    words, voiced = without_tags(part.words), [frame for frame in frames if frame.voiced]
    if not words or part.looped or is_invented(part, voiced) or mean_logprob(words) < LEAST_LOGPROB:
        return []
    words = words[_repeated(before, words) :]
    return words[: len(words) - _repeated(after[::-1], words[::-1])]


def _repeated(before: Sequence[Word], words: Sequence[Word]) -> int:
    """How many of the first words only say again what came before them.

    Word times are rough, and sometimes wrong by seconds. A real repeat is lost too, which does
    less harm than a sentence that is written twice.
    """
    old, new = ([folded_words(word.text) for word in each] for each in (before, words))
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    ends = [block.b + block.size for block in blocks if block.size >= REPEATED_WORDS]
    return max([0, *ends, *(n for n in range(1, REPEATED_WORDS) if old[-n:] == new[:n])])
