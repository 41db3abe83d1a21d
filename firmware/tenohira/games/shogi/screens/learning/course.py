"""The list of lessons, with the next one to take picked out."""

from tenohira.games.shogi.studying.lessons import PROGRESS_VERSION, Course, Progress
from tenohira.ui import theme
from tenohira.ui.language import tr
from tenohira.ui.lists import PagedList
from tenohira.ui.screen import Screen
from tenohira.ui.widgets import title_bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.table import Table

_FILE = "shogi-lessons"


class Lessons(Screen):
    name = "lessons"

    def __init__(self, table: "Table") -> None:
        super().__init__(table.shell)
        self.table = table
        self.progress = self.shell.storage.read(_FILE, PROGRESS_VERSION, Progress) or Progress()
        self._unsaved = False
        self._latest = 0

    def _flags(self, lesson: int) -> str:
        id, tasks = self.course.outline(lesson)
        return self.progress.flags(id, sum(tasks))

    def _next_lesson(self) -> int:
        """The first with a task left, from the one last opened. -1 if all are done."""
        count = self.course.count
        for lesson in range(self._latest, self._latest + count):
            if "0" in self._flags(lesson % count):
                return lesson % count
        return -1

    def build(self) -> None:
        self.course = Course(int(tr("0", "1")))
        following = self._next_lesson()
        done = tr("All lessons done!", "全レッスン修了！")
        title_bar(self, done if following < 0 else tr("Lessons", "レッスン"))
        box = 0, theme.BAR, self.width, self.height - theme.BAR
        self.add(PagedList(box, "lesson", self.course.count, self._row, self.open, 26, following))

    def _row(self, lesson: int) -> "tuple[str, str]":
        flags = self._flags(lesson)
        done = "%d/%d" % (flags.count("1"), len(flags)) if "0" in flags else "★"
        return "%d. %s" % (lesson + 1, self.course.title(lesson)), done

    def open(self, lesson: int) -> None:
        self._latest = lesson
        self.shell.defer(self._open_latest)  # a tap has used much of a Pico's stack already

    def _open_latest(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.learning.lesson import LessonScreen

            show(LessonScreen(self, self._latest))

    def mark_done(self, id: str, task: int) -> None:
        self.progress.mark_done(id, task)
        self._unsaved = True

    def suspend(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self.shell.storage.save(_FILE, PROGRESS_VERSION, self.progress.text())

    def state(self) -> "dict[str, object]":
        lessons = range(self.course.count)
        return {"lessons": {self.course.outline(each)[0]: self._flags(each) for each in lessons}}
