"""The library's list of games, newest first: all of them, or those that a search has found."""

from array import array

from tenohira.files import NewerError
from tenohira.games.shogi.records.library import Library
from tenohira.games.shogi.records.shelf import starts_of
from tenohira.games.shogi.screens.study_words import ending_text, player_name
from tenohira.games.shogi.screens.wording import side_name
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.lists import PagedList
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Button, Label, button_row, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.shogi.records.shelf import Entry, Span
    from tenohira.games.shogi.screens.table import Table
    from tenohira.games.shogi.studying.searching import Query
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Action, Choice

    # Small enough to keep during a review: a bit for each game, from the newest, and whether the
    # search was stopped.
    Found = tuple[Query, bytearray, bool]


class _GameList(PagedList):
    screen: "Games"

    def refresh(self, count: int) -> None:
        super().refresh(count)
        if self.screen:
            self.screen.show_buttons()


class Games(Screen):
    name = "library"

    def __init__(
        self, shell: "Host", table: "Table", index: int = 0, found: "Found | None" = None
    ) -> None:
        super().__init__(shell)
        self.table = table
        self.selected = index
        self.library: Library | None = None
        self.text = tr("Finished games are kept here.", "終わった対局がここに残ります。")
        self._asking = False  # whether to delete the selected game
        self._page: list[Entry] = []
        self._rows: list[tuple[str, str]] = []
        self._first = 0  # the index of the page's first game
        self.query: Query | None = None
        self._is_partial = False
        self._places = array("H")  # in the whole library, of the games that were found
        try:
            self.library = Library()
            for path in self.library.set_damaged_aside():
                text = tr(
                    "Some games are damaged. They are kept in %s.",
                    "壊れた棋譜を %s に移しました。",
                )
                shell.notify(text % path)
            self._narrow(found, index)
        except NewerError:
            self.text = tr("The library needs a newer Tenohira.", "新しい版で作られた棋譜です。")
        except OSError:
            self.text = tr("The library cannot be read.", "棋譜を読み込めません。")

    def _narrow(self, found: "Found | None", index: int) -> None:
        self.query, bits, self._is_partial = found or (None, b"", False)
        self._places = array("H")
        for place in range(8 * len(bits)):
            if bits[place >> 3] >> (place & 7) & 1:
                self._places.append(place)
        self.selected = max(min(index, self._count() - 1), 0)
        self._read_page(self.selected)

    def _found(self) -> "Found | None":
        bits = bytearray(self._places[-1] // 8 + 1 if self._places else 0)
        for place in self._places:
            bits[place >> 3] |= 1 << (place & 7)
        return (self.query, bits, self._is_partial) if self.query else None

    def _count(self) -> int:
        return len(self._places) if self.query else len(self.library or ())

    def build(self) -> None:
        """Buttons stand in for dialogs here, whose code would cost a Pico 7 KB more."""
        count, total, relay = self._count(), len(self.library or ()), self.table.relay
        title = tr("Library (%d)", "棋譜一覧（%d局）") % total
        if self._is_partial:
            title = tr("Stopped at %d found", "%d局（途中まで）") % count
        elif self.query:
            title = tr("%d of %d games", "%d局（全%d局中）") % (count, total)
        choices: tuple[Choice, ...] = (
            ("delete", tr("Delete", "削除"), lambda: self._ask(True)),
            ("favourite", "★", lambda: self.shell.defer(self._star)),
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
        if total and not self._asking:
            box = self.width - 42, 0, 42, theme.BAR
            self.add(Button(box, "find", tr("Find", "検索"), self._find, bool(self.query)))
        box = 0, theme.BAR, self.width, self.height - 2 * theme.BAR
        if not count:
            text = tr("No game was found.", "見つかりませんでした。") if total else self.text
            self.add(Label(box, text, BODY, theme.MUTED, CENTRE))
            return
        self.list = self.add(
            _GameList(box, "game", count, self._row, self._pick, 33, self.selected)
        )
        self.list.enabled = not self._asking
        self._buttons = button_row(self, choices)
        self._buttons[-1].primary = True

    def show_buttons(self) -> None:
        """They act on the selected game, so only while it is in sight."""
        for button in self._buttons:
            button.enable(self._is_on_page(self.selected))

    def _is_on_page(self, index: int) -> bool:
        return 0 <= index - self._first < len(self._page)

    def _row(self, index: int) -> "tuple[str, str]":
        if not self._is_on_page(index):
            self._read_page(index)
        return self._rows[index - self._first]

    def _read_page(self, index: int) -> None:
        """Also called before the list is built, which leaves a Pico little of its stack."""
        size, self._page, self._rows = 4 if self.width > self.height else 7, [], []
        size += self._count() == size + 1  # a list without a pager has room for one more
        self._first = first = index - index % size
        places = self._places[first : first + size] if self.query else range(first, first + size)
        if self.library:
            self._page = self.library.entries_at(places)
        for entry, start in zip(self._page, starts_of(self._page)):
            self._rows.append(self._describe(entry, start))

    def _describe(self, entry: "Entry", start: str) -> "tuple[str, str]":
        room = self.width // 2 - 26
        sente = BODY.fit(player_name(entry.sente) or side_name(0, start), room)
        gote = BODY.fit(player_name(entry.gote) or side_name(1, start), room)
        result = ending_text(entry.ending, start)[0] if entry.ending else ""
        plies = tr("1 move", "1手") if entry.plies == 1 else tr("%d moves", "%d手") % entry.plies
        detail = "%s  %s  %s" % (entry.date or "#%d" % entry.id, plies, result)
        return "▲%s  △%s" % (sente, gote), "★ " * entry.favourite + detail

    def _pick(self, index: int) -> None:
        if index == self.selected:
            self._open(self.table.relay.open_review)
        else:
            self.selected = index
            self.list.select(index)
            self.show_buttons()

    def _entry(self) -> "Entry":
        return self._page[self.selected - self._first]

    def _open(self, opener: "Callable[[Span, Action], None]") -> None:
        entry, relay = self._entry(), self.table.relay
        if entry.is_sound():
            back = relay.link(relay.open_library, self.selected, self._found())
            relay.switch(opener, entry.span, back)
        else:
            self.shell.notify(tr("This game is damaged.", "この棋譜は壊れています。"))

    def _find(self) -> None:
        relay = self.table.relay
        relay.switch(relay.open_finder, self.selected, self._found())

    def _star(self) -> None:
        with self.shell.transient():
            from tenohira.games.shogi.records.amending import set_favourite

            try:
                if self.library:
                    self.library.tidy()
                set_favourite(self._entry().span, not self._entry().favourite)
            except (ValueError, OSError):
                self.shell.notify(tr("That could not be stored.", "保存できませんでした。"))
        self._read_page(self.selected)
        self.list.refresh(self._count())

    def _ask(self, asking: bool) -> None:
        self._asking = asking
        self.rebuild()

    def _remove(self) -> None:
        try:
            if self.library:
                self.library.remove(self._entry().id)
            later = [place - 1 for place in self._places[self.selected + 1 :]]
            self._places = self._places[: self.selected] + array("H", later)
        except OSError:
            self.shell.notify(tr("The game could not be deleted.", "削除できませんでした。"))
        self._narrow(self._found(), self.selected)
        self._ask(False)

    def state(self) -> "dict[str, object]":
        return {"library": len(self.library or ()), "listed": self._count()}


create = Games
