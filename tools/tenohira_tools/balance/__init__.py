"""Shows that the strategy games are games, by playing them without a screen."""
