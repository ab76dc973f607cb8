"""The rows of a deck in a workbook: .xlsx, .xls or .ods."""

import json
import subprocess
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

from games.deck_source import DeckError
from games.igroskaz.decks.columns import ROWS_ABOVE_HEADER, find_columns, row_of
from games.igroskaz.decks.rows import Row, quoted

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls.
READER = Path(__file__).with_name("workbook_cells.py")
READING_SECONDS = 30
OUT_OF_MEMORY = (b"memory allocation", b"MemoryError")  # As Rust and Python report it.


def is_workbook(content: bytes) -> bool:
    return content.startswith(SIGNATURES)


def read_workbook(content: bytes) -> tuple[list[Row], list[str]]:
    """The rows of every sheet that holds cards, and the other sheets and unused headers."""
    sheets = {
        name: filled
        for name, lines in _sheets(content).items()
        if (filled := [(n, cells) for n, cells in enumerate(lines, 1) if "".join(cells).strip()])
    }
    rows: list[Row] = []
    ignored: list[str] = []
    refusals: list[DeckError] = []
    for name, lines in sheets.items():
        sheet = quoted(name) if len(sheets) > 1 else None
        try:
            _, columns = find_columns({name: list(islice(lines, ROWS_ABOVE_HEADER))})
        except DeckError as refusal:
            if refusal.code == "column_twice":
                raise
            refusals.append(refusal)
            ignored.append(name)
            continue
        ignored += columns.ignored
        found = (row_of(n, cells, columns) for n, cells in lines if n > columns.header_row)
        rows += (replace(row, sheet=sheet) for row in found if row)
    if refusals and not rows:
        raise refusals[0]
    return rows, ignored


def _sheets(content: bytes) -> dict[str, list[list[str]]]:
    command = [sys.executable, "-P", str(READER)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=READING_SECONDS)
    except subprocess.TimeoutExpired:
        raise DeckError("workbook_too_large") from None
    if done.returncode:
        too_large = any(words in done.stderr for words in OUT_OF_MEMORY)
        raise DeckError("workbook_too_large" if too_large else "workbook")
    answer: dict[str, list[list[str]]] | str = json.loads(done.stdout)
    if isinstance(answer, str):
        raise DeckError(answer)
    return answer
