"""Cuts timed words into phrases. It knows no recogniser."""
