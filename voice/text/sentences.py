"""Cutting text into sentences."""

import re
from functools import cache

from voice.languages import FOLDER, read_toml
from voice.text.words import folded_words

# A mark, any closing quotes, a space, and what may open the next sentence before its first letter.
_BREAK = re.compile(r"""(?<![.!?…])([.!?…]+["'»”’)\]]*)\s+(?=[-–—"'«“„‘(\[\s]{0,4}(\w))""")


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, without the space around them. A new line starts a new one.

    A small letter after a mark continues the sentence, as in `"Stop!" he cried` or after a
    hesitation, unless the mark is a plain full stop: people type in a hurry.
    """
    sentences = []
    for line in text.splitlines():
        start = 0
        for found in _BREAK.finditer(line):
            mark, following = found.groups()
            if following.islower() and mark != ".":
                continue
            if mark == "." and _ends_in_abbreviation(line[start : found.start()]):
                continue
            sentences.append(line[start : found.end(1)])
            start = found.end()
        sentences.append(line[start:])
    return [sentence.strip() for sentence in sentences if sentence.strip()]


def _ends_in_abbreviation(text: str) -> bool:
    return text[-1:].isalpha() and folded_words(text[-20:])[-1] in _abbreviations()


@cache
def _abbreviations() -> frozenset[str]:
    """Those of every language: they do not clash, so a text can be cut without knowing its own."""
    tables = (read_toml(path).get("words", {}) for path in FOLDER.glob("*/speech.toml"))
    return frozenset(word for words in tables for word in words.get("abbreviations", ()))
