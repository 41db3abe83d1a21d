"""How strong each level is, from matches between them."""

# By level, Classic first. Only differences are measured: level 1 is put at 500.
LEVEL_ELO = (680, 500, 760, 1140, 1500, 1830, 2120, 2500, 2750, 3040, 3400)


def weakest_first() -> "list[int]":
    """The levels, with Classic among them."""
    return sorted(range(len(LEVEL_ELO)), key=lambda level: LEVEL_ELO[level])
