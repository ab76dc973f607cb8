"""What every route needs, the server's and a game's alike: tokens, bodies, limits and errors."""
