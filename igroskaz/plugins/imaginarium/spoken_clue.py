"""Finds the association in what a leader says, without the thinking aloud around it."""

from dataclasses import dataclass
from functools import cache

from igroskaz.words import words as words_of
from voice.text.words import Break, Word, break_before, folded_words, split_words

LEADING_MARKS = " ,.:;!?…—–-"


@dataclass(frozen=True)
class SpokenClue:
    text: str  # Empty if the leader was only thinking aloud.
    announced: bool  # They introduced it, as with "my clue is".


def find_clue(said: str, lang: str) -> SpokenClue:
    words = split_words(said)
    start, announced = _start(words, lang)
    end = _end(words, start, lang)
    if start == end:
        return SpokenClue("" if words else said, announced)
    text = said[
        words[start - 1].end if start else 0 : words[end].start if end < len(words) else None
    ]
    if end < len(words):
        text = text.rstrip(" ,:;—–-")
    if start:
        text = text.lstrip(LEADING_MARKS)
        text = text[0].upper() + text[1:]
    return SpokenClue(text, announced)


def _start(words: list[Word], lang: str) -> tuple[int, bool]:
    """The index of the clue's first word, and whether an announcement comes before it."""
    announcements = (_after(words, at, "announcements", lang) for at in range(len(words)))
    start = max(filter(None, announcements), default=0)
    announced = start > 0
    while True:
        if after := _after(words, start, "hesitations", lang):
            start = after
        elif announced:  # Whatever follows is the clue, even "Wait!".
            return start, True
        elif after := _after_thinking(words, start, lang):
            start = after
        elif (after := _after(words, start, "lead_ins", lang)) and (
            start or _is_break(words, after)
        ):
            start, announced = after, True
        else:
            return start, False


def _after_thinking(words: list[Word], start: int, lang: str) -> int | None:
    """Thinking aloud counts only up to punctuation or a lead-in, so "So far away" stays whole."""
    at = start
    while after := _after(words, at, "thinking", lang) or _after(words, at, "hesitations", lang):
        if _is_break(words, after) or _after(words, after, "lead_ins", lang):
            return after
        at = after
    return None


def _end(words: list[Word], start: int, lang: str) -> int:
    """The index after the clue's last word, before any afterthought such as ", I guess"."""
    end = len(words)
    for at in range(end - 1, start, -1):
        afters = (_after(words, at, kind, lang) for kind in ("afterthoughts", "hesitations"))
        if _is_break(words, at) and end in afters:
            end = at
    return end


def _is_break(words: list[Word], index: int) -> bool:
    return break_before(words, index) > Break.NONE


def _after(words: list[Word], at: int, kind: str, lang: str) -> int | None:
    """The index after the longest phrase of this kind that begins here, outside quotes."""
    for phrase in _phrases(kind, lang):
        found = words[at : at + len(phrase)]
        if tuple(word.text for word in found) == phrase and not found[0].quoted:
            return at + len(phrase)
    return None


@cache
def _phrases(kind: str, lang: str) -> list[tuple[str, ...]]:
    listed = words_of(lang)["imaginarium"]["around_a_clue"][kind]
    return sorted(map(folded_words, listed), key=len, reverse=True)
