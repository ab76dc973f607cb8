"""A whole game in one folder, which no shared file knows of."""
