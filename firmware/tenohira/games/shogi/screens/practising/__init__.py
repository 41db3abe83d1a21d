"""Practising openings: the list of lines, and the board on which one is played."""
