"""Sets up a position, says what is wrong with it, and plays on from it or looks for its mate."""

from micropython import const

from tenohira.games.shogi.game import Game
from tenohira.games.shogi.position import PositionError
from tenohira.games.shogi.screens.board_view.board_screen import WARNING
from tenohira.games.shogi.screens.board_view.study_screen import StudyScreen
from tenohira.games.shogi.screens.wording import side_name
from tenohira.games.shogi.sfen import START_SFEN
from tenohira.games.shogi.studying.draft import Draft
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host

_VERSION = const(1)
_HANDS = const(16)  # places below this are in a hand


def _explain(problem: str) -> str:
    if problem == "two-pawns":
        return tr("Two unpromoted pawns on one file", "同じ筋に歩が二枚あります（二歩）")
    if problem == "dead-piece":
        return tr("This piece could never move", "行き所のない駒があります")
    if problem == "king-capturable":
        return tr("The side to move could take this king", "手番の側が玉を取れてしまいます")
    if problem == "two-kings":
        return tr("One side has two kings", "片方に玉が二枚あります")
    return tr("More pieces than a set holds", "駒の数が多すぎます")


class Editor(StudyScreen):
    """It opens with the position that it was left with, the first time with that of the game."""

    name = "editor"

    def __init__(self, shell: "Host", table: "Table") -> None:
        super().__init__(table)
        stored = shell.storage.read("shogi-editor", _VERSION, Draft)
        self.draft: Draft = stored or Draft(table.match.game.sfen())
        self.problem = ""
        self.selected = 0
        self._saved = self.draft.sfen()
        self.board.all_kinds = True
        self.board.on_place = self._tap

    def build(self) -> None:
        self._buttons = self.add_board(
            (
                ("back", tr("Back", "戻る"), self.shell.pop),
                ("menu", tr("Set", "配置"), self._open_menu),
                ("remove", tr("Off", "除く"), self._remove),
                ("turn", tr("Turn", "手番"), self._pass),
                ("play", tr("Play", "対局"), self._play),
                ("mate", tr("Mate", "詰み"), self._find_mate),
            )
        )
        self.show()

    def show(self, selected: int = 0) -> None:
        draft, square = self.draft, 0
        self.selected, self.problem = selected, ""
        try:
            self.position.load(draft.board, draft.hands, draft.side)
        except PositionError as error:
            self.problem, square = _explain(error.problem), error.square
        self.board.set_position(draft, checked=square)  # type: ignore[arg-type]
        self.board.select(selected)
        self._buttons[2].enable(selected != 0)
        for side in (0, 1):
            moves = side == draft.side
            detail = tr("moves", "手番") if moves else ""
            self.plates[side].set(side_name(side, START_SFEN), detail, moves)
        if self.problem:
            self.status.set("", self.problem, WARNING)
        elif selected >= _HANDS:
            self.status.set(
                tr("Tap where it goes, or again to turn it", "移動先をタップ　再タップで成・向き")
            )
        elif selected:
            self.status.set(
                tr(
                    "Tap where it goes, or again for one more",
                    "移動先をタップ　再タップで一枚追加",
                )
            )
        else:
            self.status.set(tr("Tap a piece, on the board or in a hand", "盤上か駒台の駒をタップ"))

    def _tap(self, place: int) -> None:
        draft, selected = self.draft, self.selected
        in_hand = 0 < place < _HANDS
        if in_hand and (place == selected or not (selected or draft.hands[place])):
            if not draft.add(place):
                self.shell.toast(tr("None is left", "もう駒がありません"))
            elif not selected:
                return self.show(place)
        elif place and place == selected:
            draft.turn(place)
        elif place >= _HANDS and draft.board[place]:
            return self.show(place)
        elif in_hand and (not selected or selected >> 3 == place >> 3):
            self.selected = 0
            return self.show(place) if draft.hands[place] else self._tap(place)
        elif place and selected and not draft.move(selected, place):
            self.shell.toast(tr("A king cannot be in a hand", "玉は持ち駒にできません"))
        self.show()

    def _open_menu(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.editing import editor_menu

            show(editor_menu.create(self.shell, self))

    def _remove(self) -> None:
        self.draft.take(self.selected)
        self.show()

    def _pass(self) -> None:
        self.draft.side ^= 1
        self.show()

    def _is_playable(self) -> bool:
        """Otherwise it says why not."""
        position, problem = self.position, self.problem
        if not problem and not (position.king(0) or position.king(1)):
            problem = tr("There is no king on the board", "盤上に玉がありません")
        elif not problem and not position.has_legal_move():
            problem = tr("The side to move has no legal move", "手番の側に指せる手がありません")
        if problem:
            self.shell.notify(problem)
        return not problem

    def _play(self) -> None:
        if self._is_playable():
            relay = self.table.relay
            relay.switch(relay.open_new_game, Game(self.draft.sfen(), position=self.position))

    def _find_mate(self) -> None:
        if self._is_playable():
            table = self.table
            if table.match.game.moves and self.draft.sfen().startswith(table.lent_from.split()[0]):
                table.note_help()
            with self.shell.opening() as show:
                from tenohira.games.shogi.screens.editing.mate_search import MateSearch

                show(MateSearch(self.shell, self.table, self.position))

    def suspend(self) -> None:
        sfen = self.draft.sfen()
        if sfen != self._saved and self.shell.storage.save("shogi-editor", _VERSION, sfen):
            self._saved = sfen

    def close(self) -> None:
        super().close()
        self.suspend()

    def state(self) -> "dict[str, object]":
        return {"editor": {"sfen": self.draft.sfen(), "problem": self.problem}}


create = Editor
