"""The home screen: a card for each game that is installed."""

import os

from micropython import const

from tenohira.files import beside, exists
from tenohira.shell import modules
from tenohira.ui import theme
from tenohira.ui.canvas import RIGHT
from tenohira.ui.font import LARGE, SMALL
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen
from tenohira.ui.sprites import Sheet
from tenohira.ui.widgets import Button, Label, Widget, button_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tenohira.shell.shell import Shell
    from tenohira.ui.canvas import Canvas
    from tenohira.ui.widgets import Box

_HEADER = const(38)
_CARD = const(50)
_CARDS = const(5)
_TEXT_X = const(58)
_BATTERY_MS = const(5_000)
_LOW_PERCENT = const(15)


def installed_games() -> "list[str]":
    """Return the games' ids, in the launcher's order."""
    games = []
    for name in os.listdir(modules.GAMES_FOLDER):
        if modules.has_game(name):
            games.append((modules.load("tenohira.games." + name).ORDER, name))
    return [name for _, name in sorted(games)]


class Card(Button):
    """The ground and the icon of a game's entry. Its labels lie over it."""

    def __init__(self, box: "Box", game: str, icon: "Sheet | None", shell: "Shell") -> None:
        super().__init__(box, game, "", lambda: shell.launch_soon(game))
        self._icon = icon

    def draw(self, canvas: "Canvas") -> None:
        face = theme.PRESSED if self.pressed else theme.PANEL
        canvas.rounded(self.x, self.y + 1, self.w, self.h - 3, face, 6)
        if self._icon:
            canvas.sprite(self._icon, 0, self.x + 5, self.y + 4)


class BatteryGauge(Widget):
    percent: "int | None" = None

    def draw(self, canvas: "Canvas") -> None:
        if self.percent is None:
            return
        x = self.x + self.w - 22
        y = self.y + 2
        canvas.text("%d%%" % self.percent, x - 3, self.y, theme.MUTED, SMALL, RIGHT)
        canvas.frame(x, y, 20, 11, theme.MUTED)
        canvas.fill(x + 20, y + 3, 2, 5, theme.MUTED)
        colour = theme.RED if self.percent <= _LOW_PERCENT else theme.GREEN
        canvas.fill(x + 2, y + 2, max(self.percent * 16 // 100, 1), 7, colour)


class Launcher(Screen):
    name = "launcher"
    shell: "Shell"
    landscape = False

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._games = installed_games()
        self._first = 0
        self._icons: list[Sheet] = []

    def build(self) -> None:
        self.close()
        self.add(Label((10, 6, 92, 26), tr("Tenohira", "手のひら"), LARGE, theme.ACCENT))
        self.add(Label((96, 14, 60, 16), tr("手のひら", "Tenohira"), SMALL, theme.MUTED))
        self._gauge = self.add(BatteryGauge((170, 13, 62, 14)))
        self._gauge.percent = self.shell.power.percent
        for row, game in enumerate(self._games[self._first : self._first + _CARDS]):
            self._add_card(game, _HEADER + row * _CARD)
        buttons = [
            ("settings", tr("Settings", "設定"), self._open_settings),
            ("about", tr("About", "この機器について"), self._about),
        ]
        if len(self._games) > _CARDS:
            buttons[1] = ("about", tr("About", "情報"), self._about)
            buttons.append(("more", tr("More", "次へ"), self._turn_page))
        button_row(self, buttons)

    def _add_card(self, game: str, y: int) -> None:
        facts = modules.load("tenohira.games." + game)
        path = "%s/%s/icon.spr" % (modules.GAMES_FOLDER, game)
        icon = Sheet(path) if exists(path) else None
        if icon:
            self._icons.append(icon)
        self.add(Card((4, y, 232, _CARD), game, icon, self.shell))
        self.add(Label((_TEXT_X, y + 4, 174, 23), tr(*facts.TITLE), LARGE))
        self.add(Label((_TEXT_X, y + 28, 174, 14), tr(*facts.TAGLINE), SMALL, theme.MUTED))

    def _turn_page(self) -> None:
        self._first = self._first + _CARDS if self._first + _CARDS < len(self._games) else 0
        self.rebuild()

    def _open_settings(self) -> None:
        with self.shell.opening() as show:
            from tenohira.shell.settings_screen import SettingsScreen

            show(SettingsScreen(self.shell))

    def _about(self) -> None:
        self.shell.help(tr("About", "この機器について"), beside(__file__, "about"))

    def tick(self, now: int) -> int:
        if self._gauge.percent != self.shell.power.percent:
            self._gauge.percent = self.shell.power.percent
            self._gauge.invalidate()
        return _BATTERY_MS

    def close(self) -> None:
        while self._icons:
            self._icons.pop().close()

    def state(self) -> "dict[str, Any]":
        return {"battery": self._gauge.percent}


create = Launcher
