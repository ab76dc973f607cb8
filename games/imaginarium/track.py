"""The track, and the forms of association that its flags ask for."""

import re
from collections.abc import Collection

LAST_CELL = 39
CELLS = LAST_CELL + 1  # A ring: the start follows the last cell.
MAMMOTH_FINISH = 20

FLAGS = {
    "four_words": (3, 18, 25, 28),
    "film": (5, 21, 31, 38),
    "question": (6, 10, 17, 26),
    "story": (8, 15, 19, 32),
    "someone": (12, 23, 29, 35),
}
FORM_OF_CELL = {cell: form for form, cells in FLAGS.items() for cell in cells}

# Hyphens, apostrophes and stress marks do not split a word.
WORD = re.compile(r"\w[\w\u0300-\u036f]*(?:[-‑'’][\w\u0300-\u036f]+)*")
QUESTION_MARKS = frozenset("?？؟‽")


def advance(steps: int, points: int) -> int:
    """An elephant never goes behind the start."""
    return max(0, steps + points)


def breaks_form(form: str | None, text: str, question_words: Collection[str] = ()) -> bool:
    """Whether the words plainly are not in this form. Films and stories are for people to judge.

    With no question mark, a question is known by its first or second word.
    """
    words = WORD.findall(text.casefold())
    if form == "four_words":
        return len(words) != 4
    if form == "question":
        asks = any(word in question_words for word in words[:2])
        return not asks and QUESTION_MARKS.isdisjoint(text)
    return False
