"""Saved games: one SQLite file for each room."""
