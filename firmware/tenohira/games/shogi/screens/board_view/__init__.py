"""The picture of a position, and the stylus on it: what every board screen is made of."""
