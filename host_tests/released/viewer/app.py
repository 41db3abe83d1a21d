"""A game that leans on everything that has since been moved or replaced."""

from tenohira.games.shogi.clock import Clock
from tenohira.games.shogi.match import PERSON, Match

import tenohira
from tenohira.files import beside
from tenohira.games.shogi import save_format, takeback
from tenohira.paging import paged
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import button_row


class Viewer(Screen):
    name = "viewer"

    @paged
    def __init__(self, shell):
        super().__init__(shell)
        with open(beside(__file__, "record.txt")) as file:
            record = shell.call("tenohira.games.shogi.save_reader", "loads", file.read())
        self.match = Match(record.game(), (PERSON, PERSON), Clock(), 1)

    def build(self):
        button_row(self, (("undo", "Undo", self.undo), ("menu", "Menu", self.menu)))

    def undo(self):
        self.shell.defer(lambda: takeback.undo(self.match))

    def menu(self):
        self.shell.open("tenohira.shell.settings_screen")

    def state(self):
        is_same = tenohira.load("tenohira.games.shogi.match").Match is Match
        return {"text": save_format.dumps(self.match.record()), "same": is_same}


def create(shell, options):
    return Viewer(shell)
