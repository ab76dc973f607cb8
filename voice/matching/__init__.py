"""The matcher: which words of a phrase touch which cards."""
