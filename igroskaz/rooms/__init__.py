"""Rooms: who sits at a table, what they may do, and what each of them sees."""
