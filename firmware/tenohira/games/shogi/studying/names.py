"""Names the castles and strategies of a game, by the shapes in the tools' names.toml.

A game is replayed over 256 cells: the board in the middle, then sente's hand and names above it
and gote's below, so that gote's view of cell `n` is cell 256 - n. A shape is a list of clauses
about cells, and is looked at only when a move fills one of its own.

After HEADER, names.bin holds SIZES and four tables of those lengths, then a line for each name.

    starts    by cell from FIRST_CELL, two bytes: where its triggers begin
    triggers  a piece, and the number of a shape that it may complete
    places    by shape, two bytes: where it begins
    shapes    the last ply, CALM or 0, the move's origin or 0; the cells that it names, and 0;
              clauses, and 0. A clause is a count, plus NONE_OF, and so many cells and pieces
"""

import struct
from array import array
from binascii import crc32

from micropython import const

from tenohira.files import beside
from tenohira.games.shogi.codes import BISHOP, BOARD_SIZE, KIND, PAWN, PROMOTED, PROMOTES
from tenohira.games.shogi.game import is_handicap
from tenohira.games.shogi.sfen import START_SFEN, parse_sfen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Found = list[tuple[int, int, int]]  # the ply, the side and the name's number
    # The plies replayed and their checksum; the cells, hands, calm and side to move; the names.
    Progress = tuple[int, int, bytearray, bytearray, bool, int, Found]

NAMES_FILE = beside(__file__, "names.bin")
HEADER = b"tenohira names 1\n"
SIZES = "<5H"  # the number of castles, and the tables' lengths

LAST_PLY = const(100)  # later, a shape is an accident of the fight
BOARD_CELL = const(63)  # plus a square
FIRST_CELL = const(84)
HAND_CELL = const(172)  # plus a kind
NAME_CELL = const(180)  # plus a name's number
CALM = const(1)  # only pawns and bishops have been taken, and only bishops promoted
NONE_OF = const(128)
_OWNERS = const(48)


class Namer:
    """Names are numbered from 0: first `castles` of them, and then the strategies.

    A number holds only while `stamp` is the same. An id holds for good.
    """

    def __init__(self, path: str = NAMES_FILE) -> None:
        self._path = path
        with open(path, "rb") as file:
            if file.read(len(HEADER)) != HEADER:
                raise ValueError("the file of names is of another version")
            self.castles, starts, triggers, places, shapes = struct.unpack(SIZES, file.read(10))
            self._starts = array("H", file.read(starts))
            self._triggers = file.read(triggers)
            self._places = array("H", file.read(places))
            self._shapes = file.read(shapes)
            self._labels_at = file.tell()
        self.stamp = crc32(self._shapes) & 0xFFFFFF
        self._start = ""

    def labels(self) -> "Iterator[list[str]]":
        """Each name's id, English and Japanese, in the order of their numbers."""
        with open(self._path, "rb") as file:
            file.seek(self._labels_at)
            while line := file.readline():
                yield line.decode().rstrip().split("\t")

    def label(self, number: int) -> "list[str]":
        with open(self._path, "rb") as file:
            file.seek(self._labels_at)
            for _ in range(number):
                file.readline()
            return file.readline().decode().rstrip().split("\t")

    def find(self, start: str, moves: "Sequence[int]") -> "Found":
        """Every name that a side reaches by these legal moves, once, in the order of play."""
        if start != self._start:
            self._start, self._diagram = start, parse_sfen(start)
        board, hands, side = self._diagram[:3]
        self._cells = cells = bytearray(256)
        cells[BOARD_CELL + 21 : BOARD_CELL + BOARD_SIZE - 22] = board[21:-22]
        self._found: Found = []
        self._ply = self._origin = 0
        # A position that was set up has had no opening, but may have its castles already.
        self._calm = start == START_SFEN or is_handicap(start)
        if not self._calm:
            for shape in range(2 * len(self._places)):
                self._try(shape >> 1, shape & 1)
        self._hands, self._side = bytearray(hands), side
        self._replay(moves)
        return self._found

    def follow(self, start: str, moves: "array[int]", earlier: "Progress | None") -> "Progress":
        """Replays only what is new since `earlier`, which it uses up. Keeps two plies' names."""
        if earlier and earlier[1] == crc32(moves[: earlier[0]]):
            self._ply, _, self._cells, self._hands, self._calm, self._side, self._found = earlier
            self._replay(moves)
        else:
            self.find(start, moves)
        recent = [each for each in self._found if each[0] >= max(len(moves) - 1, 1)]
        checksum = crc32(moves[: self._ply])
        return self._ply, checksum, self._cells, self._hands, self._calm, self._side, recent

    def _replay(self, moves: "Sequence[int]") -> None:
        cells, hands, side = self._cells, self._hands, self._side
        for move in moves[self._ply : LAST_PLY]:
            self._ply += 1
            origin, target, own = move >> 7 & 127, BOARD_CELL + (move & 127), 16 << side
            taken = cells[target] & KIND
            if origin <= KIND:
                cells[target] = origin | own
                hands[side * 8 + origin] -= 1
                if not hands[side * 8 + origin]:
                    cells[256 - HAND_CELL - origin if side else HAND_CELL + origin] = 0
            else:
                origin += BOARD_CELL
                cells[target], cells[origin] = cells[origin], 0
                if move & PROMOTES:
                    self._calm = self._calm and cells[target] & KIND == BISHOP
                    cells[target] |= PROMOTED
            self._origin = 256 - origin if side else origin
            if taken:
                hands[side * 8 + taken] += 1
                self._calm = self._calm and taken in (PAWN, BISHOP)
                hand = 256 - HAND_CELL - taken if side else HAND_CELL + taken
                cells[hand] = taken | own
                self._notice(hand, side)
            self._notice(target, side)
            side = self._side = side ^ 1

    def _notice(self, cell: int, side: int) -> None:
        """Tries the shapes that the piece in this cell may have completed."""
        piece, triggers = self._cells[cell], self._triggers
        if side:
            cell, piece = 256 - cell, piece ^ _OWNERS
        cell -= FIRST_CELL
        for at in range(self._starts[cell], self._starts[cell + 1], 2):
            if triggers[at] == piece:
                self._try(triggers[at + 1], side)

    def _try(self, shape: int, side: int) -> None:
        shapes, cells, at = self._shapes, self._cells, self._places[shape]
        if self._ply > shapes[at] or shapes[at + 1] > self._calm:
            return
        if shapes[at + 2] and shapes[at + 2] != self._origin:
            return
        names_end = shapes.find(b"\0", at + 3)
        clause, turn = names_end + 1, _OWNERS * side
        while count := shapes[clause]:
            end, holds = clause + 1 + 2 * (count & ~NONE_OF), False
            for pair in range(clause + 1, end, 2):
                # For gote the index is negative, which counts from the other end.
                if cells[-shapes[pair] if side else shapes[pair]] == shapes[pair + 1] ^ turn:
                    holds = True
                    break
            if holds == (count > NONE_OF):
                return
            clause = end
        for cell in shapes[at + 3 : names_end]:
            self._name(256 - cell if side else cell)

    def _name(self, cell: int) -> None:
        side = int(cell < NAME_CELL)
        if not self._cells[cell]:
            self._cells[cell] = 16 << side
            self._found.append((self._ply, side, (256 - cell if side else cell) - NAME_CELL))

    def ids(self, found: "Found") -> "dict[str, dict[str, list[str]]]":
        """`castles` and `openings`, each with the ids of `sente` and `gote`."""
        ids = [label[0] for label in self.labels()]
        lists: list[list[str]] = [[], [], [], []]
        for _, side, number in found:
            lists[side + 2 * (number >= self.castles)].append(ids[number])
        return {
            "castles": {"sente": lists[0], "gote": lists[1]},
            "openings": {"sente": lists[2], "gote": lists[3]},
        }
