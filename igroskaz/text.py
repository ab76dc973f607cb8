"""Checks on what people type. It stays text: nothing here escapes or interprets it."""

import unicodedata
from functools import lru_cache

import regex  # type: ignore[import-untyped]
from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

from igroskaz import limits
from igroskaz.refusal import malformed
from voice.text.normalise import fold

# Control characters and halves of surrogate pairs, which no screen can show.
UNPRINTABLE = {"Cc", "Cs"}
# These would turn around the text that follows a name.
DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# Unicode does not count the blank Braille pattern among them.
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")
LOOK_LIKE_LETTERS = "I01|"


def clean_name(value: object) -> str:
    name = _clean(value, "name", limits.NAME_CHARACTERS, "name_too_long")
    if all(unicodedata.category(char)[0] in "MZ" for char in _visible(name)):
        raise malformed("empty_name")
    return name


def clean_text(value: object, field: str = "text") -> str:
    return _clean(value, field, limits.TEXT_CHARACTERS, "text_too_long")


def same_name(one: str, other: str) -> bool:
    """Whether they differ only by case, accents, invisible characters or look-alike letters."""
    return any(mine == theirs for mine, theirs in zip(_keys(one), _keys(other), strict=True))


@lru_cache(maxsize=4096)
def _keys(name: str) -> tuple[str, str]:
    """Two are needed, because letters that look alike in one case may not in the other."""
    seen = _visible(unicodedata.normalize("NFKC", name))
    parts = unicodedata.normalize("NFD", seen)
    return fold(seen), fold("".join(map(_latin_twin, parts)))


def _latin_twin(char: str) -> str:
    """The ASCII character that Unicode lists as looking like this one, if there is one."""
    if char.isascii() and char not in LOOK_LIKE_LETTERS:
        return char
    twins = (twin["c"] for twin in confusables_data.get(char, ()))
    return next((twin for twin in twins if twin.isascii() and twin.isalpha()), char)


def _visible(name: str) -> str:
    return " ".join(INVISIBLE.sub("", name).split())


def _clean(value: object, field: str, most: int, too_long: str) -> str:
    if not isinstance(value, str):
        raise malformed("bad_field", field=field)
    text = " ".join(unicodedata.normalize("NFC", value).translate(DIRECTION_MARKS).split())
    if len(text) > most:
        raise malformed(too_long, most=most)
    if any(unicodedata.category(char) in UNPRINTABLE for char in text):
        raise malformed("unprintable", field=field)
    return text
