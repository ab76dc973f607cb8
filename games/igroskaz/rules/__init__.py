"""The rules of Igroskaz, one topic of the rulebook to a module."""
