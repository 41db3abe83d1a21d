"""A screen of option rows, each of which steps through the choices of one shogi preference."""

from tenohira.ui import theme
from tenohira.ui.controls import Option
from tenohira.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tenohira.games.shogi.screens.table import Table

    Row = tuple[str, str, Sequence[str]]  # the preference, its label and its choices


class Form(Screen):
    def __init__(self, table: "Table") -> None:
        super().__init__(table.shell)
        self.table = table

    def add_rows(self, rows: "Sequence[Row]", most: int, bottom: int) -> None:
        """Rows are spaced so that `most` of them fit between the title and `bottom`."""
        pitch = min((bottom - theme.BAR - 6) // most, 34)
        for index, (key, label, choices) in enumerate(rows):
            box = 8, theme.BAR + 4 + index * pitch, self.width - 16, pitch - 2
            value = self.chosen(key) % len(choices)
            self.add(Option(box, key.replace("_", "-"), label, choices, value, self._chooser(key)))

    def _chooser(self, key: str) -> "Callable[[int], None]":
        return lambda index: self.choose(key, index)

    def chosen(self, key: str) -> int:
        """A preference's place among its row's choices."""
        return self.table.preferences.get(key, 0)

    def choose(self, key: str, index: int) -> None:
        self.table.preferences[key] = index

    def suspend(self) -> None:
        self.table.save_preferences()
