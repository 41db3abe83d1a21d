"""The notes' screen, opened with a review in place of its desk."""

from tenohira.games.shogi.screens.reviewing import comment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.former.review import Review
    from tenohira.ui.host import Host


class Comment(comment.Comment):
    def __init__(self, shell: "Host", review: "Review") -> None:
        super().__init__(review.desk)


create = Comment
