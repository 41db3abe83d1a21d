"""The four opponents. None of them searches.

Each is a function from a grid to the squares that it would play, and chance picks among those.
A test can therefore walk everything that an opponent might ever do.
"""

from micropython import const

from tenohira.games.marubatsu.rules import EMPTY, LINES, empty_squares, other, to_move

_CENTRE = const(4)
_CORNERS = (0, 2, 6, 8)
_QUARTER_TURN = (6, 3, 0, 7, 4, 1, 8, 5, 2)

# Where Unbeatable departs from Scoring, with "*" on the square to play. Each rule holds in all
# four rotations. A trap is a position that a player can lose without overlooking two in a row.
_RULES = (
    # Scoring takes the far corner here and loses to a fork in the near one.
    "*o.ox....",
    # Crosses lose if they now take a corner, as the block makes a fork.
    "o...x...*",
    # Noughts lose if they now threaten from the free edge that is opposite theirs.
    "o...xo..*",
    "o...x..o*",
)


def finishing_squares(grid: str, mark: str) -> list[int]:
    """The squares, in reading order, that would give the mark three in a row."""
    squares = []
    for line in LINES:
        marks = grid[line[0]] + grid[line[1]] + grid[line[2]]
        if marks.count(mark) == 2 and EMPTY in marks:
            squares.append(line[marks.index(EMPTY)])
    return sorted(set(squares))


def urgent_squares(grid: str) -> list[int]:
    """The squares that win now, else those that block the enemy's two in a row."""
    own = to_move(grid)
    return finishing_squares(grid, own) or finishing_squares(grid, other(own))


def scores(grid: str) -> list[int]:
    """What each square is worth to the side to move, in Scoring's eyes."""
    own = to_move(grid)
    worth = [0] * 9
    for line in LINES:
        marks = grid[line[0]] + grid[line[1]] + grid[line[2]]
        balance = marks.count(own) - marks.count(other(own))
        for square in line:
            worth[square] += 10 * balance
    opposite_corners = EMPTY not in grid[0] + grid[8] or EMPTY not in grid[2] + grid[6]
    for corner in _CORNERS:
        worth[corner] += 1
        if opposite_corners and grid[_CENTRE] == EMPTY:
            worth[corner] += 15
    if grid.count(EMPTY) == 8:
        worth[_CENTRE] += 50
    return worth


def reach(grid: str) -> list[int]:
    return urgent_squares(grid) or empty_squares(grid)


def scoring(grid: str) -> list[int]:
    urgent = urgent_squares(grid)
    if urgent:
        return urgent[:1]
    worth = scores(grid)
    holds_centre = grid[_CENTRE] == to_move(grid)
    squares = [square for square in empty_squares(grid) if worth[square] or holds_centre]
    if not squares:
        return empty_squares(grid)
    return [max(squares, key=lambda square: worth[square])]


def ruled_squares(grid: str) -> list[tuple[int, str]]:
    """The square that one of Unbeatable's rules names, if any does: as "safe" or as a "trap"."""
    for number, rule in enumerate(_RULES):
        for _ in range(4):
            if rule.replace("*", EMPTY) == grid:
                return [(rule.index("*"), "trap" if number else "safe")]
            rule = "".join([rule[square] for square in _QUARTER_TURN])
    return []


def unbeatable(grid: str) -> list[int]:
    return [square for square, _ in ruled_squares(grid)] or scoring(grid)


# By level, from 1. Random is content with any empty square.
OPPONENTS = (empty_squares, reach, scoring, unbeatable)
