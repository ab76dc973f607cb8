"""Checks on what people type. It stays text: nothing here escapes or interprets it."""

import unicodedata

from igroskaz import limits
from igroskaz.refusal import malformed

# Control characters and halves of surrogate pairs, which no screen can show.
UNPRINTABLE = {"Cc", "Cs"}
# These would turn around the text that follows a name.
DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def clean_name(value: object) -> str:
    name = _clean(value, "name", limits.NAME_CHARACTERS, "name_too_long")
    if not same_name_key(name):
        raise malformed("empty_name")
    return name


def clean_text(value: object, field: str = "text") -> str:
    return _clean(value, field, limits.TEXT_CHARACTERS, "text_too_long")


def same_name_key(name: str) -> str:
    """What is left of a name when differences that nobody would notice are taken out."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")
    return "".join(char for char in folded if unicodedata.category(char) != "Cf").strip()


def _clean(value: object, field: str, most: int, too_long: str) -> str:
    if not isinstance(value, str):
        raise malformed("bad_field", field=field)
    text = " ".join(unicodedata.normalize("NFC", value).translate(DIRECTION_MARKS).split())
    if len(text) > most:
        raise malformed(too_long, most=most)
    if any(unicodedata.category(char) in UNPRINTABLE for char in text):
        raise malformed("unprintable", field=field)
    return text
