"""The play screen, and what opens over it."""
