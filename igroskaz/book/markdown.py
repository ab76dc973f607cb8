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
    yield f"# {_escaped(book.title)}"
    if book.names:
        yield _escaped(f"{say(lang, 'book.told_by')} {wording.listed(lang, book.names)}")
    yield _escaped(wording.day(book))
    for passage in tale.passages:
        entrance = say(lang, f"book.entrances.{passage.entrance}", name=book.names[passage.seat])
        yield f"## {_escaped(entrance)}"
        for scene in passage.scenes:
            yield _escaped(" ".join(phrase.text for phrase in scene.phrases))
            yield "\n".join(_card(book, card) for card in scene.cards)
    if tale.ending and tale.ender is not None:
        yield f"## {_escaped(say(lang, 'book.entrances.ends', name=book.names[tale.ender]))}"
        yield f"> {_escaped(tale.ending)}"
    yield f"*{wording.closing_line(book)}*"
    if tale.winners:
        yield f"## {wording.winners_heading(book)}: {_escaped(wording.winners(book))}"
    if tale.scores:
        head = f"| {say(lang, 'book.teller')} | {say(lang, 'book.applause')} |\n|---|--:|"
        rows = (f"| {_escaped(book.names[seat])} | {n} |" for seat, n in wording.ranking(book))
        yield "\n".join([head, *rows])


def _card(book: Book, card: Card) -> str:
    kind = say(book.lang, f"{book.game}.kinds.{card.kind}")
    applause = f" 👏 {card.applause}" if card.applause else ""
    return f"- **{_escaped(card.title)}** ({kind}){applause}"


def _escaped(text: str) -> str:
    """Escape users' text, so that Markdown shows it as it is."""
    line = MARKS.sub(r"\\\g<0>", " ".join(text.split()))
    return html.escape(NUMBERING.sub(r"\1\\\2", line), quote=False)
