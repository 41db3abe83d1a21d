"""The game in play: its players, clock and opponent, its beginning and its end."""
