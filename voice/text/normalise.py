"""The one spelling in which words are compared."""

import re
import unicodedata
from functools import lru_cache

APOSTROPHES = "'’ʼ"
_ACCENTS = range(0x300, 0x370)
# Letters that look the same in the two alphabets, in the same order.
_LATIN_TWINS, _CYRILLIC_TWINS = "AaBCcEeËëHKkMOoPpTXxYy", "АаВСсЕеЁёНКкМОоРрТХхУу"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS)
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)
_LATIN, _CYRILLIC = re.compile("[A-Za-zËë]"), re.compile("[А-Яа-яЁё]")
_LETTERS = re.compile(r"[^\W\d_]+")


def fold(text: str, keep: str = "") -> str:
    """The text without case, accents and invisible marks, and with plain apostrophes.

    So ё becomes е, but й stays, as do the accented letters in `keep`. Look-alike letters
    are mended as by `one_alphabet`.
    """
    if text.isascii():
        return text.lower()
    lowered = unicodedata.normalize(
        "NFC", one_alphabet(unicodedata.normalize("NFKC", text)).casefold()
    )
    return "".join(letter if letter in keep else _plain_letter(letter) for letter in lowered)


def one_alphabet(text: str) -> str:
    """The text with stray look-alike letters mended, such as a Latin C in «Cамовар»."""
    if not (_LATIN.search(text) and _CYRILLIC.search(text)):
        return text
    return _LETTERS.sub(lambda word: _mend(word[0]), text)


def _mend(word: str) -> str:
    ways = [word.translate(_TO_CYRILLIC), word.translate(_TO_LATIN)]
    whole = [way for way in ways if not (_LATIN.search(way) and _CYRILLIC.search(way))]
    return min(whole, key=lambda way: sum(map(str.__ne__, way, word)), default=word)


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
