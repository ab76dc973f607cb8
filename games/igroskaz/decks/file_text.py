"""The text of a deck file, whatever program saved it."""

import codecs
import re

from games.deck_source import DeckError
from games.igroskaz.decks.headers import languages

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # It begins as UTF-16's does, so it comes first.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
SAMPLE_BYTES = 64 * 1024
DAMAGED_SHARE = 0.05  # A file with more unreadable characters than this was never text.
WIDE_ZEROS_SHARE = 0.02
END_OF_FILE = "\x1a"  # DOS programs write it.
_LINE_END = re.compile(r"\r*\n|\r")
_NO_TEXT = re.compile(r"[\x00-\x08\x0e-\x1b\ufffd]")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # Left over when a deck is copied from a chat.
_PUNCTUATION = "«»„“”‘’–—…№\N{NO-BREAK SPACE}"
_WORD = re.compile(f"[^\x00-@\\[-`{{-\x7f{_PUNCTUATION}]+")


def decode(content: bytes) -> str:
    """The file's text, with every line end made a line feed."""
    text = content.decode(_encoding(content), "replace").rstrip(END_OF_FILE)
    text = _LINE_END.sub("\n", text).replace("\N{BYTE ORDER MARK}", "")
    if first := _NO_TEXT.search(text):
        sample = text[:SAMPLE_BYTES]
        if len(_NO_TEXT.findall(sample)) > len(sample) * DAMAGED_SHARE:
            raise DeckError("not_text")
        raise DeckError("broken_text", text.count("\n", 0, first.start()) + 1)
    return _FENCE.sub("", text).replace("\N{NO-BREAK SPACE}", " ")


def _encoding(content: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return encoding
    # In UTF-16, half of each comma, space and line end is zero.
    even, odd = content[::2].count(0), content[1::2].count(0)
    if abs(even - odd) > max(min(even, odd), len(content) * WIDE_ZEROS_SHARE, 1):
        return "utf-16-be" if even > odd else "utf-16-le"
    text = content.decode("utf-8", "replace")
    broken = text.count("\N{REPLACEMENT CHARACTER}")
    intact = len(text) - len(text.encode("ascii", "ignore")) - broken
    # A few bad bytes among good letters are damage, and not another encoding.
    return "utf-8" if intact >= broken else _legacy(content)


def _legacy(content: bytes) -> str:
    """The one-byte encoding in which the most letters fall into words of some language."""
    sample = b" ".join(line for line in content.splitlines() if not line.isascii())[:SAMPLE_BYTES]
    scores: dict[str, tuple[int, int]] = {}
    for language in languages():
        is_word = re.compile(language["legacy"]["word"]).fullmatch
        for rank, encoding in enumerate(language["legacy"]["encodings"]):
            text = sample.decode(encoding, "replace")
            letters = "".join(filter(is_word, _WORD.findall(text)))
            score = sum(not letter.isascii() for letter in letters)
            scores[encoding] = (score + sum(map(text.count, _PUNCTUATION)), -rank)
    return max(scores, key=scores.__getitem__)
