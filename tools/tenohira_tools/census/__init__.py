"""Counts the firmware's calls in a tour of the simulator, to choose which functions to page."""
