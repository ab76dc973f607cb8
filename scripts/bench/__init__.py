"""The contestants of `bench_speech.py`, and its measures of a whole host."""
