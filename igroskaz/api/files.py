"""The headers of a file that a player takes away."""

import re
from urllib.parse import quote

from igroskaz.standalone.html import POLICY

PRIVATE = {"cache-control": "no-store"}
FILE_NAME_CHARACTERS = 60
FALLBACK_NAME = "igroskaz"


def file_headers(title: str, extension: str) -> dict[str, str]:
    return {
        **PRIVATE,
        "content-disposition": _disposition(title, extension),
        "content-security-policy": f"{POLICY}; frame-ancestors 'self'",
    }


def _disposition(title: str, extension: str) -> str:
    """The title as a file's name on any system: its letters and digits, and little else."""
    name = " ".join(re.findall(r"\w[\w-]*", title))[:FILE_NAME_CHARACTERS].strip() or FALLBACK_NAME
    plain = name if name.isascii() else FALLBACK_NAME
    return f"inline; filename=\"{plain}.{extension}\"; filename*=UTF-8''{quote(name)}.{extension}"
