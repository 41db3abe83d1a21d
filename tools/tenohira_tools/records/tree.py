"""Walking the lines of a record with a Game that follows along."""

from array import array
from collections.abc import Iterator

from tenohira.games.shogi.game import Game
from tenohira.games.shogi.records.record import UNKNOWN_TIME, Line, Record


def go_to(game: Game, record: Record, line: Line, plies: int) -> None:
    """Set the game to where `line` stands after `plies` moves from the start."""
    path = line.moves[: plies - line.ply]
    while line is not record.main:
        parent = record.lines[line.parent]
        path = parent.moves[: line.ply - parent.ply] + path
        line = parent
    shared = _shared_length(game.moves, path)
    game.rewind(shared)
    game.extend(path[shared:])


def variations(record: Record) -> dict[int, list[int]]:
    """The numbers of the lines that branch from each line."""
    children: dict[int, list[int]] = {number: [] for number in range(len(record.lines))}
    for number, line in enumerate(record.lines[1:], 1):
        children[line.parent].append(number)
    return children


def depth_first(record: Record) -> Iterator[int]:
    """Line numbers in KIF's order: after each line come its variations, the latest first."""
    children = variations(record)
    waiting = [0]
    while waiting:
        number = waiting.pop()
        yield number
        waiting += sorted(children[number], key=lambda child: (record.lines[child].ply, -child))


def timed_moves(line: Line) -> Iterator[tuple[int, int]]:
    """Each move with its seconds, or UNKNOWN_TIME."""
    for index, move in enumerate(line.moves):
        yield move, line.times[index] if index < len(line.times) else UNKNOWN_TIME


def time_used(record: Record, line: Line) -> list[int]:
    """The seconds spent before a line begins, by the first mover and by the second."""
    used = [0, 0]
    while line is not record.main:
        parent = record.lines[line.parent]
        for ply, seconds in enumerate(parent.times[: line.ply - parent.ply], parent.ply):
            used[ply % 2] += max(seconds, 0)
        line = parent
    return used


def _shared_length(first: "array[int]", second: "array[int]") -> int:
    """By bisection, so that the comparing is done in C."""
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        if first[low:middle] == second[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
