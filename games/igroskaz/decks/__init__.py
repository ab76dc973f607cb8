"""The built-in decks, and reading a host's own from a file."""
