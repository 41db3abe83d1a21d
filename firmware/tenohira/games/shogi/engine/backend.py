"""The kernel's face: its entry points, and the sizes and offsets that their callers need.

As it stands this is the `python` back end. A build puts the compiled kernel in its place, with
the same names.
"""

from ..codes import MAX_LEGAL_MOVES
from .kernel import (
    board,
    controls,
    finishing,
    habits,
    hashing,
    making,
    mate_search,
    mate_table,
    moves,
    pairing,
    rules,
    search,
    state,
    tables,
    weights,
)
from .kernel.memory import entry, offset_of

TABLES = tables.table_bytes()
SIDE_OFFSET = offset_of(board.Position, "side")
HANDS_OFFSET = offset_of(board.Position, "hands")
BOARD_OFFSET = offset_of(board.Position, "board")
TABLES_OFFSET = offset_of(board.Position, "tables")
MOVES_OFFSET = offset_of(board.Position, "moves")
MOVE_LIMIT = MAX_LEGAL_MOVES + 60  # and the illegal ones generated beside them
SPARE_MOVES = moves.SPARE_MOVES

POSITION_OFFSET = offset_of(state.Search, "position")
BUCKET_SIZE = 2 * hashing.HashEntry.size
WEIGHTS_VERSION = weights.VERSION
MATE = state.MATE
DECIDED = state.DECIDED
SLOWDOWN = 1  # against machine code; the viper and bytecode builds raise it, for shorter slices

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

forget = entry(search.forget)
begin_search = entry(search.begin_search)
search_slice = entry(search.search_slice)
finishing_slice = entry(finishing.finishing_slice)
hand_over_early = entry(finishing.hand_over_early)
is_solving = entry(controls.is_solving)
set_limits = entry(controls.set_limits)
set_style = entry(controls.set_style)
set_habits = entry(habits.set_habits)
set_declarable = entry(controls.set_declarable)
list_root_move = entry(controls.list_root_move)
is_searching = entry(controls.is_searching)
best_score = entry(controls.best_score)
finished_depth = entry(controls.finished_depth)
line_move = entry(controls.line_move)

PAIR_SIZE = pairing.Pair.size
WORKING_OFFSET = offset_of(pairing.Pair, "is_working")
CORE_OFFSET = offset_of(pairing.Pair, "core")

share_table = entry(pairing.share_table)
pair_slice = entry(pairing.pair_slice)
help_lead = entry(pairing.help_lead)

MATE_STATE_SIZE = mate_search.MateSearch.size
MATE_POSITION_OFFSET = offset_of(mate_search.MateSearch, "position")
MATE_ENTRY_SIZE = mate_table.MateEntry.size
MATE_ENTRIES = mate_table.MOST_ENTRIES

clear_mate_table = entry(mate_search.clear_mate_table)
root_mate_search = entry(mate_search.root_mate_search)
move_mate_root = entry(mate_search.move_mate_root)
ask_mate = entry(mate_search.ask_mate)
mate_slice = entry(mate_search.mate_slice)
mate_answer = entry(mate_search.mate_answer)
