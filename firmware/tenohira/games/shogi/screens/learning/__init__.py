"""The lessons, and their offer to a newcomer."""
