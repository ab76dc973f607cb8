"""The typeface of the screens: Vollkorn, by its project authors, under the Open Font License."""

from importlib.resources import files
from pathlib import Path

FOLDER: Path = Path(str(files("fontpkg_vollkorn"))) / "files"
