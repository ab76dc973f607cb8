"""Which microphones each room listens to, and passing on what they heard."""
