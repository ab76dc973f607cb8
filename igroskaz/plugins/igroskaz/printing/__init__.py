"""Igroskaz's cards, to print."""
