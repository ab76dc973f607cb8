"""Keeps out what Whisper writes when nobody said it."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import fmean
from typing import TypeVar

from models.whisper.transcript import Transcript, Word
from voice.sound.frames import FRAME_SECONDS, Frame
from voice.text.words import folded_words
from voice.timed_words import ends_sentence, mean_logprob, text_of

AnyWord = TypeVar("AnyWord", bound=Word)

TAG_OPENS, TAG_CLOSES = "([*♪", ")]*♪"
CLEAR_VOICE = 0.87  # The detector's mean score. Speech is mostly above 0.94, and laughter below.
NO_SPEECH = 0.6
CHATTER_NO_SPEECH = 0.2  # For one clear speaker it is mostly below 0.1.
SURE_LOGPROB = -0.45
LEAST_LOGPROB = -1.3
MOST_LETTERS_PER_SECOND = 35  # Counted over voiced time. Quick speech has about 20.
REPLAY_LETTERS_PER_SECOND = 20  # A real repeat is slower than this.
LOWERCASE_WORDS = 4  # Fewer may be the rest of a sentence.
UNMARKED_WORDS = 18  # A sentence seldom has this many in a row without a comma.
ECHO_WORDS = 6  # No single command is this long.
ECHO_SENTENCES = 3  # Nobody gives this many commands in one breath.


def is_invented(transcript: Transcript, voiced: Sequence[Frame]) -> bool:
    """Whether the transcript was made up from noise. No one sign is enough to tell."""
    words = without_tags(transcript.words)
    if not words:
        return False
    logprob = mean_logprob(words)
    if logprob < LEAST_LOGPROB or _is_too_fast(words, len(voiced) * FRAME_SECONDS):
        return True
    unsure, speechless = logprob < SURE_LOGPROB, transcript.no_speech > NO_SPEECH
    if fmean(frame.voice for frame in voiced) < CLEAR_VOICE:
        return unsure or speechless
    return unsure and speechless and len(words) < ECHO_WORDS


def without_overrun(words: Sequence[AnyWord], seconds: float) -> Sequence[AnyWord]:
    """Without the sentences that the decoder went on to write after the end of the sound."""
    for index, (last, word) in enumerate(pairwise(words), 1):
        before, rest = words[:index], words[index:]
        if ends_sentence(last) and (
            _is_too_fast(rest, seconds - word.start) or _is_replay(before, rest)
        ):
            return before
    return words


def _is_replay(before: Sequence[Word], rest: Sequence[Word]) -> bool:
    """Whether the last words only write the ones before them again, in too little time."""
    said, again = folded_words(text_of(before)), folded_words(text_of(rest))
    is_hurried = len(_letters(rest)) > REPLAY_LETTERS_PER_SECOND * (rest[-1].end - rest[0].start)
    return len(again) > 1 and said[-len(again) :] == again and is_hurried


def may_be_echo(transcript: Transcript, prompt: str) -> bool:
    """Whether the decoder may have copied its prompt, having made nothing of the sound."""
    words = without_tags(transcript.words)
    if not is_all_from(prompt, words):
        return False
    is_long = len(words) >= ECHO_WORDS or sum(map(ends_sentence, words)) >= ECHO_SENTENCES
    return is_long or mean_logprob(words) < SURE_LOGPROB


def needs_style(transcript: Transcript, fixed: int) -> bool:
    """Whether Whisper takes this for talk that subtitles leave out, or write with no marks.

    The first `fixed` words were forced on it.
    """
    words = without_tags(transcript.words)
    if len(words) >= LOWERCASE_WORDS and transcript.no_speech > CHATTER_NO_SPEECH:
        return True
    if not fixed and len(words) >= LOWERCASE_WORDS and words[0].text[:1].islower():
        return True
    unmarked = groupby(words[fixed:], key=lambda word: word.text[-1:].isalnum())
    return any(is_bare and len(list(run)) >= UNMARKED_WORDS for is_bare, run in unmarked)


def is_all_from(prompt: str, words: Sequence[Word]) -> bool:
    return bool(words) and set(folded_words(text_of(words))) <= set(folded_words(prompt))


def without_tags(words: Sequence[AnyWord]) -> list[AnyWord]:
    """The spoken words, without "(applause)", "[music]" and stray marks."""
    spoken = []
    in_tag = False
    for word in words:
        opens = not in_tag and any(mark in word.text for mark in TAG_OPENS)
        if opens or in_tag:
            rest = word.text[1:] if opens else word.text
            in_tag = not any(mark in rest for mark in TAG_CLOSES)
        elif folded_words(word.text):
            spoken.append(word)
    # Russian subtitles, which Whisper learnt from, name sounds in capitals instead.
    letters = _letters(spoken)
    return [] if len(letters) > 3 and letters.isupper() else spoken


def _is_too_fast(words: Sequence[Word], seconds: float) -> bool:
    return len(_letters(words)) > MOST_LETTERS_PER_SECOND * (seconds + 0.2)


def _letters(words: Sequence[Word]) -> str:
    return "".join(letter for word in words for letter in word.text if letter.isalpha())
