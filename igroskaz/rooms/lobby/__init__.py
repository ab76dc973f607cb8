"""What people do with the room itself: seats, the choice of game and deck, bots and breaks."""
