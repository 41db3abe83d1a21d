"""The system around the games: the event loop, the launcher, settings, storage and power."""
