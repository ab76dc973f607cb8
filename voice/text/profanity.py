"""Masks swearing, for the family filter."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from voice.languages import codes, folder_of, read_toml
from voice.text.words import Word, split_words

MASK = "•"
TEXTS_KEPT = 2048  # Every view of a room holds the same latest lines.
NOTHING = "(?!)"


@dataclass(frozen=True)
class _Lexicon:
    """A language's `profanity.toml`, where each field is explained."""

    words: re.Pattern[str]
    lower_case: re.Pattern[str]
    innocent: re.Pattern[str]
    innocent_after: frozenset[str]

    def is_swearing(self, word: Word, before: str) -> bool:
        if before in self.innocent_after and self.innocent.fullmatch(word.text):
            return False
        in_lower_case = not word.capital and self.lower_case.fullmatch(word.text)
        return bool(in_lower_case or self.words.fullmatch(word.text))


@lru_cache(maxsize=TEXTS_KEPT)
def mask(text: str, lang: str) -> str:
    """Each swear word keeps its first letter and its length.

    People also swear in another language than the table's, so the others are looked at too.
    """
    words, own = split_words(text), _lexicon(lang)
    foreign = [_lexicon(code) for code in codes() if code != lang]
    for before, word in zip(["", *(word.text for word in words)], words, strict=False):
        if any(lexicon.is_swearing(word, before) for lexicon in (own, *foreign)):
            text = text[: word.start + 1] + MASK * (word.end - word.start - 1) + text[word.end :]
    return text


def unmask(edited: str, original: str, lang: str) -> str:
    """Put the original's words back into a masked text that somebody has edited."""
    for word in (original[each.start : each.end] for each in split_words(original)):
        if (masked := mask(word, lang)) != word:
            edited = re.sub(f"(?i){re.escape(masked)}(?!{MASK})", word, edited, count=1)
    return edited


@cache
def _lexicon(lang: str) -> _Lexicon:
    path = folder_of(lang) / "profanity.toml"
    data = read_toml(path) if path.is_file() else {}
    return _Lexicon(
        re.compile("|".join(data.get("words", [NOTHING]))),
        re.compile("|".join(data.get("lower_case", [NOTHING]))),
        re.compile(data.get("innocent", NOTHING)),
        frozenset(data.get("innocent_after", ())),
    )
