"""The library's list of games, newest first, from which one is reviewed, analysed or deleted."""

from tenohira.files import NewerError
from tenohira.games.shogi.library import Library
from tenohira.games.shogi.screens.relay import switch
from tenohira.games.shogi.screens.study_words import ending_text, player_name
from tenohira.games.shogi.screens.wording import side_name
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.lists import PagedList
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Label, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.shelf import Entry
    from tenohira.games.shogi.table import Table
    from tenohira.shell.shell import Shell


class Games(Screen):
    name = "library"

    def __init__(self, shell: "Shell", table: "Table", index: int = -1) -> None:
        super().__init__(shell)
        self.table = table
        self.selected = index
        self.library: Library | None = None
        self.text = tr("Finished games are kept here.", "終わった対局がここに残ります。")
        self._rows: list[Entry] = []  # one page, from the index `_first`
        self._first = 0
        try:
            self.library = Library()
            for path in self.library.set_damaged_aside():
                text = tr(
                    "Some games are damaged. They are kept in %s.",
                    "壊れた棋譜を %s に移しました。",
                )
                shell.notify(text % path)
        except NewerError:
            self.text = tr("The library needs a newer Tenohira.", "新しい版で作られた棋譜です。")
        except OSError:
            self.text = tr("The library cannot be read.", "棋譜を読み込めません。")

    def build(self) -> None:
        count = len(self.library) if self.library else 0
        title_bar(self, tr("Library (%d)", "棋譜一覧（%d局）") % count)
        box = 0, theme.BAR, self.width, self.height - theme.BAR
        if count:
            selected = min(self.selected, count - 1)
            self.add(PagedList(box, "game", count, self._row, self._pick, 36, selected))
        else:
            self.add(Label(box, self.text, BODY, theme.MUTED, CENTRE))

    def _entry(self, index: int) -> "Entry":
        if self.library and not 0 <= index - self._first < len(self._rows):
            self._first, self._rows = index, self.library.entries(index, 7)
        return self._rows[index - self._first]

    def _row(self, index: int) -> "tuple[str, str]":
        entry = self._entry(index)
        room = self.width // 2 - 26
        names = [
            BODY.fit(player_name(name) or side_name(side, ""), room)
            for side, name in enumerate((entry.sente, entry.gote))
        ]
        result = ending_text(entry.ending, "")[0] if entry.ending[1] else ""
        plies = tr("%d moves", "%d手") % entry.plies
        detail = "%s  %s  %s" % (entry.date or "#%d" % entry.id, plies, result)
        return "▲%s  △%s" % (names[0], names[1]), detail

    def _pick(self, index: int) -> None:
        self.selected = index
        choices = (
            ("review", tr("Review", "棋譜再生"), lambda: self._open("review")),
            ("analysis", tr("Analysis", "棋譜解析"), lambda: self._open("analysis")),
            ("delete", tr("Delete", "削除"), self._delete),
            ("close", tr("Close", "閉じる"), None),
        )
        self.shell.ask("\n".join(self._row(index)), choices)

    def _open(self, screen: str) -> None:
        entry = self._entry(self.selected)
        if entry.is_sound():
            switch(self.table, screen, entry.span, ("library", self.selected))
        else:
            self.shell.notify(tr("This game is damaged.", "この棋譜は壊れています。"))

    def _delete(self) -> None:
        question = tr("Delete this game for good?", "この棋譜を削除しますか？")
        text = question + "\n" + self._row(self.selected)[0]
        self.shell.confirm(text, tr("Delete", "削除"), self._remove)

    def _remove(self) -> None:
        try:
            if self.library:
                self.library.remove(self._entry(self.selected).id)
        except OSError:
            self.shell.notify(tr("The game could not be deleted.", "削除できませんでした。"))
        self._rows = []
        self.rebuild()

    def state(self) -> "dict[str, object]":
        return {"library": len(self.library) if self.library else 0}


create = Games
