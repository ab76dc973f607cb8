"""Reads spoken commands out of a phrase. Its words live in `languages`, one file a language."""
