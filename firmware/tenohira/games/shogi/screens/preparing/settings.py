"""Shogi's settings, on tabs: how it looks and plays, the chip's speed, and the records' date."""

import time

from tenohira.games.shogi.playing import setup
from tenohira.games.shogi.screens.preparing.form import Form
from tenohira.games.shogi.screens.table import LONGER
from tenohira.levers import FAST_CLOCK, SECOND_CORE, SWITCHED_OFF
from tenohira.ui import theme
from tenohira.ui.language import tr
from tenohira.ui.widgets import Button, button_row, title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.preparing.form import Row
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host

_LEVERS = {"fast_clock": FAST_CLOCK, "second_core": SECOND_CORE}


class Settings(Form):
    name = "shogi-settings"

    def __init__(self, shell: "Host", table: "Table") -> None:
        super().__init__(table)
        self._tab = "look"

    def build(self) -> None:
        title_bar(self, tr("Shogi settings", "将棋の設定"), self._leave)
        tabs = [("look", tr("Look", "表示")), ("rules", tr("Play", "対局"))]
        if self.shell.speed and self.shell.speed.fitted:
            tabs.append(("speed", tr("Speed", "速度")))
        if time.localtime()[0] < setup.FIRST_YEAR:
            tabs.append(("date", tr("Date", "日付")))
        choices = [(id, text, lambda id=id: self._open_tab(id)) for id, text in tabs]
        for button in button_row(self, choices):
            button.primary = button.id == self._tab
        makers = {"look": _look_rows, "rules": _play_rows, "date": _date_rows}
        rows = makers.get(self._tab, self._speed_rows)()
        self.add_rows(rows, 5, self.height - theme.BAR)
        if self._tab == "look":
            box = 8, theme.BAR + 8 + 34 * len(rows), self.width - 16, 32
            text = tr("Turn the screen over", "画面の上下を反転（左利き用）")
            self.add(Button(box, "turn-over", text, self.shell.turn_over))

    def _open_tab(self, tab: str) -> None:
        self._tab = tab
        self.rebuild()

    def _speed_rows(self) -> "list[Row]":
        switch = tr("On", "使う"), tr("Off", "使わない")
        rows: list[Row] = [
            ("fast_clock", tr("Fast clock", "高速クロック"), switch),
            ("second_core", tr("Second core", "2つ目のコア"), switch),
        ]
        fitted = self.shell.speed.fitted if self.shell.speed else 0
        return [row for row in rows if _LEVERS[row[0]] & fitted]

    def chosen(self, key: str) -> int:
        if key in _LEVERS:
            return int(bool(self.shell.settings["speed"] & (_LEVERS[key] << SWITCHED_OFF)))
        return super().chosen(key)

    def choose(self, key: str, index: int) -> None:
        if key in _LEVERS:
            # These belong to the device. Whatever is then on has to pass its check again.
            off = self.shell.settings["speed"] & ((FAST_CLOCK | SECOND_CORE) ^ _LEVERS[key])
            self.shell.change("speed", (off | (_LEVERS[key] * index)) << SWITCHED_OFF)
            return
        super().choose(key, index)
        table = self.table
        if key == "landscape":
            table.relay.landscape = bool(index)
            self.shell.relayout()
        elif key == "points_rule":
            table.match.game.points_rule = setup.POINTS_RULES[index]
            table.unsaved = True
        elif key == "move_limit" and self._may_limit(setup.MOVE_LIMITS[index]):
            table.match.game.move_limit = setup.MOVE_LIMITS[index]
            table.unsaved = True

    def _may_limit(self, plies: int) -> bool:
        """A new limit neither ends the game in play nor reopens it."""
        game = self.table.match.game
        return plies > len(game.moves) and not game.outcome()

    def _leave(self) -> None:
        self.table.save_preferences()
        self.shell.pop()


def _look_rows() -> "list[Row]":
    return [
        ("letters", tr("Pieces", "駒"), (tr("Kanji", "漢字"), tr("Letters", "英字と動き"))),
        ("western", tr("Notation", "棋譜の表記"), ("▲７六歩", "▲P-7f")),
        ("landscape", tr("Layout", "画面の向き"), (tr("Portrait", "縦"), tr("Landscape", "横"))),
        (
            "hanging",
            tr("Hanging pieces", "タダの駒"),
            (tr("Unmarked", "印なし"), tr("Marked", "印をつける")),
        ),
    ]


def _play_rows() -> "list[Row]":
    switch = tr("Off", "しない"), tr("On", "する")
    when = tr("On its own time", "自分の手番だけ"), tr("On yours too", "相手の手番も")
    seconds = [tr("%d s", "約%d秒") % (5 * times) for times in LONGER]
    rules = [tr("%d points", "%d点法") % points for points in setup.POINTS_RULES]
    limits = [tr("%d", "%d手") % plies for plies in setup.MOVE_LIMITS]
    return [
        ("confirm", tr("Confirm step", "着手の確認"), switch),
        ("longer", tr("Lv10 thinks", "Lv10の考慮"), seconds),
        ("ponder", tr("Lv10 reads", "Lv10の読み"), when),
        ("points_rule", tr("Impasse", "持将棋"), rules),
        ("move_limit", tr("Move limit", "手数制限"), limits),
    ]


def _date_rows() -> "list[Row]":
    """These boards keep no calendar while they are off, so the owner may give the date."""
    years = [tr("Not set", "未設定")] + [str(setup.FIRST_YEAR + count) for count in range(20)]
    return [
        ("year", tr("Year", "年"), years),
        ("month", tr("Month", "月"), [str(month + 1) for month in range(12)]),
        ("day", tr("Day", "日"), [str(day + 1) for day in range(31)]),
    ]


create = Settings
