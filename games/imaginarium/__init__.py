"""Imaginarium: one player gives an association for a picture, and the others try to find it."""
