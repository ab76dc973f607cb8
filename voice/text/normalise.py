"""The one spelling in which words are compared."""

import unicodedata
from functools import lru_cache

APOSTROPHES = "'’ʼ"
_ACCENTS = range(0x300, 0x370)


def fold(text: str, keep: str = "") -> str:
    """The text without case, accents and invisible marks, and with plain apostrophes.

    So ё becomes е, but й stays, as do the accented letters in `keep`.
    """
    if text.isascii():
        return text.lower()
    lowered = unicodedata.normalize("NFC", unicodedata.normalize("NFKC", text).casefold())
    return "".join(letter if letter in keep else _plain_letter(letter) for letter in lowered)


@lru_cache(maxsize=4096)
def _plain_letter(letter: str) -> str:
    if letter == "й":
        return letter
    if letter in APOSTROPHES:
        return "'"
    if unicodedata.category(letter) == "Cf":
        return ""
    parts = unicodedata.normalize("NFD", letter)
    return unicodedata.normalize("NFC", "".join(p for p in parts if ord(p) not in _ACCENTS))
