"""The library's search: a form of conditions, a list of values for each, and a bar meanwhile."""

import time

from micropython import const

from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.records.library import Library
from tenohira.games.shogi.records.save_rows import unescape
from tenohira.games.shogi.screens.study_words import player_name
from tenohira.games.shogi.studying.names import Namer
from tenohira.games.shogi.studying.searching import (
    CASTLE,
    LEVEL,
    PLAYER,
    RESULT,
    SIDE,
    STARRED,
    Search,
    Values,
)
from tenohira.games.shogi.studying.shape_index import ShapeIndex
from tenohira.ui import theme
from tenohira.ui.canvas import CENTRE
from tenohira.ui.controls import Progress
from tenohira.ui.font import BODY
from tenohira.ui.language import tr
from tenohira.ui.lists import PagedList
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import Label, button_row, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.games.shogi.screens.navigation import Relay
    from tenohira.games.shogi.screens.reviewing.library import Found
    from tenohira.ui.screen import Ticks

_FORM = const(-1)  # in place of the condition whose values are listed
_SLICE_MS = const(60)
_MOST_STEPS = const(25)  # in a slice, where time stands still as in the simulator
_RESULTS = (b"won", b"lost", b"sente", b"gote", b"none")
_SIDES = (b"player", b"opponent", b"sente", b"gote")


def _title(kind: int) -> str:
    return tr(
        "Player,Result,Level,Date,Favourites,Castle,Strategy,Used by",
        "対局者,結果,レベル,日付,お気に入り,囲い,戦法,使った側",
    ).split(",")[kind]


class Finder(Screen):
    """It takes the place of the library's list, which `selected` and `found` bring back."""

    name = "find"

    def __init__(self, relay: "Relay", selected: int, found: "Found | None") -> None:
        super().__init__(relay.shell)
        self._relay, self._library = relay, Library()
        self._leave = relay.link(relay.open_library, selected, found)
        self.query = list(found[0]) if found else [b""] * (SIDE + 1)
        self._kind = _FORM
        self._values: Values | list[bytes] = []
        self._labels: dict[bytes, str] = {}  # of castles and strategies
        self._search = Search(self._library)
        self._shapes: ShapeIndex | None = None
        self._work: Iterator[None] | None = None
        if any(self.query[CASTLE:SIDE]):
            self._read_labels(_FORM)

    def build(self) -> None:
        kind, box = self._kind, (0, theme.BAR, self.width, self.height - theme.BAR)
        title = tr("Find games", "棋譜の検索") if kind == _FORM else _title(kind)
        title_bar(self, title, self._go_back)
        if self._work:
            y = self.height // 2
            self._note = self.add(Label((0, y - 30, self.width, 20), "", BODY, theme.TEXT, CENTRE))
            self._bar = self.add(Progress((20, y, self.width - 40, 8)))
            button_row(self, (("stop", tr("Stop", "中止"), self._stop),))
        elif kind == _FORM:
            height = min((self.height - 2 * theme.BAR) // len(self.query), 29)
            box = 0, theme.BAR, self.width, height * len(self.query)
            self.add(
                PagedList(box, "condition", len(self.query), self._condition, self._open, height)
            )
            choices = (
                ("clear", tr("Show all", "すべて表示"), self._clear),
                ("search", tr("Search", "検索"), self._start),
            )
            button_row(self, choices)[-1].primary = True
        else:
            count = len(self._values) + 1
            self.add(PagedList(box, "value", count, self._value_row, self._choose, 26))

    def _condition(self, kind: int) -> "tuple[str, str]":
        """The value stands in the larger font, which has the kanji of names."""
        value = self._spell(kind, self.query[kind])
        return tr("%s:  %s", "%s：%s") % (_title(kind), value), ""

    def _value(self, index: int) -> bytes:
        """The first is any."""
        return self._values[index - 1] if index else b""

    def _value_row(self, index: int) -> "tuple[str, str]":
        return self._spell(self._kind, self._value(index)), ""

    def _spell(self, kind: int, value: bytes) -> str:
        if not value:
            return tr("any", "指定なし")
        who = player_name(unescape((self.query[PLAYER] or b"You").decode()))
        if kind == SIDE:
            opponent = tr("The opponent", "%sの相手" % who)
            return (who, opponent, tr("Sente", "先手"), tr("Gote", "後手"))[_SIDES.index(value)]
        if kind == RESULT:
            return (
                tr("%s won", "%sの勝ち") % who,
                tr("%s lost", "%sの負け") % who,
                tr("Sente won", "先手の勝ち"),
                tr("Gote won", "後手の勝ち"),
                tr("Draw, or no result", "引き分け・勝負なし"),
            )[_RESULTS.index(value)]
        if kind == STARRED:
            return tr("only ★", "★のみ")
        return self._labels[value] if kind >= CASTLE else player_name(unescape(value.decode()))

    def _read_labels(self, kind: int) -> None:
        """Those of one kind are listed. Of the others, only the chosen are kept."""
        namer, self._labels = Namer(), {}
        values: list[bytes] = []
        for number, label in enumerate(namer.labels()):
            id, is_listed = label[0].encode(), kind == CASTLE + (number >= namer.castles)
            if is_listed or id in self.query:
                self._labels[id] = tr(label[1], label[2])
            if is_listed:
                values.append(id)
        self._values = values

    def _open(self, kind: int) -> None:
        self._kind = kind
        if kind == STARRED:
            self._values = [b"*"]
            return self._choose(not self.query[kind])
        if kind in (RESULT, SIDE):
            self._values = list(_RESULTS if kind == RESULT else _SIDES)
        elif kind == LEVEL:
            levels = [("Level %d" % level).encode() for level in range(1, TOP_LEVEL + 1)]
            self._values = levels + [b"Classic"]
        elif kind >= CASTLE:
            self._read_labels(kind)
        else:
            self._search, self._values = Search(self._library), Values(self.shell.buffers[1], kind)
            self._work = self._search.gather(self._values)
        self.rebuild()

    def _choose(self, index: int) -> None:
        self.query[self._kind] = self._value(index)
        self._go_back()

    def _go_back(self) -> None:
        if self._work:
            self._stop()
        elif self._kind == _FORM:
            self._leave()
        else:
            self._kind, self._values = _FORM, []
            self.rebuild()

    def _clear(self) -> None:
        self._relay.switch(self._relay.open_library)

    def _start(self) -> None:
        if not any(self.query[:SIDE]):
            return self._clear()
        self._search, self._shapes = Search(self._library), None
        if any(self.query[CASTLE:SIDE]):
            self._shapes = ShapeIndex(Namer(), self.shell.buffers[1], len(self._library))
        self._work = self._search.find(self.query, self._shapes)
        self.rebuild()

    def _stop(self) -> None:
        self._search.stopped = True

    def tick(self, now: "Ticks") -> "int | None":
        if not self._work:
            return None
        search = self._search
        for steps, _ in enumerate(self._work):
            if steps >= _MOST_STEPS or time.ticks_diff(time.ticks_ms(), now) > _SLICE_MS:
                self._bar.set(search.seen, len(self._library))
                if self._kind == _FORM:
                    self._note.set(tr("%d found so far", "%d局見つかりました") % search.count)
                return 0
        self._work = None
        if self._kind != _FORM:
            self.rebuild()
            return None
        self.suspend()
        found = self.query, search.found, search.stopped
        self._relay.switch(self._relay.open_library, 0, found)
        return None

    def busy(self) -> bool:
        return self._work is not None

    def suspend(self) -> None:
        if self._shapes:
            self._shapes.save()
