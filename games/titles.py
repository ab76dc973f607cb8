"""Comparing the titles of cards."""

import unicodedata


def plain(text: str) -> str:
    """What is left of a title when differences that nobody would hear are taken out."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").split())
