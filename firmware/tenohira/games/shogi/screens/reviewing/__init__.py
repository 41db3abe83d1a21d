"""The library, and the review and analysis of a record."""
