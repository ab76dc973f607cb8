"""Checks the rows of a deck file, whichever its format, and makes cards of them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b

from games.deck_source import DeckError
from games.igroskaz.cards import KINDS, Card, Deck, Ending
from games.igroskaz.decks.builtin_decks import builtin_ids
from games.igroskaz.decks.headers import is_yes, kind_of
from games.igroskaz.view import ENDING
from games.titles import plain

ROWS = 2_000
TITLE_CHARACTERS = 100
ENDING_CHARACTERS = 500
WORDS_CHARACTERS = 2_000
QUOTED_CHARACTERS = 60

_ID = re.compile(r"[a-z][a-z0-9-]{0,63}")
_BETWEEN_WORDS = re.compile(r"[,;|/\n\t]")
# Control characters, and invisible ones that split a word or reverse the direction of text.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]"
)


@dataclass(frozen=True)
class Row:
    """A card or an ending, as it was written."""

    number: int
    title: str = ""
    text: str = ""  # Another name for the title, usual for endings.
    kind: str = ""
    interrupt: str = ""
    words: str = ""
    id: str = ""


def deck_of(rows: Iterable[Row], name: str) -> Deck:
    cards: list[Card] = []
    endings: list[Ending] = []
    seen: dict[tuple[bool, str], int] = {}
    ids = {ENDING}
    for row in rows:
        if len(seen) == ROWS:
            raise DeckError("too_many_rows", most=ROWS)
        title = tidy(row.title) or tidy(row.text)
        if not title:
            raise DeckError("no_title", row.number)
        kind = _kind(row, title)
        is_ending = kind == "ending"
        _check_length(row, title, ENDING_CHARACTERS if is_ending else TITLE_CHARACTERS)
        key = (is_ending, plain(title))
        if key in seen:
            raise DeckError("duplicate", row.number, title=quoted(title), first=seen[key])
        seen[key] = row.number
        ids.add(id := _id(row, *key, taken=ids))
        if kind in KINDS:
            cards.append(Card(id, title, kind, _interrupt(row), _words(row)))
        else:
            endings.append(Ending(id, title))
    if not seen:
        raise DeckError("empty")
    return Deck(tuple(cards), tuple(endings), name)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def quoted(text: str) -> str:
    """The text, shortened to fit a message of one line."""
    text = tidy(text)
    return text if len(text) <= QUOTED_CHARACTERS else f"{text[:QUOTED_CHARACTERS]}…"


def _kind(row: Row, title: str) -> str:
    if not tidy(row.kind):
        raise DeckError("no_kind", row.number, title=quoted(title))
    if kind := kind_of(row.kind):
        return kind
    raise DeckError("unknown_kind", row.number, kind=quoted(row.kind))


def _interrupt(row: Row) -> bool:
    answer = is_yes(tidy(row.interrupt))
    if answer is None:
        raise DeckError("unknown_mark", row.number, mark=quoted(row.interrupt))
    return answer


def _words(row: Row) -> tuple[str, ...]:
    _check_length(row, tidy(row.words), WORDS_CHARACTERS)
    words = map(tidy, _BETWEEN_WORDS.split(row.words))
    return tuple(dict.fromkeys(word for word in words if any(map(str.isalnum, word))))


def _check_length(row: Row, text: str, most: int) -> None:
    if len(text) > most:
        raise DeckError("too_long", row.number, text=quoted(text), most=most)


def _id(row: Row, is_ending: bool, title: str, taken: set[str]) -> str:
    """The id in the file; or a built-in namesake's, which gives its picture; or a hash."""
    for wanted in (tidy(row.id), "" if is_ending else builtin_ids().get(title, "")):
        if _ID.fullmatch(wanted) and wanted not in taken:
            return wanted
    # `_ID` allows no underscore, so this cannot collide with an id from above.
    digest = blake2b(title.encode(), digest_size=8).hexdigest()
    return f"{'ending' if is_ending else 'card'}_{digest}"
