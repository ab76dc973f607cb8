"""Naming a book and correcting its phrases. Each is an event in the room's log."""

from difflib import SequenceMatcher
from http import HTTPStatus
from itertools import pairwise

from games.game import Json, Seat
from igroskaz import limits
from igroskaz.book import tidy
from igroskaz.book.books import TITLE, Book
from igroskaz.book.misheard import names_in
from igroskaz.plugin_api.tale import Phrase
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from igroskaz.storage.voices import Voices
from igroskaz.text import clean_text
from voice.text.profanity import unmask
from voice.text.words import folded_words


def may_name(book: Book, person: int) -> bool:
    return book.number > 0 and (person == TABLE or person in book.people)


def may_correct(book: Book, person: int, phrase: Phrase) -> bool:
    return person == TABLE or phrase.seat == book.seat_of(person)


def name(room: Room, book: Book, person: int, title: str) -> None:
    """An empty title brings back the suggested one."""
    if not book.number:
        raise Refusal("no_tale", HTTPStatus.NOT_FOUND)
    if not may_name(book, person):
        raise Refusal("not_your_tale", HTTPStatus.FORBIDDEN)
    title = unmask(clean_text(title, "title"), book.title, book.lang)
    if len(title) > limits.TITLE_CHARACTERS:
        raise malformed("title_too_long", most=limits.TITLE_CHARACTERS)
    _store(room, book, {"key": TITLE, "type": TITLE, "text": title})


def correct(room: Room, book: Book, person: int, key: str, text: str) -> None:
    """Empty text leaves the phrase out of the book, and erases its sound."""
    phrase = _own_phrase(book, person, key)
    text = _typed(text, phrase, book)
    _store(room, book, book.reader.rewritten(phrase, text, phrase.heard))
    if not text:
        Voices(room.log.path).erase(book.number, key)


def move(room: Room, book: Book, person: int, key: str, seat: Seat) -> None:
    """Give a phrase to another teller. Table talk also comes back into the tale."""
    phrase = _own_phrase(book, person, key)
    if not 0 <= seat < len(book.names):
        raise malformed("bad_field", field="seat")
    _store(room, book, book.reader.moved(phrase, seat))


def joins(book: Book) -> dict[str, Phrase]:
    """By key, the printed phrase before each one, if the same teller told both."""
    printed = [phrase for phrase in book.tale.phrases if phrase.text and not phrase.talk]
    return {second.key: first for first, second in pairwise(printed) if first.seat == second.seat}


def join(room: Room, book: Book, person: int, key: str) -> None:
    """Make one sentence of a phrase and the one before it."""
    second = _own_phrase(book, person, key)
    if (first := joins(book).get(key)) is None:
        raise Refusal("nothing_to_join")
    names = names_in([phrase.text for phrase in book.tale.phrases])
    text = clean_text(tidy.joined(first.text, second.text, book.lang, names))
    rewritten = book.reader.rewritten(first, text, f"{first.heard} {second.heard}")
    _store(room, book, rewritten, book.reader.absorbed(second))
    Voices(room.log.path).append(book.number, key, to=first.key)


def split(room: Room, book: Book, person: int, key: str, text: str, rest: str) -> None:
    """Make two sentences of a phrase. Its sound stays with the first."""
    phrase = _own_phrase(book, person, key)
    text, rest = _typed(text, phrase, book), _typed(rest, phrase, book)
    if not text or not rest:
        raise malformed("nothing_to_split")
    heard, rest_heard = _split_alike(phrase.heard, text, rest)
    first = book.reader.rewritten(phrase, tidy.finished(text), heard)
    _store(room, book, first, book.reader.continued(phrase, tidy.finished(rest), rest_heard))


def _split_alike(heard: str, text: str, rest: str) -> tuple[str, str]:
    """Split the words as heard at the place where the printed words were split."""
    words, count = heard.split(), len(text.split())
    printed = [folded_words(word) for word in f"{text} {rest}".split()]
    blocks = SequenceMatcher(None, printed, list(map(folded_words, words))).get_matching_blocks()
    at = next(b + max(count - a, 0) for a, b, size in blocks if a + size >= count)
    return " ".join(words[:at]), " ".join(words[at:])


def _typed(text: str, phrase: Phrase, book: Book) -> str:
    """The family filter's masks are only shown, and never stored."""
    return unmask(clean_text(text), f"{phrase.text} {phrase.heard}", book.lang)


def _own_phrase(book: Book, person: int, key: str) -> Phrase:
    phrase = next((phrase for phrase in book.tale.phrases if phrase.key == key), None)
    if phrase is None:
        raise Refusal("phrase_not_in_book")
    if not may_correct(book, person, phrase):
        raise Refusal("not_your_phrase", HTTPStatus.FORBIDDEN)
    return phrase


def _store(room: Room, book: Book, *news: Json) -> None:
    with room.event() as transaction:
        if transaction.record.play is None or transaction.record.games_begun != book.number:
            transaction.earlier_game = book.number
        transaction.news.extend(news)
