"""The rows of a deck that was saved from a spreadsheet, or typed like one."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from games.deck_source import DeckError
from games.igroskaz.decks.headers import fields_of, kind_of
from games.igroskaz.decks.rows import Row, quoted
from games.titles import plain

SEPARATORS = ",;\t|"
ROWS_ABOVE_HEADER = 50
USUAL_COLUMNS = ("title", "kind", "interrupt", "words")
_NAMED_SEPARATOR = re.compile(r'\s*"?sep=([^\w\n"])', re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    separator: str
    header_row: int  # The cards begin after it.
    headers: list[str]
    columns: dict[str, int]  # By field.


def read_table(text: str) -> tuple[Iterator[Row], list[str]]:
    """Its rows, and the headers that mean nothing."""
    layout = _layout(text)
    used = layout.columns.values()
    ignored = [header for index, header in enumerate(layout.headers) if index not in used]
    return _rows(text, layout), ignored


def _layout(text: str) -> Layout:
    named = _NAMED_SEPARATOR.match(text)
    tops = {
        separator: _top(text, separator) for separator in (named[1] if named else "") + SEPARATORS
    }
    rows = [(separator, *row) for separator, top in tops.items() for row in top]
    for separator, number, cells in rows:
        columns = fields_of(cells)
        if "kind" in columns and columns.keys() & {"title", "text"}:
            names = [plain(cell) for cell in cells]
            for index in columns.values():
                if names.count(names[index]) > 1:
                    raise DeckError("column_twice", number, column=quoted(cells[index]))
            return Layout(separator, number, cells, columns)
    for separator, top in tops.items():
        if top and kind_of("".join(top[0][1][1:2])):
            return Layout(separator, 0, list(USUAL_COLUMNS), fields_of(USUAL_COLUMNS))
    for _, number, cells in rows:
        if known := fields_of(cells).keys() & {"title", "kind"}:
            raise DeckError("no_kind_column" if "title" in known else "no_title_column", number)
    raise DeckError("no_header" if text.strip(f"{SEPARATORS} \n") else "empty")


def _top(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """The first rows. Each line is read alone, so that a stray quote cannot hide the header."""
    lines = ((n, line) for n, line in enumerate(io.StringIO(text), 1) if line.strip(",;\t| \n"))
    return [(n, _cells(line, separator)) for n, line in islice(lines, ROWS_ABOVE_HEADER)]


def _cells(line: str, separator: str) -> list[str]:
    start = line[: csv.field_size_limit()]
    return next(csv.reader([start], delimiter=separator, skipinitialspace=True), [])


def _rows(text: str, layout: Layout) -> Iterator[Row]:
    number = layout.header_row
    lines = islice(io.StringIO(text), number, None)
    try:
        for cells in csv.reader(lines, delimiter=layout.separator, skipinitialspace=True):
            number += 1
            if "".join(cells).strip() and (row := _row(number, cells, layout)):
                yield row
    except csv.Error:
        raise DeckError("open_quote", number + 1) from None


def _row(number: int, cells: list[str], layout: Layout) -> Row | None:
    """None for a comment, or for the header over again."""
    fields = {field: "".join(cells[at : at + 1]) for field, at in layout.columns.items()}
    has_kind = kind_of(fields["kind"]) is not None
    if not has_kind and (cells[0].startswith("#") or fields_of(cells) == layout.columns):
        return None
    if _has_open_quote(cells, layout):
        raise DeckError("open_quote", number)
    width = len(layout.headers)
    if "".join(cells[width:]).strip():
        if not has_kind or layout.columns.get("words") != width - 1:
            raise DeckError("extra_cells", number, separator=layout.separator.strip() or "Tab")
        # A list of words that was typed without quotes.
        fields["words"] = ",".join(cells[width - 1 :])
    return Row(number, **fields)


def _has_open_quote(cells: list[str], layout: Layout) -> bool:
    """A quote that is not closed takes the following lines into its cell."""
    at = layout.columns["kind"]
    later = (line.split(layout.separator) for cell in cells for line in cell.split("\n")[1:])
    return any(len(parts) > max(at, 1) and kind_of(parts[at]) for parts in later)
