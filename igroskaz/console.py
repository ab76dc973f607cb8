"""What every command prints in the same way, a game's own commands included."""

import json


class BadInput(Exception):
    """Something that the user gave cannot be used. The message is one line that names the cause."""


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)
