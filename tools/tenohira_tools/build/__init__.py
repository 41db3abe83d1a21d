"""Turns the sources into exactly the files that go on a board."""
