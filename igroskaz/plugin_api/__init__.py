"""What a game's plugin provides to the application, and what it may ask of a room."""
