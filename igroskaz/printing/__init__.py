"""Decks as cards to print and cut out."""
