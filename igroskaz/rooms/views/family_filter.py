"""Masks swearing in a view as it is sent. What is stored stays as it was said."""

from typing import Any

from games.game import Json
from voice.text.profanity import mask

PLAYERS_WORDS = {"text", "words", "preview", "heard", "name"}
"""The fields, at any depth and in any game, that hold what a player said or typed."""


def masked(view: Json) -> Json:
    # Actions are posted back as they came, so they must not change.
    lang = view["lang"]
    return {key: part if key == "actions" else _masked(part, lang) for key, part in view.items()}


def _masked(value: Any, lang: str, field: str = "") -> Any:
    if isinstance(value, str):
        return mask(value, lang) if field in PLAYERS_WORDS else value
    if isinstance(value, dict):
        return {key: _masked(inner, lang, key) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(inner, lang, field) for inner in value]
    return value
