"""The kernel's face: its entry points, and the sizes and offsets that their callers need.

As it stands this is the `python` back end. A build puts the compiled kernel in its place, with
the same names.
"""

from ..codes import MAX_LEGAL_MOVES
from .kernel import board, making, moves, rules, tables
from .kernel.memory import entry, offset_of

TABLES = tables.table_bytes()
SIDE_OFFSET = offset_of(board.Position, "side")
HANDS_OFFSET = offset_of(board.Position, "hands")
BOARD_OFFSET = offset_of(board.Position, "board")
TABLES_OFFSET = offset_of(board.Position, "tables")
MOVES_OFFSET = offset_of(board.Position, "moves")
MOVE_LIMIT = MAX_LEGAL_MOVES + moves.MOVES_ONTO_SQUARE
SPARE_MOVES = moves.SPARE_MOVES

rebuild = entry(making.rebuild)
make_move = entry(making.make_move)
unmake_move = entry(making.unmake_move)
position_key = entry(board.position_key)
is_checked = entry(rules.is_checked)
king_square = entry(rules.king_square)
list_legal_moves = entry(rules.list_legal_moves)
allows_move = entry(rules.allows_move)
replay = entry(rules.replay)
declaration_points = entry(rules.declaration_points)
