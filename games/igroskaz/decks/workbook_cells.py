"""Reads a workbook from standard input, and writes its sheets as JSON, or the code of a refusal.

It runs as a process of its own. The library fills the whole rectangle around a sheet's cells, so a
few bytes can ask for gigabytes, and it ends the process when it cannot have them.
"""

import io
import json
import sys

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MEMORY_BYTES = 512 * 2**20
MOST_CELLS = 500_000
MOST_CHARACTERS = 4 * 2**20


def sheets_of(content: bytes) -> dict[str, list[list[str]]] | str:
    """The visible sheets by name, each with its rows from the first, or why there are none."""
    sheets, cells, characters = {}, 0, 0
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in workbook.sheets_metadata:
            if (about.typ, about.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells + (last_row + 1) * (last_column + 1)) > MOST_CELLS:
                return "workbook_too_large"
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            characters += sum(len(cell) for row in rows for cell in row)
            if characters > MOST_CHARACTERS:
                return "workbook_too_large"
            sheets[about.name] = rows
    except PasswordError:
        return "workbook_locked"
    except CalamineError as error:
        return "workbook_too_large" if "limit" in str(error) else "workbook"
    return sheets


def _text(value: object) -> str:
    """A spreadsheet keeps the title "1812" as the number 1812.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


if __name__ == "__main__":
    if sys.platform == "linux":  # Other systems do not enforce the limit.
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY or hard > MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, hard))
    json.dump(sheets_of(sys.stdin.buffer.read()), sys.stdout)
