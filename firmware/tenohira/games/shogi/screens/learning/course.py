"""The list of lessons, with the next one to take picked out."""

from micropython import const

from tenohira.games.shogi.studying.lessons import Course, load_progress
from tenohira.ui import theme
from tenohira.ui.language import tr
from tenohira.ui.lists import PagedList
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table

_ROW = const(26)


class Lessons(Screen):
    name = "lessons"

    def __init__(self, table: "Table", latest: int) -> None:
        super().__init__(table.shell)
        self._relay = table.relay
        self._course = Course(int(tr("0", "1")))
        self._progress = load_progress(self.shell.storage)
        self._latest = latest

    def _flags(self, lesson: int) -> str:
        id, tasks = self._course.outline(lesson)
        return self._progress.flags(id, sum(tasks))

    def _next_lesson(self) -> int:
        """The first with a task left, from the one last opened. -1 if all are done."""
        count = self._course.count
        for lesson in range(self._latest, self._latest + count):
            if "0" in self._flags(lesson % count):
                return lesson % count
        return -1

    def build(self) -> None:
        following = self._next_lesson()
        done = tr("All lessons done!", "全レッスン修了！")
        title_bar(self, done if following < 0 else tr("Lessons", "レッスン"))
        box, count = (0, theme.BAR, self.width, self.height - theme.BAR), self._course.count
        self.add(PagedList(box, "lesson", count, self._row, self._open, _ROW, following))

    def _row(self, lesson: int) -> "tuple[str, str]":
        flags = self._flags(lesson)
        done = "%d/%d" % (flags.count("1"), len(flags)) if "0" in flags else "★"
        return "%d. %s" % (lesson + 1, self._course.title(lesson)), done

    def _open(self, lesson: int) -> None:
        self._relay.switch(self._relay.open_lesson, lesson)

    def state(self) -> "dict[str, object]":
        lessons = range(self._course.count)
        return {"lessons": {self._course.outline(each)[0]: self._flags(each) for each in lessons}}
