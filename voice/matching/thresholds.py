"""The least score of a match that prompts a player, for each eagerness that a host can choose."""

EAGER = 0.3  # The matcher gives out nothing weaker.
NORMAL = 0.5
CAREFUL = 0.75
