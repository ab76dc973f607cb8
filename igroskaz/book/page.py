"""A book as one HTML file, which runs nothing and fetches nothing."""

from functools import partial
from pathlib import Path

from markupsafe import Markup

from igroskaz.book import wording
from igroskaz.book.books import Book
from igroskaz.plugin_api.registry import PLUGINS
from igroskaz.plugin_api.tale import Card, Passage
from igroskaz.standalone import typeface
from igroskaz.standalone.html import PICTURES, POLICY, drawing, inline, painted, templates
from igroskaz.storage.voices import Voices
from igroskaz.words import say

TEMPLATES = templates(Path(__file__).parent)


def as_html(book: Book, voices: Voices) -> str:
    plugin = PLUGINS[book.game]
    pictures = painted(plugin.web)

    def picture(card: Card) -> str | None:
        return drawing(pictures[card.id]) if card.id in pictures else None

    def sound(passage: Passage) -> str | None:
        # Bare MP3 frames play on when they are joined, so a passage needs just one player.
        joined = b"".join(voices.read(book.number, phrase.key) for phrase in passage.phrases)
        return inline("audio/mpeg", joined) if joined else None

    return TEMPLATES.get_template("book.html").render(
        book=book,
        tale=book.tale,
        policy=POLICY,
        wording=wording,
        say=partial(say, book.lang),
        emblems=_markup(plugin.web / "emblems.svg"),
        card_styles=_markup(plugin.folder / "book.css"),
        picture=picture,
        sound=sound,
        drawing=lambda name: drawing(PICTURES / f"{name}.svg"),
        font=lambda style: inline("font/woff", typeface.woff(book.lang, style)),
    )


def _markup(path: Path) -> Markup:
    """A file of the game's plugin, which need not have it."""
    return Markup(path.read_text(encoding="utf-8") if path.is_file() else "")
