"""Frames of sound in, timed words out. All of Whisper's decoding policy is here."""
