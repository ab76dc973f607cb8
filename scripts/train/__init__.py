"""Fits that write the matcher's data files."""
