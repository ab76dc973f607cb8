"""Finds which column of a table holds what, whether the table is text or a workbook's sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from games.deck_source import DeckError
from games.igroskaz.decks.headers import fields_of, kind_of
from games.igroskaz.decks.rows import Row, quoted
from games.titles import plain

ROWS_ABOVE_HEADER = 50
USUAL_HEADERS = ("title", "kind", "interrupt", "words")

Lines: TypeAlias = Sequence[tuple[int, Sequence[str]]]
"""The rows that are not blank, each with its number and its cells."""


@dataclass(frozen=True)
class Columns:
    header_row: int  # The cards begin after it.
    headers: Sequence[str]
    places: Mapping[str, int]  # The index of each field's column.

    @property
    def ignored(self) -> list[str]:
        return [
            name for index, name in enumerate(self.headers) if index not in self.places.values()
        ]


def find_columns(candidates: Mapping[str, Lines]) -> tuple[str, Columns]:
    """Which of these readings of a table's first rows is a deck, and its columns.

    Text has one reading for each separator that it may use.
    """
    rows = [(key, number, cells) for key, lines in candidates.items() for number, cells in lines]
    for key, number, cells in rows:
        places = fields_of(cells)
        if "kind" in places and places.keys() & {"title", "text"}:
            names = [plain(cell) for cell in cells]
            for index in places.values():
                if names.count(names[index]) > 1:
                    raise DeckError("column_twice", number, column=quoted(cells[index]))
            return key, Columns(number, cells, places)
    for key, lines in candidates.items():
        if columns := _without_header(lines):
            return key, columns
    for _, number, cells in rows:
        if known := fields_of(cells).keys() & {"title", "kind"}:
            raise DeckError("no_kind_column" if "title" in known else "no_title_column", number)
    raise DeckError("no_header" if rows else "empty")


def row_of(number: int, cells: Sequence[str], columns: Columns) -> Row | None:
    """None for a comment, or for the header over again."""
    fields = {field: "".join(cells[at : at + 1]) for field, at in columns.places.items()}
    if kind_of(fields["kind"]) is None and (
        _is_comment(cells) or fields_of(cells) == columns.places
    ):
        return None
    return Row(number, **fields)


def _without_header(lines: Lines) -> Columns | None:
    """The usual order, if a row has a kind after its title and no row above is like a header."""
    rows = [cells for _, cells in lines if not _is_comment(cells)]
    margin = min((_blank_cells_before(cells) for cells in rows), default=0)
    for cells in rows:
        if kind_of("".join(cells[margin + 1 : margin + 2])):
            headers = ("",) * margin + USUAL_HEADERS
            return Columns(0, headers, fields_of(headers))
        if fields_of(cells).keys() & {"title", "kind"}:
            break
    return None


def _blank_cells_before(cells: Sequence[str]) -> int:
    return next((index for index, cell in enumerate(cells) if cell.strip()), len(cells))


def _is_comment(cells: Sequence[str]) -> bool:
    """A row like "#1 Fan,character" is a card."""
    return "".join(cells).lstrip().startswith("#") and not any(map(kind_of, cells[1:2]))
