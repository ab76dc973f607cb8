"""Cuts a phrase into words, each with the punctuation before it."""

import re
import unicodedata
from dataclasses import dataclass, replace
from enum import IntEnum

_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f]|['’](?=[^\W\d_]))*")
_QUOTED = re.compile(r"«[^»]*»?|[“„][^“”]*[“”]?|\"[^\"]*\"|\([^)]*\)|(?<!\w)['‘].*?['’](?!\w)")
_SHORT_BREAK = re.compile(r"[,;:—–…]|\.\.|\s-|-\s")
_FULL_STOP = re.compile(r"[!?\n]|(?<!\.)\.(?!\.)")
_ACCENT = re.compile(r"(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f'’]")
LEAST_GLUED_LETTERS = 2


class Break(IntEnum):
    """How firmly two words are parted."""

    NONE = 0
    COMMA = 1
    SENTENCE = 2
    EDGE = 3  # The phrase begins or ends here.


@dataclass(frozen=True)
class Word:
    """A word and its place in the phrase."""

    text: str  # Folded.
    start: int
    end: int
    gap: str  # What stands between it and the word before.
    parted: Break  # From the word before.
    quoted: bool
    capital: bool


def fold(word: str) -> str:
    """The word without its case, accents and apostrophes."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", word.casefold()))
    return unicodedata.normalize("NFC", bare)


def folded_words(text: str) -> tuple[str, ...]:
    return tuple(fold(word) for word in _WORD.findall(text))


def split_words(text: str) -> list[Word]:
    quoted = {at for quote in _QUOTED.finditer(text) for at in range(*quote.span())}
    words: list[Word] = []
    for found in _WORD.finditer(text):
        start, end = found.span()
        gap = text[words[-1].end if words else 0 : start]
        capital = text[start].isupper()
        parted = _break(gap, capital) if words else Break.EDGE
        words.append(Word(fold(found[0]), start, end, gap, parted, start in quoted, capital))
    return words


def unglue(words: list[Word], heads: tuple[str, ...]) -> list[Word]:
    """Parts each of these words from the next, where a recogniser wrote the two as one."""
    parted = []
    for word in words:
        head = next((head for head in heads if word.text.startswith(head)), "")
        tail = word.text.removeprefix(head)
        if head and len(tail) >= LEAST_GLUED_LETTERS:
            cut = word.start + len(head)
            parted.append(replace(word, text=head, end=cut))
            parted.append(Word(tail, cut, word.end, "", Break.NONE, word.quoted, capital=False))
        else:
            parted.append(word)
    return parted


def break_before(words: list[Word], index: int) -> Break:
    return words[index].parted if index < len(words) else Break.EDGE


def _break(gap: str, capital: bool) -> Break:
    if _FULL_STOP.search(gap) or (capital and ("…" in gap or ".." in gap)):
        return Break.SENTENCE
    return Break.COMMA if _SHORT_BREAK.search(gap) else Break.NONE
