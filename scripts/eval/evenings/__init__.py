"""Plays scripted evenings of Igroskaz by voice, and grades what the game makes of each line."""
