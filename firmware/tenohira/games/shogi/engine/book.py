"""The opening book, searched where it lies in flash.

After HEADER the file holds sorted entries of seven bytes: the position's key, a move (high byte
first) and the move's weight. A position has one entry for each of its moves.
"""

from binascii import crc32

from micropython import const

from tenohira.files import beside
from tenohira.rng import Random

from ..codes import NO_MOVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..position import Position

BOOK_FILE = beside(__file__, "book.bin")
HEADER = b"tenohira book 1\n"

_ENTRY = const(7)


def book_key(position: "Position") -> bytes:
    """Not the kernel's key, which is free to change with the search."""
    return crc32(position.hands, crc32(position.board, position.side)).to_bytes(4, "big")


def book_moves(position: "Position", path: str = BOOK_FILE) -> "list[tuple[int, int]]":
    """(move, weight) for a position. A book that is absent or of another version has none."""
    key = book_key(position)
    moves: list[tuple[int, int]] = []
    try:
        with open(path, "rb") as file:
            if file.read(len(HEADER)) != HEADER:
                return moves
            low, high = 0, (file.seek(0, 2) - len(HEADER)) // _ENTRY
            while low < high:
                middle = (low + high) // 2
                file.seek(len(HEADER) + middle * _ENTRY)
                if file.read(4) < key:
                    low = middle + 1
                else:
                    high = middle
            file.seek(len(HEADER) + low * _ENTRY)
            while len(entry := file.read(_ENTRY)) == _ENTRY and entry[:4] == key:
                move = entry[4] << 8 | entry[5]
                if entry[6] and position.is_legal(move):
                    moves.append((move, entry[6]))
    except OSError:
        pass
    return moves


def book_move(position: "Position", seed: int, path: str = BOOK_FILE) -> int:
    """A legal move, drawn by weight, or NO_MOVE. Keep one seed for a game."""
    moves = book_moves(position, path)
    if moves:
        draw = Random(seed ^ position.key()).below(sum(weight for _, weight in moves))
        for move, weight in moves:
            draw -= weight
            if draw < 0:
                return move
    return NO_MOVE
