"""The screens' typeface, subset to one language so that a book can embed it."""

import io
import string
import threading
from functools import cache

from igroskaz.standalone import fonts
from igroskaz.words import words

FILES = {"normal": "Vollkorn[wght].ttf", "italic": "Vollkorn-Italic[wght].ttf"}
PUNCTUATION = "\u00a0«»„“”‘’–—…·№"
FEATURES = ["kern", "liga", "lnum"]

_subsetting = threading.Lock()  # Guests download the book at once, and the work is done once.


def woff(lang: str, style: str) -> bytes:
    """It has Latin and every letter of the language's files. Other letters use fallback fonts."""
    with _subsetting:
        return _subset(lang, style)


@cache
def _subset(lang: str, style: str) -> bytes:
    from fontTools import subset  # Slow to import, and most starts of the program need no book.

    letters = "".join(set(str(words(lang))))
    options = subset.Options(layout_features=FEATURES, hinting=False, flavor="woff")
    options.name_IDs = [*options.name_IDs, 13, 14]  # The licence travels with the font.
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=string.printable + PUNCTUATION + letters.lower() + letters.upper())
    with subset.load_font(fonts.FOLDER / FILES[style], options) as font:
        subsetter.subset(font)
        encoded = io.BytesIO()
        subset.save_font(font, encoded, options)
    return encoded.getvalue()
