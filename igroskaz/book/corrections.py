"""Naming a book and correcting its misheard words. Each is an event in the room's log."""

from http import HTTPStatus

from games.game import Json
from igroskaz import limits
from igroskaz.book.books import TITLE, Book
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.plugin_api.tale import Phrase
from igroskaz.refusal import Refusal, malformed
from igroskaz.rooms.record import TABLE
from igroskaz.rooms.room import Room
from igroskaz.storage.voices import Voices
from igroskaz.text import clean_text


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
    title = clean_text(title, "title")
    if len(title) > limits.TITLE_CHARACTERS:
        raise malformed("title_too_long", most=limits.TITLE_CHARACTERS)
    _store(room, book, {"key": TITLE, "type": TITLE, "text": title})


def correct(room: Room, book: Book, person: int, key: str, text: str) -> None:
    """Empty text leaves the phrase out of the book, and erases its sound."""
    phrase = next((phrase for phrase in book.tale.phrases if phrase.key == key), None)
    if phrase is None:
        raise Refusal("phrase_not_in_book")
    if not may_correct(book, person, phrase):
        raise Refusal("not_your_phrase", HTTPStatus.FORBIDDEN)
    text = clean_text(text)
    tale_reader = PLUGINS[book.game].tale_reader
    assert tale_reader
    _store(room, book, tale_reader.correction(phrase, text))
    if not text:
        Voices(room.log.path).erase(book.number, key)


def _store(room: Room, book: Book, news: Json) -> None:
    with room.event() as transaction:
        if transaction.record.play is None or transaction.record.games_begun != book.number:
            transaction.earlier_game = book.number
        transaction.news.append(news)
