"""Novosely: dice describe a house, and everyone looks for it at once."""
