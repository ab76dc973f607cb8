"""Rules and decks: pure, with no clock, no torch and no I/O but reading a deck."""
