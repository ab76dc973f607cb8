"""Players that the machine plays. Each sees what a phone sees, and taps what a phone can tap."""
