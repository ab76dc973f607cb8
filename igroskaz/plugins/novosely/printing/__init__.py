"""Novosely's cards, to print."""
