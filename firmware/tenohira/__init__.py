"""Tenohira: the firmware."""
