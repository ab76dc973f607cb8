"""From frames of sound to previews, phrases, mentions and commands."""
