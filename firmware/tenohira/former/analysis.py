"""Opens a record for review with its analysis already under way."""

from tenohira.former.review import Review

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.former.review import Back
    from tenohira.games.shogi.screens.reviewing.desk import Source
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.host import Host


def create(shell: "Host", table: "Table", source: "Source", back: "Back" = ()) -> Review:
    review = Review(shell, table, source, back)
    review.desk.analyse()
    return review
