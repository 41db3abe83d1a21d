"""Composes the mate problems, and has cshogi check them."""
