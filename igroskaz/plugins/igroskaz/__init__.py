"""Igroskaz in the application."""
