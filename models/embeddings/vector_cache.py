"""Vectors kept on disk by their text. A cache that fails costs time, and nothing else."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


class VectorCache:
    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, texts: Iterable[str]) -> dict[str, NDArray[np.float16]]:
        """The flattened vectors of those texts that are kept."""
        found = {}
        with suppress(sqlite3.Error), self._open() as database:
            for text in texts:
                query = database.execute("SELECT data FROM vectors WHERE text = ?", [_key(text)])
                if row := query.fetchone():
                    found[text] = np.frombuffer(row[0], np.float16)
        return found

    def put(self, vectors: Mapping[str, NDArray[np.float16]]) -> None:
        rows = [(_key(text), data.tobytes()) for text, data in vectors.items()]
        with suppress(sqlite3.Error), self._open() as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path)) as database, database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS vectors (text BLOB PRIMARY KEY, data BLOB)"
            )
            yield database


def _key(text: str) -> bytes:
    return text.encode("utf-8", "replace")
