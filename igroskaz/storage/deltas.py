"""The difference between two JSON values, as JSON.

| Delta | Means |
|---|---|
| `[value]` | This value replaces the old one. |
| `{key: delta}` | These keys of an object change or are added. A delta of `[]` removes its key. |
| `["+", piece, ...]` | A list made of these pieces. |

A piece is `[value]` for a new item, `[start, count]` for a run of old items, or `{index: delta}`
for an old item that has changed.
"""

from typing import Any

from pydantic_core import to_json

PIECES = "+"
_ABSENT = object()


def delta(old: Any, new: Any) -> Any:
    """None if they are the same."""
    if old is new:
        return None
    if isinstance(old, dict) and isinstance(new, dict):
        return _of_objects(old, new)
    if isinstance(old, list) and isinstance(new, list) and old and new:
        return _of_lists(old, new)
    return None if type(old) is type(new) and old == new else [new]


def apply(old: Any, change: Any) -> Any:
    """The new value. It shares its unchanged parts with the old one, which stays as it was."""
    if isinstance(change, dict):
        new = dict(old)
        for key, inner in change.items():
            if inner == []:
                del new[key]
            else:
                new[key] = apply(old.get(key), inner)
        return new
    if len(change) == 1:
        return change[0]
    items = []
    for piece in change[1:]:
        if isinstance(piece, dict):
            items += [apply(old[int(index)], inner) for index, inner in piece.items()]
        else:
            items += piece if len(piece) == 1 else old[piece[0] : piece[0] + piece[1]]
    return items


def _of_objects(old: dict[str, Any], new: dict[str, Any]) -> Any:
    order = [*(key for key in old if key in new), *(key for key in new if key not in old)]
    if order != list(new):
        return [new]
    changes: dict[str, Any] = {key: [] for key in old if key not in new}
    for key, value in new.items():
        before = old.get(key, _ABSENT)
        if before is not value and (change := delta(before, value)) is not None:
            changes[key] = change
    return changes or None


def _of_lists(old: list[Any], new: list[Any]) -> Any:
    # Items are compared as text, because True equals 1 in Python.
    if to_json(old) == to_json(new):
        return None
    texts = [to_json(item) for item in old]
    places = {text: index for index, text in reversed(list(enumerate(texts)))}
    pieces: list[Any] = []
    run_end = None  # Where in the old list the last piece ends, if it is a run.
    for index, item in enumerate(new):
        text = to_json(item)
        if run_end is not None and texts[run_end : run_end + 1] == [text]:
            pieces[-1][1] += 1
            run_end += 1
        elif text in places:
            pieces.append([places[text], 1])
            run_end = places[text] + 1
        else:
            changed = len(old) == len(new) and isinstance(item, dict | list)
            pieces.append({str(index): delta(old[index], item)} if changed else [item])
            run_end = None
    return [PIECES, *pieces]
