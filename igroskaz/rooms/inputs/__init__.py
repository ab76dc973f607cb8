"""What comes into a room: taps on the offers of a view, and speech."""
