"""Filing and counting a game in one call."""

from tenohira.games.shogi.playing.filing import add_to_library
from tenohira.games.shogi.playing.results import count_result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.playing.match import Match
    from tenohira.ui.host import Host


def file_game(shell: "Host", match: "Match") -> None:
    if trouble := add_to_library(match, lambda: None):
        shell.notify(trouble)
    count_result(shell.storage, match, lambda: None)
