"""Before a game: setting one up, the settings, the player's results and the guide."""
