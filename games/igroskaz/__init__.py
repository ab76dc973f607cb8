"""Igroskaz: friends tell one story from secret cards."""
