"""The book's own words, such as its date and headings, shared by HTML and Markdown."""

from collections.abc import Sequence
from datetime import date

from games.game import Seat
from igroskaz.book.books import Book
from igroskaz.words import say, words


def listed(lang: str, names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return say(lang, "book.together", others=", ".join(names[:-1]), last=names[-1])


def day(book: Book) -> str:
    if book.told is None:
        return ""
    told = date.fromtimestamp(book.told)
    month = words(book.lang)["book"]["months"][told.month - 1]
    return say(book.lang, "book.date", day=told.day, month=month, year=told.year)


def closing_line(book: Book) -> str:
    if book.tale.ending:
        return say(book.lang, "book.the_end")
    if not book.going_on:
        return say(book.lang, f"{book.game}.unfinished")
    return say(book.lang, "book.to_be_continued" if book.tale.passages else "book.blank")


def winners_heading(book: Book) -> str:
    return say(book.lang, f"{book.game}.{'winners' if len(book.tale.winners) > 1 else 'winner'}")


def winners(book: Book) -> str:
    return listed(book.lang, [book.names[seat] for seat in book.tale.winners])


def ranking(book: Book) -> list[tuple[Seat, int]]:
    """Seats with their applause, the winners first."""
    won = book.tale.winners
    return sorted(enumerate(book.tale.scores), key=lambda row: (row[0] not in won, -row[1]))
