"""Drawing and stylus input, with no knowledge of any game or board."""
