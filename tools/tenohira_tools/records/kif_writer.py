"""Writes KIF and KI2."""

from collections.abc import Callable, Iterator

from tenohira.games.shogi.codes import PROMOTES, file_of, is_drop, origin_of, rank_of, target_of
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.handicaps import handicap_of
from tenohira.games.shogi.notation import MARKS, PIECE_NAMES, square_name
from tenohira.games.shogi.records.record import UNKNOWN_TIME, Line, Record
from tenohira_tools.records import diagram, endings, headers
from tenohira_tools.records.composed import game_from
from tenohira_tools.records.kif_reader import is_plain_header
from tenohira_tools.records.text import comment_rows, one_line
from tenohira_tools.records.tree import depth_first, go_to, time_used, timed_moves
from tenohira_tools.records.written_move import japanese_text

# Programs disagree on these, or do not know them, so a diagram goes with the name.
_UNSURE_HANDICAPS = ("3", "5", "5_L", "7_L", "7_R")
_KI2_MOVES_PER_ROW = 6

# Writes a line's moves and plays them. The set holds the plies at which a variation begins.
_MoveWriter = Callable[[Record, Line, Game, set[int]], Iterator[str]]


def write_kif(record: Record) -> str:
    return _write(record, ["手数----指手---------消費時間--"], _kif_moves)


def write_ki2(record: Record) -> str:
    return _write(record, [""], _ki2_moves)


def _write(record: Record, divider: list[str], write_moves: _MoveWriter) -> str:
    rows = _header_rows(record) + divider
    game, titles = game_from(record.start), headers.side_titles(record.start)
    forks = _forks(record)
    for number in depth_first(record):
        line = record.lines[number]
        if number:
            rows += ["", f"変化：{line.ply + 1}手"]
        go_to(game, record, line, line.ply)
        rows += _comment(line, line.ply)
        rows += write_moves(record, line, game, forks[number])
        if line.ending:
            rows.append(endings.summary(line.ending, len(game.moves), titles))
    return "\n".join(rows) + "\n"


def _header_rows(record: Record) -> list[str]:
    rows = [
        f"{one_line(key)}：{one_line(value)}"
        for key, value in headers.listed(record)
        if is_plain_header(one_line(key))
    ]
    start, handicap = [], handicap_of(record.start)
    if handicap:
        start.append("手合割：" + handicap[1])
    if not handicap or handicap[0] in _UNSURE_HANDICAPS:
        start += diagram.draw(record.start, headers.side_titles(record.start))
    return rows[:-2] + start + rows[-2:]  # by custom the players come last


def _forks(record: Record) -> list[set[int]]:
    """KIF marks a move with + if another, further down the file, replaces it."""
    forks: list[set[int]] = [set() for _ in record.lines]
    latest: dict[tuple[int, int], int] = {}
    for number, line in enumerate(record.lines[1:], 1):
        forks[latest.get((line.parent, line.ply), line.parent)].add(line.ply)
        latest[line.parent, line.ply] = number
    return forks


def _kif_moves(record: Record, line: Line, game: Game, forks: set[int]) -> Iterator[str]:
    used = time_used(record, line)
    for ply, (move, seconds) in enumerate(timed_moves(line), line.ply):
        row = f"{ply + 1:4} {_kif_move(game, move)}"
        if seconds != UNKNOWN_TIME:
            used[ply % 2] += seconds
            total = used[ply % 2]
            row += " " * (19 - len(row.encode("cp932")))  # kanji are two columns wide
            row += f"({seconds // 60:2}:{seconds % 60:02}/"
            row += f"{total // 3600:02}:{total // 60 % 60:02}:{total % 60:02})"
        yield row + "+" if ply in forks else row
        game.push(move)
        yield from _comment(line, ply + 1)
    if line.ending and (word := endings.kif_word(line.ending, game.position.side)):
        yield f"{len(game.moves) + 1:4} {word}"


def _kif_move(game: Game, move: int) -> str:
    origin, target = origin_of(move), target_of(move)
    square = "同　" if target == target_of(game.last_move()) else square_name(target)
    if is_drop(move):
        return f"{square}{PIECE_NAMES[origin]}打"
    piece = PIECE_NAMES[game.position.board[origin] & 15]
    return f"{square}{piece}{'成' if move & PROMOTES else ''}({file_of(origin)}{rank_of(origin)})"


def _ki2_moves(record: Record, line: Line, game: Game, forks: set[int]) -> Iterator[str]:
    spare = type(game.position)()
    row: list[str] = []
    for ply, move in enumerate(line.moves, line.ply + 1):
        position = game.position
        row.append(MARKS[position.side] + japanese_text(position, move, game.last_move(), spare))
        game.push(move)
        comment = _comment(line, ply)
        if comment or len(row) == _KI2_MOVES_PER_ROW or ply == line.ply + len(line.moves):
            yield "    ".join(row)
            yield from comment
            row.clear()


def _comment(line: Line, plies: int) -> list[str]:
    return ["*" + row for row in comment_rows(line.comments.get(plies))]
