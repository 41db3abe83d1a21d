"""Going through the failed and hinted problems that have come back."""

from tenohira.games.shogi.screens.solving.problem import ProblemScreen
from tenohira.games.shogi.studying.problem_progress import PLACES
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.shogi.screens.solving.problem_sets import ProblemSets
    from tenohira.ui.host import Host
    from tenohira.ui.widgets import Choice


class Revision(ProblemScreen):
    """It shows those that were due when it was opened, once each."""

    def __init__(self, shell: "Host", sets: "ProblemSets") -> None:
        self._waiting = sets.progress.due()
        self._number = 0
        super().__init__(shell, sets, *divmod(self._waiting[0], PLACES))

    def begin(self, length: int, index: int) -> None:
        try:
            super().begin(length, index)
        except (ValueError, OSError, IndexError):
            self.sets.progress.drop_return(length, index)  # or it would bar the way to the others
            self.sets.save()
            raise ValueError("the problem is gone")

    def choices(self) -> "Sequence[Choice]":
        return [choice for choice in super().choices() if choice[0] != "previous"]

    def caption(self) -> str:
        return tr("(again: %d of %d)", "復習 %d／%d") % (self._number + 1, len(self._waiting))

    def turn(self, step: int) -> None:
        self._number += 1
        if self._number < len(self._waiting):
            self.go_to(*divmod(self._waiting[self._number], PLACES))
        else:
            self.shell.pop_soon()
