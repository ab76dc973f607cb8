"""Cuts a text into words, each with its place and the punctuation before it."""

import re
from dataclasses import dataclass
from enum import IntEnum

from voice.text.normalise import fold

_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f]|['’](?=[^\W\d_]))*")
_QUOTED = re.compile(r"«[^»]*»?|[“„][^“”]*[“”]?|\"[^\"]*\"|\([^)]*\)|(?<!\w)['‘].*?['’](?!\w)")
_SHORT_BREAK = re.compile(r"[,;:—–…]|\.\.|\s-|-\s")
_FULL_STOP = re.compile(r"[!?\n]|(?<!\.)\.(?!\.)")


class Break(IntEnum):
    """The strength of the punctuation between two words."""

    NONE = 0
    COMMA = 1
    SENTENCE = 2
    EDGE = 3  # The text begins or ends here.


@dataclass(frozen=True)
class Word:
    """A run of letters and digits. A hyphen ends it, and an apostrophe inside it does not."""

    text: str  # See `fold_word`.
    start: int  # In the text.
    end: int
    gap: str  # What stands between it and the word before.
    parted: Break  # From the word before.
    quoted: bool  # It stands in quotation marks or round brackets.
    capital: bool


def fold_word(word: str) -> str:
    """The word folded and without apostrophes, which recognisers and typists often leave out."""
    return fold(word).replace("'", "")


def folded_words(text: str) -> tuple[str, ...]:
    """The `text` of each word of `split_words`."""
    return tuple(fold_word(word) for word in _WORD.findall(text))


def split_words(text: str) -> list[Word]:
    quoted = {at for quote in _QUOTED.finditer(text) for at in range(*quote.span())}
    words: list[Word] = []
    for found in _WORD.finditer(text):
        start, end = found.span()
        gap = text[words[-1].end if words else 0 : start]
        capital = text[start].isupper()
        parted = _break(gap, capital) if words else Break.EDGE
        words.append(Word(fold_word(found[0]), start, end, gap, parted, start in quoted, capital))
    return words


def break_before(words: list[Word], index: int) -> Break:
    return words[index].parted if index < len(words) else Break.EDGE


def _break(gap: str, capital: bool) -> Break:
    if gap == " ":
        return Break.NONE
    if _FULL_STOP.search(gap) or (capital and ("…" in gap or ".." in gap)):
        return Break.SENTENCE
    return Break.COMMA if _SHORT_BREAK.search(gap) else Break.NONE
