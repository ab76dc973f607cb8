"""From sound to meaning: sources, streaming, phrases, commands and the matcher."""
