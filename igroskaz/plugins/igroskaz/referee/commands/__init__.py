"""Spoken commands, as the same moves that buttons make."""
