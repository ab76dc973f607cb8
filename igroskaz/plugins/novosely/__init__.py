"""Novosely in the application."""
