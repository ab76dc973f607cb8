"""Imaginarium in the application."""
