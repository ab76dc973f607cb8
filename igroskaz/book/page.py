"""A book as one HTML file, which runs nothing and fetches nothing."""

import base64
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from igroskaz.book import typeface, wording
from igroskaz.book.tale import Card, Passage
from igroskaz.book.volumes import Book
from igroskaz.storage.voices import Voices
from igroskaz.words import say

HERE = Path(__file__).parent
WEB = HERE.parent / "web"
PICTURES = WEB / "pictures"
POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "media-src data:; base-uri 'none'; form-action 'none'"
)
TEMPLATES = Environment(
    loader=FileSystemLoader(HERE),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def as_html(book: Book, voices: Voices) -> str:
    # An id may come from the host's own deck, so it never becomes a path.
    painted = {path.stem: path for path in (PICTURES / "cards").glob("*.svg")}

    def picture(card: Card) -> str | None:
        return _drawing(painted[card.id]) if card.id in painted else None

    def sound(passage: Passage) -> str | None:
        # Bare MP3 frames play on when they are joined, so a passage needs just one player.
        joined = b"".join(voices.read(book.number, phrase.key) for phrase in passage.phrases)
        return _inline("audio/mpeg", joined) if joined else None

    emblems = (WEB / "games" / book.game / "emblems.svg").read_text(encoding="utf-8")
    return TEMPLATES.get_template("book.html").render(
        book=book,
        tale=book.tale,
        policy=POLICY,
        wording=wording,
        say=partial(say, book.lang),
        emblems=Markup(emblems),
        picture=picture,
        sound=sound,
        drawing=lambda name: _drawing(PICTURES / f"{name}.svg"),
        font=lambda style: _inline("font/woff", typeface.woff(book.lang, style)),
    )


def _drawing(path: Path) -> str:
    return _inline("image/svg+xml", path.read_bytes())


def _inline(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
