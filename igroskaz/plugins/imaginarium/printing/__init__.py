"""Imaginarium's cards, to print."""
