"""Igroskaz, a voice party game."""
