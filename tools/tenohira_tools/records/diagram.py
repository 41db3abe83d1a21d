"""KIF's board diagram (BOD). rsshogi reads and draws the board, and the hands are done here.

Left to itself, it writes twelve pawns as 歩12, reads that as one, and overlooks 上手番.
"""

import re

from rsshogi.core import Board
from rsshogi.record import Record as LibraryRecord

from tenohira.games.shogi.codes import (
    BISHOP,
    GOLD,
    GOTE,
    KIND,
    KNIGHT,
    LANCE,
    PAWN,
    ROOK,
    SENTE,
    SILVER,
    WALL,
)
from tenohira.games.shogi.notation import PIECE_NAMES, RANK_NAMES
from tenohira.games.shogi.records.record import RecordError
from tenohira.games.shogi.sfen import format_sfen, parse_sfen
from tenohira_tools.records.text import quote

# The full set, in the order in which a hand is written.
PIECE_COUNTS = {ROOK: 2, BISHOP: 2, GOLD: 4, SILVER: 4, KNIGHT: 4, LANCE: 4, PAWN: 18}
_COUNT_NAMES = ["", "", *RANK_NAMES[1:], "十", *("十" + name for name in RANK_NAMES[:8])]
_FILE_NUMBERS = "  ９ ８ ７ ６ ５ ４ ３ ２ １"
_BORDER = "+---------------------------+"
_CELL = "[v^]?[・玉王飛龍竜角馬金銀全桂圭香杏歩と]"
_ROW = re.compile(rf"\|((?:{_CELL}){{9}})\|?[一二三四五六七八九1-9]?")
_HELD = re.compile(
    "([飛角金銀桂香歩])([一二三四五六七八九十]{0,2}|[0-9]{1,2})(?=[飛角金銀桂香歩]|$)"
)


class Diagram:
    """Collects the lines of a diagram, in whatever order they come."""

    def __init__(self) -> None:
        self.rows: list[str] = []
        self.hands = bytearray(16)
        self.holds_the_rest: int | None = None
        self.side: int | None = None

    def add_row(self, text: str) -> None:
        match = _ROW.fullmatch("".join(text.replace("V", "v").split()))
        if not match or len(self.rows) == 9:
            raise RecordError(f"{quote(text)} is not one of a diagram's nine rows of nine squares")
        cells = re.findall(_CELL, match[1].replace("^", "").replace("王", "玉"))
        row = "".join(cell.rjust(2) for cell in cells)
        self.rows.append(f"|{row}|{RANK_NAMES[len(self.rows)]}")

    def set_hand(self, side: int, text: str) -> None:
        pieces = re.sub(r"[\s、,]", "", text)
        if pieces.startswith("残り"):
            self.holds_the_rest = side
        elif pieces not in ("", "なし", "無し"):
            if _HELD.sub("", pieces):
                raise RecordError(f"{quote(text)} is not a list of pieces in hand")
            for name, count in _HELD.findall(pieces):
                slot = side * 8 + PIECE_NAMES.index(name)
                self.hands[slot] = min(self.hands[slot] + _parse_count(count), 99)

    def sfen(self, default_side: int) -> str:
        if len(self.rows) != 9:
            raise RecordError(f"the diagram has {len(self.rows)} rows, not nine")
        # Without the lines around the board, rsshogi takes it for the even start.
        rows = [
            "後手の持駒：なし",
            _FILE_NUMBERS,
            _BORDER,
            *self.rows,
            _BORDER,
            "先手の持駒：なし",
        ]
        try:
            drawn = LibraryRecord.from_kif_str("\n".join(rows))
        except ValueError as error:
            raise RecordError(f"the diagram cannot be read: {error}")
        board = parse_sfen(drawn.init_position_sfen)[0]
        if self.holds_the_rest is not None:
            give_the_rest(board, self.hands, self.holds_the_rest)
        return format_sfen(board, self.hands, default_side if self.side is None else self.side)


def give_the_rest(board: bytearray, hands: bytearray, side: int) -> None:
    """Put every unused piece but the kings into one hand, as in a mate problem."""
    on_board = [piece & KIND for piece in board if piece and piece != WALL]
    for kind, count in PIECE_COUNTS.items():
        used = on_board.count(kind) + hands[kind] + hands[8 + kind]
        hands[side * 8 + kind] += max(count - used, 0)


def draw(sfen: str, titles: tuple[str, str]) -> list[str]:
    _, hands, side, _ = parse_sfen(sfen)
    board = [row for row in Board(sfen).to_bod().splitlines() if row.startswith((" ", "+", "|"))]
    rows = [_hand_row(hands, GOTE, titles), *board, _hand_row(hands, SENTE, titles)]
    return [*rows, "後手番"] if side == GOTE else rows  # not every reader knows 上手番


def _hand_row(hands: bytearray, side: int, titles: tuple[str, str]) -> str:
    held = [
        PIECE_NAMES[kind] + _COUNT_NAMES[hands[side * 8 + kind]]
        for kind in PIECE_COUNTS
        if hands[side * 8 + kind]
    ]
    return f"{titles[side]}の持駒：" + ("　".join(held) or "なし")


def _parse_count(text: str) -> int:
    if text.isdigit():
        return int(text)
    if text in ("", "一"):
        return 1
    if text not in _COUNT_NAMES:
        raise RecordError(f"{quote(text)} is not a number of pieces")
    return _COUNT_NAMES.index(text)
