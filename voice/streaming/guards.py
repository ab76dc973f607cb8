"""Keeps out what Whisper writes when nobody said it."""

import re
from collections.abc import Sequence
from statistics import fmean

from models.speech.transcript import Transcript, Word

TAG_OPENS, TAG_CLOSES = "([*♪", ")]*♪"
NO_SPEECH = 0.6
LEAST_LOGPROB = -1.2
SURE_LOGPROB = -0.4
MOST_LETTERS_PER_SECOND = 35  # Of voice. Quick speech has about 20.
ECHO_WORDS = 6  # No single command is this long.


def is_invented(transcript: Transcript, voiced_seconds: float, prompt: str) -> bool:
    """Whether the transcript was made up from noise, or copied from the decoder's prompt."""
    words = without_tags(transcript.words)
    if not words:
        return False
    plain = _plain(" ".join(word.text for word in words))
    logprob = confidence(words)
    return (
        logprob < LEAST_LOGPROB
        or (transcript.no_speech > NO_SPEECH and logprob < SURE_LOGPROB)
        or len(plain) > MOST_LETTERS_PER_SECOND * (voiced_seconds + 0.2)
        or (len(words) >= ECHO_WORDS and plain in _plain(prompt))
    )


def without_tags(words: Sequence[Word]) -> list[Word]:
    """The spoken words, without "(applause)", "[music]" and stray marks."""
    spoken = []
    in_tag = False
    for word in words:
        opens = not in_tag and any(mark in word.text for mark in TAG_OPENS)
        if opens or in_tag:
            rest = word.text[1:] if opens else word.text
            in_tag = not any(mark in rest for mark in TAG_CLOSES)
        elif _plain(word.text):
            spoken.append(word)
    # Russian subtitles, which Whisper learnt from, name sounds in capitals instead.
    letters = _letters(spoken)
    return [] if len(letters) > 3 and letters.isupper() else spoken


def confidence(words: Sequence[Word]) -> float:
    """The mean log probability of the tokens."""
    return fmean([word.logprob for word in words], [len(word.tokens) for word in words])


def _letters(words: Sequence[Word]) -> str:
    return "".join(letter for word in words for letter in word.text if letter.isalpha())


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
