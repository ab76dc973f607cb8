"""Cutting text into words and sentences, and normalising it."""
