"""A mate problem, and the file of those that are shipped.

After HEADER come the COUNTS of each of LENGTHS, and then a RECORD for each problem, in that order:
eight pairs of square and piece and four kinds in the attacker's hand, both padded with zeros, and
the moves. The defender holds all other pieces. Version 1 has four counts of a byte each, and
pads every record to seven moves.
"""

import struct

from tenohira.files import beside
from tenohira.games.shogi.codes import KIND, SENTE
from tenohira.games.shogi.position import PIECES_IN_A_SET
from tenohira.games.shogi.sfen import ShogiError, format_move, format_sfen, parse_move, parse_sfen

PROBLEMS_FILE = beside(__file__, "problems.bin")
HEADER = b"tenohira problems 2\n"
COUNTS = ">6H"
RECORD = ">16s4s%dH"
LENGTHS = (1, 3, 5, 7, 9, 11)

_EMPTY_BOARD = parse_sfen("9/9/9/9/9/9/9/9/9 b -")[0]


class Problem:
    """The attacker is to move in `sfen`. `line` is the solution against the longest defence.

    In one that is `composed`, and not from a game, a futile interposition is no defence.
    """

    def __init__(self, sfen: str, line: "list[int]", composed: bool = False) -> None:
        self.sfen = sfen
        self.line = line
        self.plies = len(line)
        self.composed = composed


def format_problem(problem: Problem) -> str:
    return problem.sfen + " moves " + " ".join([format_move(move) for move in problem.line])


def parse_problem(text: str, composed: bool) -> Problem:
    sfen, moves = text.split(" moves ")
    return Problem(sfen, [parse_move(word) for word in moves.split()], composed)


def set_up(pieces: bytes, hand: bytes) -> "tuple[bytearray, bytearray, int]":
    """Board, hands and side, from pairs of square and piece and the kinds that sente holds."""
    board, hands = bytearray(_EMPTY_BOARD), bytearray(16)
    hands[9:] = PIECES_IN_A_SET[1:]
    for index in range(0, len(pieces), 2):
        if piece := pieces[index + 1]:
            board[pieces[index]] = piece
            hands[8 + (piece & KIND)] -= piece & KIND != 0
    for kind in hand:
        if kind:
            hands[kind] += 1
            hands[8 + kind] -= 1
    return board, hands, SENTE


def _read(path: str, plies: int, index: int) -> "tuple[int, bytes]":
    """How many problems have this length, and the record of one if there is such a one."""
    group = LENGTHS.index(plies)
    with open(path, "rb") as file:
        head = file.read(len(HEADER) + struct.calcsize(COUNTS))
        start, lengths = len(head), LENGTHS
        if head.startswith(b"tenohira problems 1\n"):
            start, lengths = len(HEADER) + 4, (7,) * 6
            counts = tuple(head[len(HEADER) : start] + bytes(6))
        elif head.startswith(HEADER) and start == len(HEADER) + struct.calcsize(COUNTS):
            counts = struct.unpack_from(COUNTS, head, len(HEADER))
        else:
            raise ShogiError("the file of mate problems is damaged or of another version")
        if not 0 <= index < counts[group]:
            return counts[group], b""
        for earlier in range(group):
            start += counts[earlier] * struct.calcsize(RECORD % lengths[earlier])
        size = struct.calcsize(RECORD % lengths[group])
        file.seek(start + index * size)
        record = file.read(size)
    if len(record) != size:
        raise ShogiError("the file of mate problems is cut short")
    return counts[group], record


def count(plies: int, path: str = PROBLEMS_FILE) -> int:
    return _read(path, plies, -1)[0]


def load(plies: int, index: int, path: str = PROBLEMS_FILE) -> Problem:
    """The problems of one length are numbered from 0."""
    record = _read(path, plies, index)[1]
    if not record:
        raise IndexError("no such problem")
    fields = struct.unpack_from(RECORD % plies, record)
    return Problem(format_sfen(*set_up(fields[0], fields[1])), list(fields[2:]), True)
