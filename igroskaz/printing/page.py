"""A pack as one HTML file to print."""

from functools import partial
from pathlib import Path

from markupsafe import Markup

from igroskaz.plugin_api.pack import Pack
from igroskaz.standalone import typeface
from igroskaz.standalone.html import PICTURES, POLICY, drawing, inline, templates
from igroskaz.words import say

FOLDER = Path(__file__).parent


def title(game: str, lang: str) -> str:
    return say(lang, "printing.title", game=say(lang, f"{game}.title"))


def as_html(pack: Pack, game: str, lang: str) -> str:
    template = templates(FOLDER, pack.templates).get_template("cards.html")
    return template.render(
        pack=pack,
        lang=lang,
        title=title(game, lang),
        policy=POLICY,
        say=partial(say, lang),
        symbols=Markup(pack.symbols.read_text(encoding="utf-8") if pack.symbols else ""),
        feather=drawing(PICTURES / "feather.svg"),
        font=lambda style: inline("font/woff", typeface.woff(lang, style)),
    )
