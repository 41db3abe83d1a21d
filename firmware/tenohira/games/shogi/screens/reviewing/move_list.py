"""The moves of the line under review, or the variations that branch off where it stands."""

from tenohira.games.shogi.notation import MARKS, last_move_text, move_text
from tenohira.games.shogi.screens.reviewing.remarks import tag
from tenohira.ui import theme
from tenohira.ui.language import tr
from tenohira.ui.lists import PagedList
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.reviewing.desk import Desk
    from tenohira.ui.host import Host


class MoveList(Screen):
    name = "moves"

    def __init__(self, shell: "Host", review: "Desk") -> None:
        super().__init__(shell)
        self.review = review
        self.study = study = review.study
        self.ply = study.ply
        self.choices = study.choices()
        self.forks = study.forks()

    def build(self) -> None:
        box = 0, theme.BAR, self.width, self.height - theme.BAR
        if self.choices:
            title_bar(
                self, tr("Move %d could be", "%d手目の変化") % (self.ply + 1), self.shell.pop_soon
            )
            self.add(PagedList(box, "line", len(self.choices) + 1, self._choice, self._follow, 28))
        else:
            title_bar(self, tr("Moves", "指し手一覧"), self.shell.pop_soon)
            count = len(self.study.moves) + 1
            self.add(PagedList(box, "move", count, self._row, self._pick, 22, self.ply))

    def _row(self, ply: int) -> "tuple[str, str]":
        study, review = self.study, self.review
        study.seek(ply)
        text = "%d  %s" % (ply, last_move_text(study.game, review.western))
        notes = []
        if study.has_comment(ply):
            notes.append(tr("note", "解説"))
        if ply - 1 in self.forks:
            notes.append(tr("variation", "変化"))
        if not study.line and (word := tag(review, ply)):
            notes.append(word)
        if not study.line and (word := review.shape_at(ply)):
            notes.append(word[1:])
        return text if ply else tr("Start", "開始局面"), "  ".join(notes)

    def _choice(self, index: int) -> "tuple[str, str]":
        if index == len(self.choices):
            return tr("All the moves…", "指し手一覧へ"), ""
        line, game = self.choices[index], self.study.game
        move, text = self.study.next_move(line), tr("The game ends", "終局")
        if move:
            text = move_text(game.position, move, game.last_move(), self.review.western)
            text = MARKS[game.position.side] + text
        return text, "" if line else tr("as played", "本譜")

    def _pick(self, ply: int) -> None:
        self.ply = ply
        self.shell.pop_soon()

    def _follow(self, index: int) -> None:
        if index == len(self.choices):
            self.choices = []
            self.rebuild()
        else:
            self.study.follow(self.choices[index])
            self.ply = self.study.ply
            self.shell.pop_soon()

    def close(self) -> None:
        self.study.go_to(self.ply)


create = MoveList
