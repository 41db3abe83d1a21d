"""Reads and writes CSA records, versions 2 and 3. The format has no variations."""

import re

from rsshogi.core import Board
from rsshogi.record import Record as LibraryRecord

from tenohira.games.shogi.codes import PROMOTED, owner_bit, square_at
from tenohira.games.shogi.records.record import UNKNOWN_TIME, Record
from tenohira.games.shogi.sfen import START_SFEN, format_move, format_sfen, parse_sfen
from tenohira_tools.records import clocks, endings, headers, servers
from tenohira_tools.records.builder import Builder
from tenohira_tools.records.diagram import give_the_rest
from tenohira_tools.records.text import comment_rows, narrow, one_line, quote
from tenohira_tools.records.tree import timed_moves
from tenohira_tools.records.written_move import PIECE_CODES, WrittenMove

_KIF_KEYS = {
    "EVENT": "棋戦",
    "SITE": "場所",
    "START_TIME": headers.START_DATE,
    "END_TIME": "終了日時",
    "OPENING": "戦型",
    "NOTE": "備考",
}
_CSA_KEYS = {kif: csa for csa, kif in _KIF_KEYS.items()}
_KIF_KEYS["START"] = headers.START_DATE
_SIGNS = "+-"

_PIECE = "|".join(code for code in PIECE_CODES if code)
_CELL = rf"\*|[+-](?:{_PIECE})"
_MOVE = re.compile(rf"([+-])(00|[1-9][1-9])([1-9])([1-9])({_PIECE})")
_TIME = re.compile(r"T(\d{1,9})(?:\.\d*)?")
_ODD_TIME = re.compile(r"T[-+:./\d]*(?:s|sec|ms|NaN|null|undefined)?")
_ROW = re.compile(rf"P([1-9])((?:{_CELL}){{9}})\.?")
_PLACED = rf"(?:[1-9][1-9](?:{_PIECE}))"
_PIECE_LIST = re.compile(rf"PI{_PLACED}*|P[+-](?:{_PLACED}|00(?:FU|KY|KE|GI|KI|KA|HI|AL))*")
_MEANT_AS_STATEMENT = re.compile(r"[+-]\d|P[1-9I+-]|%")
_MEANT_AS_MOVE = re.compile(rf"[+-] ?\d|%|\W?\d{{3,5}} ?(?i:{_PIECE})")
_SECOND_NAME = re.compile(r",(?=N[+-])|(?:\s/)?\s(?=N-)")
# What version 3.0 added, as the writer may use it.
_NEEDS_VERSION_3 = re.compile(r"'\*|%MAX_MOVES|\$(NOTE|TIME[+-]?|MAX_MOVES|JISHOGI):")
_BANNER = re.compile(r"'(CSA )?encoding=|' ?----")
# In a name or a header, a comma before one of these would begin a statement for some readers.
_STATEMENT_AFTER_COMMA = re.compile(r",(?=\s*([-+%/'$]|[TVP]\d|[NP][-+]|PI))")


def read(lines: list[str], warnings: list[str]) -> list[Record]:
    records: list[Record] = []
    reader = _Reader(Builder(warnings))
    for number, line in enumerate(lines, 1):
        reader.builder.where = f"line {number}"
        if narrow(line) == "/":
            records.append(reader.finish())
            reader = _Reader(reader.builder.next_game())
        else:
            reader.read_line(line.lstrip())
    if not records or reader.position_rows or reader.builder.begun:
        records.append(reader.finish())
    return records


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.position_rows: list[str] = []

    def read_line(self, line: str) -> None:
        builder, lead = self.builder, narrow(line[:2])
        if lead in ("N+", "N-"):
            for name in _SECOND_NAME.split(line):
                builder.header("先手" if narrow(name[1]) == "+" else "後手", name[2:])
        elif lead.startswith("$") and (header := re.fullmatch("(?s).([^:：]+)[:：](.*)", line)):
            key = narrow(header[1])
            named = [(_KIF_KEYS.get(key, key), header[2])]
            for kif_key, value in clocks.from_csa(key, narrow(header[2])) or named:
                builder.header(kif_key, value)
        elif builder.begun and servers.is_protocol_line(narrow(line)):
            servers.read_protocol_line(builder, narrow(line))
        else:
            statements, mark, comment = line.partition("'")
            for statement in re.split(r",|(?<=[A-Z]{2}) ?(?=T\d+$)", narrow(statements)):
                if not self._read_statement("".join(statement.split())):
                    if not self._may_be_extra(narrow(line)):
                        raise builder.error(f"cannot read {quote(statement)}")
                    builder.title(line.strip())
                    return
            if mark and not _BANNER.match(line):
                builder.comment(comment.removeprefix("*"))
                if builder.begun:
                    servers.read_summary(builder, comment)

    def finish(self) -> Record:
        self._begin("+")
        return self.builder.finish()

    def _may_be_extra(self, text: str) -> bool:
        """Whether a line that cannot be read may pass as a title or a footer."""
        if self.builder.begun:
            return self.builder.is_over and not _MEANT_AS_MOVE.match(text)
        return not _MEANT_AS_STATEMENT.match(text)

    def _read_statement(self, text: str) -> bool:
        builder = self.builder
        if match := _MOVE.fullmatch(text):
            self._begin(match[1])
            builder.play(self._written_move(match))
        elif match := _TIME.fullmatch(text):
            builder.time(int(match[1]))
        elif builder.begun and _ODD_TIME.fullmatch(text):
            builder.odd_time(text)
        elif text.startswith("%"):
            self._begin("+")
            ending = endings.from_csa_word(text[1:], builder.side)
            if ending and not builder.line.ending:
                builder.end(ending)
            return bool(ending)
        elif builder.begun:
            return not text
        elif text in ("+", "-"):
            self._begin(text)
        elif match := _ROW.fullmatch(text):
            cells = re.findall(_CELL, match[2])
            self.position_rows.append(f"P{match[1]}" + "".join(cell.center(3) for cell in cells))
        elif _PIECE_LIST.fullmatch(text):
            self.position_rows.append(text)
        else:
            return not text or bool(re.fullmatch(r"V\d(\.\d)?", text))
        return True

    def _begin(self, sign: str) -> None:
        if not self.builder.begun:
            try:
                sfen = _start_sfen(self.position_rows or ["PI"], sign)
            except ValueError as error:
                raise self.builder.error(f"the position above cannot be read: {str(error)[:80]}")
            self.builder.begin(sfen)

    def _written_move(self, match: re.Match[str]) -> WrittenMove:
        """CSA names the piece as it is after the move, so the board tells whether it promotes."""
        side, piece = _SIGNS.index(match[1]), PIECE_CODES.index(match[5])
        target = square_at(int(match[3]), int(match[4]))
        if match[2] == "00":
            return WrittenMove(match[0], piece, target, drop=True, side=side)
        origin = square_at(int(match[2][0]), int(match[2][1]))
        standing = self.builder.game.position.board[origin]
        promotes = bool(piece & PROMOTED) and standing == piece - PROMOTED | owner_bit(side)
        before = piece - PROMOTED if promotes else piece
        return WrittenMove(match[0], before, target, origin, promotes=promotes, side=side)


def _start_sfen(rows: list[str], sign: str) -> str:
    """rsshogi sets up the board, but for 00AL it hands out only half of the pieces."""
    ranks = [row[1] for row in rows if row[1].isdigit()]
    if ranks and sorted(ranks) != list("123456789"):
        raise ValueError("it needs each of the rows P1 to P9 once")
    _check_piece_lists(rows)
    text = "\n".join([*(row.replace("00AL", "") for row in rows), sign])
    board, hands, side, _ = parse_sfen(LibraryRecord.from_csa_str(text).init_position_sfen)
    for row in rows:
        if "00AL" in row:
            give_the_rest(board, hands, _SIGNS.index(row[1]))
    return format_sfen(board, hands, side)


def _check_piece_lists(rows: list[str]) -> None:
    """rsshogi would take off a piece that is not there, or put two on a square, in silence."""
    even_start, filled = parse_sfen(START_SFEN)[0], set()
    for row in rows:
        if not row[1].isdigit():
            for file, rank, code in re.findall(r"([1-9])([1-9])(\w\w)", row):
                square = square_at(int(file), int(rank))
                standing = even_start[square] and PIECE_CODES[even_start[square] & 15]
                if standing != code if row[1] == "I" else square in filled:
                    raise ValueError(f"{file}{rank}{code} does not fit what stands there")
                if row[1] != "I":
                    filled.add(square)


def write(record: Record) -> str:
    line, board = record.main, Board(record.start)
    rows = ["V2.2"]
    for sign, name in zip(_SIGNS, (record.sente, record.gote)):
        rows.append(f"N{sign}{_harmless(name)}")
    for key, value in clocks.for_csa(headers.listed(record)[:-2]):
        key = _CSA_KEYS.get(key, _harmless(key))
        if key and ":" not in narrow(key):
            rows.append(f"${key}:{_harmless(value)}")
    rows += _position_rows(record.start, board)
    rows += ["'*" + row for row in comment_rows(line.comments.get(0))]
    for ply, (move, seconds) in enumerate(timed_moves(line), 1):
        sign = _SIGNS[int(board.turn)]
        rows.append(sign + (board.push_usi(format_move(move)).to_csa() or "").lstrip(_SIGNS))
        if seconds != UNKNOWN_TIME:
            rows.append(f"T{seconds}")
        rows += ["'*" + row for row in comment_rows(line.comments.get(ply))]
    if line.ending:
        rows.append("%" + endings.csa_word(line.ending, int(board.turn)))
    if any(not row.isascii() or _NEEDS_VERSION_3.match(row) for row in rows):
        rows[:1] = ["'CSA encoding=UTF-8", "V3.0"]  # earlier versions cannot name an encoding
    return "\n".join(rows) + "\n"


def _position_rows(start: str, board: Board) -> list[str]:
    if start == START_SFEN:
        return ["PI", "+"]
    # rsshogi writes an empty square as "*  ", and a line even for an empty hand.
    rows = board.to_csa().replace("*  ", " * ").splitlines()
    return [row for row in rows if row not in ("P+", "P-")]


def _harmless(text: str) -> str:
    return _STATEMENT_AFTER_COMMA.sub("，", one_line(text))
