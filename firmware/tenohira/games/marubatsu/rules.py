"""The rules of noughts and crosses.

A grid is a string of nine characters in reading order, such as "o...x....". Noughts move first,
so the grid alone says whose turn it is.
"""

NOUGHT = "o"
CROSS = "x"
EMPTY = "."
START = EMPTY * 9
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def other(mark: str) -> str:
    return CROSS if mark == NOUGHT else NOUGHT


def to_move(grid: str) -> str:
    return NOUGHT if grid.count(EMPTY) % 2 else CROSS


def empty_squares(grid: str) -> list[int]:
    return [square for square in range(9) if grid[square] == EMPTY]


def winning_lines(grid: str) -> list[tuple[int, int, int]]:
    """The completed lines. A last move can complete two."""
    return [(a, b, c) for a, b, c in LINES if EMPTY != grid[a] == grid[b] == grid[c]]


def winner(grid: str) -> str | None:
    lines = winning_lines(grid)
    return grid[lines[0][0]] if lines else None


def is_over(grid: str) -> bool:
    return EMPTY not in grid or winner(grid) is not None


def play(grid: str, square: int) -> str:
    """The grid after the side to move has marked the square."""
    if square not in empty_squares(grid) or is_over(grid):
        raise ValueError("square %r cannot be played in %s" % (square, grid))
    return grid[:square] + to_move(grid) + grid[square + 1 :]
