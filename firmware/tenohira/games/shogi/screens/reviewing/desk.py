"""A record under review, and the screens that show it: the board, the moves, the notes.

Like the relay below it, this screen is never seen. It has one of them open at a time.
"""

from array import array
from io import BytesIO

from tenohira.games.shogi.notation import move_text
from tenohira.games.shogi.studying.study import Study
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import BinaryIO

    from tenohira.games.shogi.records.amending import Edit
    from tenohira.games.shogi.records.record import Record
    from tenohira.games.shogi.records.shelf import Span
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Action

    Source = Record | Span


def _open_at(span: "Span") -> "BinaryIO":
    file = open(span[0], "rb")  # noqa: SIM115 (until the desk is closed)
    file.seek(span[1])
    return file


class Desk(Screen):
    """Without a source, of the game in play. `back` leaves it, by default for that game."""

    name = "desk"
    undisturbed = unseen = True

    def __init__(
        self, shell: "Host", table: "Table", source: "Source | None", back: "Action | None" = None
    ) -> None:
        super().__init__(shell)
        self.table = table
        self.source = source  # to come back to, unless there is a span
        source = source or table.game_to_study()
        self.span: Span | None = None  # if the game is in the library
        if isinstance(source, tuple):
            self.span = source
            self.study = Study(_open_at(source), source[2], table.lend_position())
        else:
            with shell.transient():
                from tenohira.games.shogi.records.save_format import dumps

                text = dumps(source, True).encode()
            self.study = Study(BytesIO(text), len(text), table.lend_position())
        self.back = back or table.relay.link(table.relay.open_play)
        with shell.transient():
            from tenohira.games.shogi.screens.reviewing.shapes import name_shapes

            self.shapes = name_shapes(self.study)
        self.western = bool(table.preferences["western"])
        self.flipped = self.study.people == [False, True]
        # The main line's analysis, as far as it has got. See coaching.findings.
        self.scores, self.best = array("h"), array("H")
        self.mistakes: dict[int, int] = {}  # by the moves played before each
        self.marks: dict[int, tuple[int, ...]] = {}  # the grade and the reason
        if self.study.analysed or not self.span:
            self._recall_analysis()
        shell.defer(self._open_board)

    def _recall_analysis(self) -> None:
        with self.shell.transient():
            from tenohira.games.shogi.screens.coaching.keeping import recall_for_review

            recall_for_review(self)

    def resume(self) -> None:
        """Whenever the screen above has closed, the board comes back."""
        self.shell.defer(self._open_board)

    def list_moves(self) -> None:
        self.show(self._open_move_list)

    def show(self, opener: "Action") -> None:
        """Close the screen above, and act once its memory is free."""
        self.shell.pop_to(self)
        self.shell.defer(opener)  # in the board's place

    def analyse(self) -> None:
        relay, study = self.table.relay, self.study
        while study.line:
            study.leave()
        relay.switch(relay.open_analysis, self.span or self.source, self.back, study.ply)

    def _open_board(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.review import Review

            show(Review(self))

    def _open_move_list(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.move_list import MoveList

            show(MoveList(self.shell, self))

    def open_comment(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.comment import Comment

            show(Comment(self))

    def open_engine(self) -> None:
        if not (self.source or self.span):
            self.table.note_help()
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.engine_view import EngineView

            show(EngineView(self))

    def open_keyboard(self, side: "int | None" = None) -> None:
        """On a player's name, or else on the note where the study stands."""
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.typing_in import keyboard_for

            if keyboard := keyboard_for(self, side):
                show(keyboard)
            else:
                self.shell.defer(self.open_comment)

    def edit_note(self) -> None:
        self.show(self.open_keyboard)

    def can_take_note(self) -> bool:
        """A variation's notes begin with its own first move."""
        study = self.study
        return bool(self.span) and (
            not study.line or (study.line > 0 and study.ply > study.branch_ply)
        )

    def keep_trial(self, then: "Action | None" = None) -> None:
        self._then = then or self._open_board
        self.show(self._keep_trial)

    def _keep_trial(self) -> None:
        with self.shell.transient():
            from tenohira.games.shogi.screens.reviewing.editing import keep_trial

            keep_trial(self)
        self.shell.defer(self._then)

    def drop_variation(self) -> None:
        with self.shell.transient():
            from tenohira.games.shogi.screens.reviewing.editing import drop_variation

            drop_variation(self)
        self.resume()

    def shape_at(self, ply: int) -> str:
        """The castle or strategy that this move of the main line has made, if any."""
        for key in range(4 * ply + 3, 4 * ply - 1, -1):
            if key in self.shapes:
                return self.shapes[key]
        return ""

    def amend(self, edit: "Edit", names: "Sequence[str]" = ()) -> bool:
        """Change the game in the library. False if it is not there, or after a message."""
        span = self.span
        if not span:
            return False
        self.study.stream.close()
        with self.shell.transient():
            from tenohira.games.shogi.records.amending import NO_ROOM, amend

            try:
                self.span = amend(span, edit, names)
            except (ValueError, OSError) as error:
                text = tr("That could not be stored.", "保存できませんでした。")
                if error.args[:1] == (NO_ROOM,):
                    text = tr(
                        "There is no room for that. Delete a game in the library.",
                        "空き容量がありません。棋譜を削除してください。",
                    )
                self.shell.notify(text)
        self.study.reopen(_open_at(self.span or span), (self.span or span)[2])
        return self.span is not span

    def correction(self) -> str:
        """The mistake that comes next, and the better move."""
        game, ply = self.study.game, self.study.ply
        played, better = [
            move_text(game.position, move, game.last_move(), self.western)
            for move in (self.study.moves[ply], self.best[ply])
        ]
        return "%s? → %s" % (played, better)

    def close(self) -> None:
        self.study.stream.close()
        self.table.take_position_back()

    def state(self) -> "dict[str, object]":
        study = self.study
        return {"review": {"ply": study.ply, "line": study.line, "sfen": study.game.sfen()}}
