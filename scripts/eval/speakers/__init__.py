"""Measures how well the listener tells who speaks."""
