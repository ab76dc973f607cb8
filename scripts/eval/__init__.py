"""Evaluations: how often the game hears and matches rightly."""
