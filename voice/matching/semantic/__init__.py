"""The half of the matcher that judges by sentence embeddings."""
