"""Fetching models from huggingface.co, once."""


class ModelError(Exception):
    """A model cannot be had. The message is one line that names the cause."""
