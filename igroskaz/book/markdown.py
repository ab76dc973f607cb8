"""A book as Markdown."""

import html
import re
from collections.abc import Iterator

from igroskaz.book import wording
from igroskaz.book.books import Book
from igroskaz.plugin_api.tale import Card
from igroskaz.words import say

MARKS = re.compile(r"[\\`*_{}\[\]#|~$^]|^[-+=:]|(?<=\w):(?=//)")
NUMBERING = re.compile(r"^(\d+)([.)])")


def as_markdown(book: Book) -> str:
    return "\n\n".join(filter(None, _blocks(book))) + "\n"


def _blocks(book: Book) -> Iterator[str]:
    lang, tale = book.lang, book.tale
    yield f"# {_plain(book.title)}"
    if book.names:
        yield _plain(f"{say(lang, 'book.told_by')} {wording.together(lang, book.names)}")
    yield _plain(wording.day(book))
    for passage in tale.passages:
        entrance = say(lang, f"book.entrances.{passage.entrance}", name=book.names[passage.seat])
        yield f"## {_plain(entrance)}"
        for scene in passage.scenes:
            yield _plain(" ".join(phrase.text for phrase in scene.phrases))
            yield "\n".join(_card(book, card) for card in scene.cards)
    if tale.ending and tale.ender is not None:
        yield f"## {_plain(say(lang, 'book.entrances.ends', name=book.names[tale.ender]))}"
        yield f"> {_plain(tale.ending)}"
    yield f"*{wording.last_words(book)}*"
    if tale.winners:
        yield f"## {wording.laurels(book)}: {_plain(wording.winners(book))}"
    if tale.scores:
        head = f"| {say(lang, 'book.teller')} | {say(lang, 'book.applause')} |\n|---|--:|"
        rows = (f"| {_plain(book.names[seat])} | {n} |" for seat, n in wording.ranking(book))
        yield "\n".join([head, *rows])


def _card(book: Book, card: Card) -> str:
    kind = say(book.lang, f"{book.game}.kinds.{card.kind}")
    applause = f" 👏 {card.applause}" if card.applause else ""
    return f"- **{_plain(card.title)}** ({kind}){applause}"


def _plain(text: str) -> str:
    """People's words, with nothing in them that Markdown would obey."""
    line = MARKS.sub(r"\\\g<0>", " ".join(text.split()))
    return html.escape(NUMBERING.sub(r"\1\\\2", line), quote=False)
