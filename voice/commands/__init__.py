"""Reads spoken commands out of a phrase. Each game brings its own, as a file of templates."""
