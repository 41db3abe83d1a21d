"""What a player is inclined to do before it looks ahead: a bias for or against each root move."""

from .state import Frame, Search

_ODDEST = -1024  # the rank of a move with a fiftieth of the likeliest one's odds


def set_habits(search: Search, intention: int, resolve: int, instinct: int) -> None:
    if search.intention and not search.noise:
        search.overwritten = 1  # the table's scores favour the last intention
    search.intention = intention
    search.resolve = resolve
    search.instinct = instinct


def with_habits(search: Search, frame: Frame, move: int, bias: int) -> int:
    """`move` has just been picked, and `bias` is its misjudgement by chance."""
    if move == search.intention:
        return search.noise + search.resolve
    return bias + ((max(min(search.ranks[frame.next - 1], 0), _ODDEST) * search.instinct) >> 8)
