"""Drivers for the chips on a board. Each is handed its bus and pins."""
