"""The rows of a deck that was saved from a spreadsheet as text, or typed like one."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from games.deck_source import DeckError
from games.igroskaz.decks.columns import ROWS_ABOVE_HEADER, Columns, Lines, find_columns, row_of
from games.igroskaz.decks.headers import kind_of
from games.igroskaz.decks.rows import Row

SEPARATORS = ",;\t|"
_NAMED_SEPARATOR = re.compile(r'\s*"?sep=([^\w\n"]).*', re.IGNORECASE)


def read_table(text: str) -> tuple[Iterator[Row | DeckError], list[str]]:
    """Its rows, with a mistake in place of each that cannot be split; and the unused headers."""
    separators = SEPARATORS
    if named := _NAMED_SEPARATOR.match(text):
        separators = named[1] + separators
        text = "\n" * named[0].count("\n") + text[named.end() :]
    separator, columns = find_columns({each: _top(text, each) for each in separators})
    return _rows(text, separator, columns), columns.ignored


def _top(text: str, separator: str) -> Lines:
    """The first rows. Each line is read alone, so that a stray quote cannot hide the header."""
    lines = ((n, line) for n, line in enumerate(io.StringIO(text), 1) if line.strip(",;\t| \n"))
    return [(n, _cells(line, separator)) for n, line in islice(lines, ROWS_ABOVE_HEADER)]


def _cells(line: str, separator: str) -> list[str]:
    start = line[: csv.field_size_limit()]
    return next(csv.reader([start], delimiter=separator, skipinitialspace=True), [])


def _rows(text: str, separator: str, columns: Columns) -> Iterator[Row | DeckError]:
    number = columns.header_row
    lines = islice(io.StringIO(text), number, None)
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            if not "".join(cells).strip():
                continue
            if _has_open_quote(cells, separator, columns):
                break
            if row := row_of(number, cells, columns):
                yield _with_extra_cells(row, cells, separator, columns)
        else:
            return
    except csv.Error:
        number += 1
    # The rows after it can no longer be told apart, so none of them is checked.
    yield DeckError("open_quote", number)


def _with_extra_cells(
    row: Row, cells: list[str], separator: str, columns: Columns
) -> Row | DeckError:
    """Cells beyond the last column are taken for a list of words that was typed without quotes."""
    width = len(columns.headers)
    if not "".join(cells[width:]).strip():
        return row
    if kind_of(row.kind) is None or columns.places.get("words") != width - 1:
        return DeckError("extra_cells", row.number, separator=separator.strip() or "Tab")
    return replace(row, words=",".join(cells[width - 1 :]))


def _has_open_quote(cells: list[str], separator: str, columns: Columns) -> bool:
    """A quote that is not closed takes the following lines into its cell."""
    at = columns.places["kind"]
    later = (line.split(separator) for cell in cells for line in cell.split("\n")[1:])
    return any(len(parts) > max(at, 1) and kind_of(parts[at]) for parts in later)
