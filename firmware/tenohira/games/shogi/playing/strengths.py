"""How strong each level is, and how much of that a handicap takes, from matches between them."""

# By level, Classic first. Only differences are measured: level 1 is put at 500.
LEVEL_ELO = (760, 500, 780, 1130, 1450, 1810, 2170, 2490, 2770, 3110, 3410)

# The percent of its Elo that the giver loses, in the order of HANDICAPS. It is measured for levels
# 4 and 6 by `tenohira_tools.match.handicaps`, and an estimate for the others and for people.
HANDICAP_COSTS = (0, 1, 1, 4, 4, 9, 14, 14, 15, 20, 20, 23, 27, 29, 29, 41)


def weakest_first() -> "list[int]":
    """The levels, with Classic among them."""
    return sorted(range(len(LEVEL_ELO)), key=lambda level: LEVEL_ELO[level])


def opposition(level: int, handicap: int = 0, person_gives: bool = False) -> int:
    """The rating that would make a game against a level, at a handicap, an even chance."""
    left = 100 - HANDICAP_COSTS[handicap]
    return LEVEL_ELO[level] * 100 // left if person_gives else LEVEL_ELO[level] * left // 100
