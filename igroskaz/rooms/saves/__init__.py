"""A room in its saved form: typed records and steps, and their migrations."""
