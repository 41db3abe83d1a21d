"""The library's list of games, newest first, from which one is reviewed, analysed or deleted."""

from tenohira.files import NewerError
from tenohira.games.shogi.records.library import Library
from tenohira.games.shogi.screens.study_words import ending_text, player_name
from tenohira.games.shogi.screens.wording import side_name
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.lists import PagedList
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Label, button_row, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.shogi.records.shelf import Entry, Span
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Action, Choice


class Games(Screen):
    name = "library"

    def __init__(self, shell: "Host", table: "Table", index: int = 0) -> None:
        super().__init__(shell)
        self.table = table
        self.selected = index
        self.library: Library | None = None
        self.text = tr("Finished games are kept here.", "終わった対局がここに残ります。")
        self._asking = False  # whether to delete the selected game
        self._ahead: list[tuple[str, str]] = []  # the rest of a page, from the index `_next`
        self._next = 0
        try:
            self.library = Library()
            for path in self.library.set_damaged_aside():
                text = tr(
                    "Some games are damaged. They are kept in %s.",
                    "壊れた棋譜を %s に移しました。",
                )
                shell.notify(text % path)
            self._read_from(index - index % self._page_size())
        except NewerError:
            self.text = tr("The library needs a newer Tenohira.", "新しい版で作られた棋譜です。")
        except OSError:
            self.text = tr("The library cannot be read.", "棋譜を読み込めません。")

    def build(self) -> None:
        """Buttons stand in for dialogs here, whose code would cost a Pico 7 KB more."""
        count, relay = len(self.library) if self.library else 0, self.table.relay
        title = tr("Library (%d)", "棋譜一覧（%d局）") % count
        choices: tuple[Choice, ...] = (
            ("delete", tr("Delete", "削除"), lambda: self._ask(True)),
            ("analysis", tr("Analysis", "棋譜解析"), lambda: self._open(relay.open_analysis)),
            ("review", tr("Review", "棋譜再生"), lambda: self._open(relay.open_review)),
        )
        if self._asking:
            title = tr("Delete this game?", "この棋譜を削除しますか？")
            choices = (
                ("no", tr("Cancel", "やめる"), lambda: self._ask(False)),
                ("yes", tr("Delete", "削除"), lambda: self.shell.defer(self._remove)),
            )
        title_bar(self, title)
        box = 0, theme.BAR, self.width, self.height - 2 * theme.BAR
        if not count:
            self.add(Label(box, self.text, BODY, theme.MUTED, CENTRE))
            return
        self.selected = min(self.selected, count - 1)
        self.list = self.add(
            PagedList(box, "game", count, self._row, self._pick, 33, self.selected)
        )
        self.list.enabled = not self._asking
        button_row(self, choices)[-1].primary = True

    def _entries(self, first: int, count: int) -> "list[Entry]":
        return self.library.entries(first, count) if self.library else []

    def _row(self, index: int) -> "tuple[str, str]":
        """A page's rows are asked for in order, so they are read together."""
        if index != self._next or not self._ahead:
            self._read_from(index)
        self._next = index + 1
        return self._ahead.pop(0)

    def _page_size(self) -> int:
        return 4 if self.width > self.height else 7

    def _read_from(self, index: int) -> None:
        """Also called before the list is built, which leaves a Pico little of its stack."""
        self._next, self._ahead = index, []
        for entry in self._entries(index, self._page_size()):
            self._ahead.append(self._describe(entry))

    def _describe(self, entry: "Entry") -> "tuple[str, str]":
        room, start = self.width // 2 - 26, entry.start()
        names = [
            BODY.fit(player_name(name) or side_name(side, start), room)
            for side, name in enumerate((entry.sente, entry.gote))
        ]
        result = ending_text(entry.ending, start)[0] if entry.ending else ""
        plies = tr("1 move", "1手") if entry.plies == 1 else tr("%d moves", "%d手") % entry.plies
        detail = "%s  %s  %s" % (entry.date or "#%d" % entry.id, plies, result)
        return "▲%s  △%s" % (names[0], names[1]), detail

    def _pick(self, index: int) -> None:
        if index == self.selected:
            self._open(self.table.relay.open_review)
        else:
            self.selected = index
            self.list.select(index)

    def _open(self, opener: "Callable[[Span, Action], None]") -> None:
        entry, relay = self._entries(self.selected, 1)[0], self.table.relay
        if entry.is_sound():
            relay.switch(opener, entry.span, relay.link(relay.open_library, self.selected))
        else:
            self.shell.notify(tr("This game is damaged.", "この棋譜は壊れています。"))

    def _ask(self, asking: bool) -> None:
        self._asking = asking
        self._read_from(self.selected - self.selected % self._page_size())
        self.rebuild()

    def _remove(self) -> None:
        try:
            if self.library:
                self.library.remove(self._entries(self.selected, 1)[0].id)
        except OSError:
            self.shell.notify(tr("The game could not be deleted.", "削除できませんでした。"))
        self._ask(False)

    def state(self) -> "dict[str, object]":
        return {"library": len(self.library) if self.library else 0}


create = Games
