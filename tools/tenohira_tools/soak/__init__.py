"""A seeded random stylus, and the checks that every screen must pass under it."""
