"""A game's record, its stored form, and the library of them."""
