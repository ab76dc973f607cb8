"""Referees: the one place where what was heard meets the rules of a game."""
