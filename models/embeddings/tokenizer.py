"""The embedding model's tokenizer, on a memory-mapped table.

The `tokenizers` library holds these 250,000 pieces in 280 MB and takes a second to load them. The
algorithm is short: of all the ways to cut a word into pieces, take the likeliest.
"""

import json
import os
import re
import unicodedata
from functools import lru_cache
from pathlib import Path

import numpy as np

OPENING, CLOSING, UNKNOWN = 0, 2, 3  # Token ids.
SPECIAL_TOKENS = 4
WORD_START = "▁"
PIECE_LETTERS = 16
UNKNOWN_LOG_LIKELIHOOD = -30.0  # Below that of every piece.
CACHED_WORDS = 20_000
_WORD = re.compile(r"\S{1,64}")


class Tokenizer:
    def __init__(self, tokenizer: Path, table: Path) -> None:
        try:
            rows = np.load(table, mmap_mode="r")
        except (OSError, ValueError, EOFError):
            _convert(tokenizer, table)
            rows = np.load(table, mmap_mode="r")
        self._pieces, self._ids, self._scores = (
            np.asarray(rows[field][0]) for field in ("piece", "id", "score")
        )
        self._cut = lru_cache(CACHED_WORDS)(self._cut_word)

    def split(self, text: str, limit: int) -> tuple[list[int], list[tuple[int, int]]]:
        """At most `limit` token ids, and for each the place of its piece in the text."""
        ids, spans = [OPENING], [(0, 0)]
        for word in _WORD.finditer(text):
            if len(ids) >= limit:
                break
            for index, start, end in self._cut(word.group()):
                ids.append(index)
                spans.append((word.start() + start, min(word.start() + end, word.end())))
        return [*ids[: limit - 1], CLOSING], [*spans[: limit - 1], (0, 0)]

    def _cut_word(self, word: str) -> tuple[tuple[int, int, int], ...]:
        word = WORD_START + unicodedata.normalize("NFKC", word)
        cuts = [
            (start, end)
            for end in range(1, len(word) + 1)
            for start in range(max(0, end - PIECE_LETTERS), end)
        ]
        wanted = np.array([word[start:end] for start, end in cuts], dtype=self._pieces.dtype)
        rows = np.minimum(self._pieces.searchsorted(wanted), len(self._pieces) - 1)
        exists = self._pieces[rows] == wanted
        best: dict[int, tuple[float, tuple[tuple[int, int, int], ...]]] = {0: (0, ())}
        for (start, end), row, known in zip(cuts, rows.tolist(), exists.tolist(), strict=True):
            if not known and end - start > 1:
                continue
            score, pieces = best[start]
            score += float(self._scores[row]) if known else UNKNOWN_LOG_LIKELIHOOD
            if end not in best or score > best[end][0]:
                index = int(self._ids[row]) if known else UNKNOWN
                best[end] = (score, (*pieces, (index, max(start - 1, 0), end - 1)))
        return best[len(word)][1]


def _convert(tokenizer: Path, table: Path) -> None:
    vocabulary = json.loads(tokenizer.read_text(encoding="utf-8"))["model"]["vocab"]
    ids = sorted(range(SPECIAL_TOKENS, len(vocabulary)), key=lambda index: vocabulary[index][0])
    # One record of three long columns: a search needs the pieces side by side.
    columns = [("id", "i4"), ("score", "f4"), ("piece", f"U{PIECE_LETTERS}")]
    rows = np.zeros(1, [(name, kind, (len(ids),)) for name, kind in columns])
    rows["id"] = ids
    rows["score"] = [vocabulary[index][1] for index in ids]
    rows["piece"] = [vocabulary[index][0] for index in ids]
    draft = table.with_suffix(f".{os.getpid()}.npy")  # Another process may be converting too.
    np.save(draft, rows)
    draft.replace(table)
