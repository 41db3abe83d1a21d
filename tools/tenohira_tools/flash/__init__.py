"""Finds an attached board, and installs MicroPython and Tenohira on it."""
