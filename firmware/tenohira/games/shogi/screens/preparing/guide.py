"""The guide to the moves and rules, whose pages are the text files beside this one."""

from tenohira.files import beside
from tenohira.ui import help
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host
    from tenohira.ui.screen import Screen


def create(shell: "Host", table: "Table") -> "Screen":
    return help.create(shell, tr("Shogi", "将棋"), beside(__file__, "guide"))
