"""Refereed matches between levels and USI engines."""
