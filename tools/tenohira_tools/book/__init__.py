"""Builds the opening book from the plans and lines in plans.toml."""
