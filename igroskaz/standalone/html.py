"""Templates and inlined files for downloadable HTML, which runs no script and fetches nothing."""

import base64
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

WEB = Path(__file__).parents[1] / "web"
PICTURES = WEB / "pictures"
POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "media-src data:; base-uri 'none'; form-action 'none'"
)


def templates(*folders: Path) -> Environment:
    return Environment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def painted(web: Path) -> dict[str, Path]:
    """A game's built-in pictures by id. An id from a host's deck is never used as a path."""
    return {path.stem: path for path in (web / "pictures").glob("*.svg")}


def drawing(path: Path) -> str:
    return inline("image/svg+xml", path.read_bytes())


def inline(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
