"""Whisper, tuned to transcribe a growing stretch of speech again and again on a CPU."""
