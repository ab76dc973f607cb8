"""Checks the rows of a deck file, whichever its format, and makes cards of them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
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
MISTAKES_NAMED = 30

_ID = re.compile(r"[a-z][a-z0-9-]{0,63}")
_BETWEEN_WORDS = re.compile(r"[,;|/\n\t]")
# Control characters, and invisible ones that split a word, pad it or reverse its direction.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    r"\u115f\u1160\u2800\u3164\uffa0]"
)
_CYRILLIC_WORD = re.compile(r"\b(?=\w*[а-яёА-ЯЁ])\w+")
_LOOK_ALIKES = str.maketrans("AaBCcEeHKkMOoPpTXxy", "АаВСсЕеНКкМОоРрТХху")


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
    sheet: str | None = None  # Of a workbook that has several.


def deck_of(rows: Iterable[Row | DeckError], name: str) -> Deck:
    """Raises the first mistake, which holds the others."""
    cards: list[Card] = []
    endings: list[Ending] = []
    mistakes: list[DeckError] = []
    seen: dict[tuple[bool, str], Row] = {}
    ids = {ENDING}
    for count, row in enumerate(rows):
        if count == ROWS:
            mistakes.insert(0, DeckError("too_many_rows", most=ROWS))
            break
        if isinstance(row, DeckError):
            mistakes.append(row)
            continue
        title, kind = tidy(row.title) or tidy(row.text), kind_of(row.kind)
        key = (kind == "ending", plain(_in_one_alphabet(title)))
        for mistake in _mistakes(row, title, kind, seen.get(key)):
            mistake.sheet = row.sheet
            mistakes.append(mistake)
        seen.setdefault(key, row)
        ids.add(id := _id(row, *key, taken=ids))
        if kind in KINDS:
            cards.append(Card(id, title, kind, bool(is_yes(tidy(row.interrupt))), _words(row)))
        else:
            endings.append(Ending(id, title))
    if mistakes:
        raise _with_others(mistakes)
    if not seen:
        raise DeckError("empty")
    return Deck(tuple(cards), tuple(endings), name)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def quoted(text: str) -> str:
    """The text, shortened to fit a message of one line."""
    text = tidy(text)
    return text if len(text) <= QUOTED_CHARACTERS else f"{text[:QUOTED_CHARACTERS]}…"


def _in_one_alphabet(title: str) -> str:
    """A Latin "C" typed in a Russian word makes no new title."""
    return _CYRILLIC_WORD.sub(lambda word: word[0].translate(_LOOK_ALIKES), title)


def _mistakes(row: Row, title: str, kind: str | None, namesake: Row | None) -> Iterator[DeckError]:
    if not title:
        yield DeckError("no_title", row.number)
    if not tidy(row.kind):
        if title:
            yield DeckError("no_kind", row.number, title=quoted(title))
    elif kind is None:
        yield DeckError("unknown_kind", row.number, kind=quoted(row.kind))
    # With no kind it may be meant as an ending, so the greater length is allowed.
    most = TITLE_CHARACTERS if kind in KINDS else ENDING_CHARACTERS
    if len(title) > most:
        yield DeckError("too_long", row.number, text=quoted(title), most=most)
    if title and namesake:
        first = str(namesake.number)
        if namesake.sheet != row.sheet:
            first += f" ({namesake.sheet})"
        yield DeckError("duplicate", row.number, title=quoted(title), first=first)
    if kind != "ending" and is_yes(tidy(row.interrupt)) is None:
        yield DeckError("unknown_mark", row.number, mark=quoted(row.interrupt))
    if kind != "ending" and len(tidy(row.words)) > WORDS_CHARACTERS:
        yield DeckError("too_long", row.number, text=quoted(row.words), most=WORDS_CHARACTERS)


def _with_others(mistakes: list[DeckError]) -> DeckError:
    first, *others = mistakes[:MISTAKES_NAMED]
    if len(mistakes) > MISTAKES_NAMED:
        others.append(DeckError("more_mistakes", count=len(mistakes) - MISTAKES_NAMED))
    first.others = tuple(others)
    return first


def _words(row: Row) -> tuple[str, ...]:
    words = map(tidy, _BETWEEN_WORDS.split(row.words))
    return tuple(dict.fromkeys(word for word in words if any(map(str.isalnum, word))))


def _id(row: Row, is_ending: bool, title: str, taken: set[str]) -> str:
    """The id in the file; or a built-in namesake's, which gives its picture; or a hash."""
    for wanted in (tidy(row.id), "" if is_ending else builtin_ids().get(title, "")):
        if _ID.fullmatch(wanted) and wanted not in taken:
            return wanted
    # `_ID` allows no underscore, so this cannot collide with an id from above.
    digest = blake2b(title.encode(), digest_size=8).hexdigest()
    return f"{'ending' if is_ending else 'card'}_{digest}"
