"""Whisper, tuned to transcribe a growing utterance again and again on a CPU."""
