"""Where the modules of earlier releases are now. Nothing in the firmware imports this folder.

A build writes the old paths into its index in flash, and on the PC an import hook serves them. A
module that has only moved is the same object by either path. One whose work has passed to others
has a stand-in here.
"""

_MOVED_WITHIN_SHOGI = {
    "record": "records.record",
    "save_format": "records.save_format",
    "save_reader": "records.save_reader",
    "save_rows": "records.save_rows",
    "shelf": "records.shelf",
    "library": "records.library",
    "match": "playing.match",
    "clock": "playing.clock",
    "opponent": "playing.opponent",
    "results": "playing.results",
    "setup": "playing.setup",
    "study": "studying.study",
    "draft": "studying.draft",
    "problems": "studying.problems",
    "problem_progress": "studying.problem_progress",
    "missed_mates": "studying.missed_mates",
    "screens.board": "screens.board_view.board",
    "screens.gesture": "screens.board_view.gesture",
    "screens.layout": "screens.board_view.layout",
    "screens.promotion": "screens.board_view.promotion",
    "screens.study_screen": "screens.board_view.study_screen",
    "screens.turns": "screens.playing.turns",
    "screens.menu": "screens.playing.menu",
    "screens.questions": "screens.playing.questions",
    "screens.ending": "screens.playing.ending",
    "screens.form": "screens.preparing.form",
    "screens.new_game": "screens.preparing.new_game",
    "screens.settings": "screens.preparing.settings",
    "screens.standing": "screens.preparing.standing",
    "screens.guide": "screens.preparing.guide",
    "screens.move_list": "screens.reviewing.move_list",
    "screens.library": "screens.reviewing.library",
    "screens.problem": "screens.solving.problem",
    "screens.problem_search": "screens.solving.problem_search",
    "screens.editor": "screens.editing.editor",
    "screens.editor_menu": "screens.editing.editor_menu",
    "screens.mate_search": "screens.editing.mate_search",
}
_SHOGI = "tenohira.games.shogi."

_WITH_STAND_INS = (
    "tenohira.shell.storage_faults",
    _SHOGI + "table",
    _SHOGI + "filing",
    _SHOGI + "takeback",
    _SHOGI + "resuming",
    _SHOGI + "screens.relay",
    _SHOGI + "screens.commands",
    _SHOGI + "screens.play",
    _SHOGI + "screens.board_screen",
    _SHOGI + "screens.review",
    _SHOGI + "screens.comment",
    _SHOGI + "screens.analysis",
    _SHOGI + "screens.graph",
    _SHOGI + "screens.problem_sets",
)

CURRENT_PATHS = {_SHOGI + old: _SHOGI + new for old, new in _MOVED_WITHIN_SHOGI.items()}
CURRENT_PATHS.update({old: "tenohira.former." + old.split(".")[-1] for old in _WITH_STAND_INS})
CURRENT_PATHS[_SHOGI + "analysis"] = "tenohira.former.scoring"
