"""Opens a record for review with its analysis already under way."""

from tenohira.games.shogi.screens.review import Review

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.review import Back, Source
    from tenohira.games.shogi.table import Table
    from tenohira.shell.shell import Shell


def create(shell: "Shell", table: "Table", source: "Source", back: "Back" = ()) -> Review:
    review = Review(shell, table, source, back)
    review.cover = "graph"
    return review
