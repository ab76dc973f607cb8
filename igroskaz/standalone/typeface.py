"""The screens' typeface, cut down to one language so that a book can carry it."""

import io
import string
import threading
from functools import cache

from igroskaz.standalone import fonts
from igroskaz.words import words

FILES = {"normal": "Vollkorn[wght].ttf", "italic": "Vollkorn-Italic[wght].ttf"}
PUNCTUATION = "\u00a0«»„“”‘’–—…·№"
FEATURES = ["kern", "liga", "lnum"]

_cutting = threading.Lock()  # Every guest asks at the same moment, and one cut serves them all.


def woff(lang: str, style: str) -> bytes:
    """With Latin and every letter of the language's files. A reader's own fonts give the rest."""
    with _cutting:
        return _cut(lang, style)


@cache
def _cut(lang: str, style: str) -> bytes:
    from fontTools import subset  # Slow to import, and most starts of the program need no book.

    letters = "".join(set(str(words(lang))))
    options = subset.Options(layout_features=FEATURES, hinting=False, flavor="woff")
    options.name_IDs = [*options.name_IDs, 13, 14]  # The licence travels with the font.
    cutter = subset.Subsetter(options)
    cutter.populate(text=string.printable + PUNCTUATION + letters.lower() + letters.upper())
    with subset.load_font(fonts.FOLDER / FILES[style], options) as font:
        cutter.subset(font)
        cut = io.BytesIO()
        subset.save_font(font, cut, options)
    return cut.getvalue()
