"""How much like people's some games look: python -m tenohira_tools.match.likeness FILE...

A file has one game a line, as a match's games.usi does. Both sides are counted, and cshogi judges.

    castled      by ply 30, in games that long: the king is on the three outer files and its own
                 three ranks, with two of its golds and silvers within two steps
    named        by then the side has had a castle that has a name
    hanging      of all moves: one that leaves a piece above a pawn to be taken with no recapture,
                 and has itself taken less
    taken back   of all moves: one that puts the side's last piece moved back where it was, when
                 not in check and taking nothing
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import cshogi

from tenohira_tools.errors import ToolError
from tenohira_tools.kernel.backends import use_backend

if TYPE_CHECKING:
    from tenohira.games.shogi.game import Game

CASTLED_BY = 30
# By cshogi's piece type: none, pawn, lance, knight, silver, bishop, rook, gold, king, promoted.
_WORTH = (0, 1, 3, 4, 5, 8, 10, 6, 0, 1, 3, 4, 5, 8, 10)
_COLUMNS = {"castled": "sides", "named": "sides", "hanging": "moves", "taken back": "moves"}


def is_castled(board: cshogi.Board, side: int) -> bool:
    file, rank = divmod(board.king_square(side), 9)
    generals = (cshogi.BGOLD + 16 * side, cshogi.BSILVER + 16 * side)
    guards = sum(
        piece in generals and abs(square // 9 - file) <= 2 and abs(square % 9 - rank) <= 2
        for square, piece in enumerate(board.pieces)
    )
    return abs(file - 4) >= 2 and (rank <= 2 if side else rank >= 6) and guards >= 2


def hangs(board: cshogi.Board, above: int) -> bool:
    """Whether the side to move can take a piece worth more than this for nothing."""
    for move in list(board.legal_moves):
        if _WORTH[cshogi.move_cap(move)] > above:
            board.push(move)
            guarded = cshogi.move_to(move) in map(cshogi.move_to, board.legal_moves)
            board.pop()
            if not guarded:
                return True
    return False


def count(game: "Game") -> Counter[str]:
    from tenohira.games.shogi.sfen import format_move
    from tenohira.games.shogi.studying.names import Namer

    board, moves = cshogi.Board(game.start), [format_move(move) for move in game.moves]
    counts = Counter(games=1, moves=len(moves))
    castled = set()
    for ply, move in enumerate(moves):
        side, was_checked = board.turn, board.is_check()
        taken = cshogi.move_cap(board.push_usi(move))
        counts["hanging"] += hangs(board, max(_WORTH[taken], 1))
        returns = ply > 1 and move[:4] == moves[ply - 2][2:4] + moves[ply - 2][:2]
        counts["taken back"] += returns and not (taken or was_checked)
        if ply < CASTLED_BY and is_castled(board, side):
            castled.add(side)
    if len(moves) >= CASTLED_BY:
        namer = Namer()
        found = namer.find(game.start, game.moves[:CASTLED_BY])
        named = {side for _, side, number in found if number < namer.castles}
        counts.update(sides=2, castled=len(castled), named=len(named))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path)
    files = parser.parse_args().files
    use_backend("native")
    from tenohira_tools.match.openings import read_games

    print(f"{'games':>6}", *(f"{column:>11}" for column in _COLUMNS))
    for path in files:
        try:
            total = sum(map(count, read_games(path)), Counter[str]())
        except ToolError as error:
            sys.exit(str(error))
        shares = [total[column] / max(total[whole], 1) for column, whole in _COLUMNS.items()]
        print(f"{total['games']:>6}", *(f"{share:>11.1%}" for share in shares), "", path)


if __name__ == "__main__":
    main()
