"""A game under analysis. The work goes on under either of its screens: the overview, the lines.

Like a review's desk it is never seen, and has one of them open at a time. The board and the
analyser leave a small heap no room for the desk as well, so this holds only the main line.
"""

import time

from micropython import const

from tenohira.games.shogi.coaching.findings import FILE, VERSION, Findings
from tenohira.games.shogi.coaching.trail import Trail
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.playing.match import PERSON
from tenohira.ui.language import tr
from tenohira.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.games.shogi.position import Position
    from tenohira.games.shogi.records.record import Record
    from tenohira.games.shogi.records.shelf import Span
    from tenohira.games.shogi.screens.reviewing.desk import Source
    from tenohira.games.shogi.screens.table import Table
    from tenohira.ui.widgets import Action

_CHECKPOINT_MS = const(10_000)


class Coach(Screen):
    """`source` and `back` are a desk's. `ply` is where the board stands, here and in review."""

    name = "coach"
    undisturbed = unseen = True

    def __init__(
        self, table: "Table", source: "Source | None", back: "Action | None", ply: int
    ) -> None:
        super().__init__(table.shell)
        self.table = table
        self.ply = ply
        self.page = 0  # of the overview's marks
        self._source, self._back = source, back
        if not source:
            table.note_help()
        source = source or table.game_to_study()
        self._span: Span | None = None  # if the game is in the library
        if isinstance(source, tuple):
            self._span = source
            self._read(source)
        else:
            self._take(source)
        self.findings = Findings(self.trail.game.start, self.trail.moves)
        self._is_saved = True  # in the checkpoint
        self._is_stored = not self._recall()  # in the record
        self._saved_at = time.ticks_ms()
        self._work: Iterator[bool | None] | None = None
        self._is_retrying = False
        self.is_running = not self.findings.finished()
        self.resume()

    def _read(self, span: "Span") -> None:
        with self.shell.transient(), open(span[0], "rb") as file:
            from tenohira.games.shogi.studying.study import Study

            file.seek(span[1])
            study = Study(file, span[2], self.table.lend_position())
        self.trail, self.people = Trail(study.game, study.moves), study.people

    def _take(self, record: "Record") -> None:
        game = Game(record.start, (), 0, record.points_rule, self.table.lend_position())
        self.trail = Trail(game, record.main.moves)
        self.people = [record.settings.get(key) == PERSON for key in ("sente_level", "gote_level")]

    def _recall(self) -> bool:
        with self.shell.transient():
            from tenohira.games.shogi.screens.coaching.keeping import recall

            return recall(self.findings, self._span, self.shell.storage)

    def own_first(self) -> "list[int]":
        """The marked moves: those of whoever played here first, and each side's in order."""
        first, plies = int(self.people == [False, True]), sorted(self.findings.marks)
        return [
            ply for side in (first, 1 - first) for ply in plies if self.trail.mover(ply) == side
        ]

    def resume(self) -> None:
        """Whenever the screen above has closed, the overview comes back."""
        self.shell.defer(self._open_overview)

    def browse(self, ply: int) -> None:
        self.ply = ply
        self._then(self._open_lines)

    def review(self, ply: int) -> None:
        self.ply = ply
        self._then(self._open_review)

    def try_again(self) -> None:
        self._then(self._open_exercises)

    def _then(self, action: "Action") -> None:
        self.shell.pop_to(self)
        self.shell.defer(action)  # in the overview's place

    def _open_overview(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.coaching.overview import Overview

            show(Overview(self))

    def _open_lines(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.coaching.lines import Lines

            show(Lines(self))

    def _open_review(self) -> None:
        relay = self.table.relay
        self.store()
        relay.switch(relay.open_review, self._span or self._source, self._back, self.ply)

    def _open_exercises(self) -> None:
        relay = self.table.relay
        self.store()
        with self.shell.transient():
            from tenohira.games.shogi.screens.coaching.telling import exercise_rows

            rows = exercise_rows(self)
        back = relay.link(relay.open_analysis, self._span or self._source, self._back, self.ply)
        relay.switch(relay.open_exercises, back, rows)

    def _start(self) -> "Iterator[bool | None]":
        """Only the work holds its code, which therefore goes when it ends."""
        with self.shell.transient():
            from tenohira.games.shogi.coaching.analyser import Analyser
            from tenohira.games.shogi.coaching.probes import Probes
            from tenohira.games.shogi.engine.mate import MateSolver

            engine, solver = self.table.lend_engine(), MateSolver(self.shell.buffers)
            probes = Probes(self.trail, engine, solver, self.table.slices)
            return Analyser(probes, self.findings, self._book_moves).work()

    def _book_moves(self, position: "Position") -> "list[tuple[int, int]]":
        with self.shell.transient():
            from tenohira.games.shogi.engine.book import book_moves

            return book_moves(position)

    def advance(self) -> bool:
        """One slice of the work. Returns whether there is news."""
        if not self._work:
            if self.findings.finished():
                self.stop()
                return True
            self.suspend()
            self._work = self._start()
        try:
            for has_news in self._work:
                if has_news:
                    self._is_saved = self._is_stored = self._is_retrying = False
                    if time.ticks_diff(time.ticks_ms(), self._saved_at) >= _CHECKPOINT_MS:
                        self.suspend()
                return bool(has_news)
        except MemoryError:
            # Many marks scatter a small heap. Without the work's code, it has large gaps again.
            if self._is_retrying:
                raise
            self._is_retrying = True
        self._work = None  # the save waits for the next slice, as this call still holds the work
        return False

    def stop(self) -> None:
        self._work, self.is_running = None, False
        self.suspend()

    def store(self) -> None:
        """In the library's record too, which takes longer than a checkpoint, and more memory."""
        self.stop()
        if self._span and not self._is_stored:
            self._is_stored = True
            with self.shell.transient():
                from tenohira.games.shogi.screens.coaching.keeping import store

                try:
                    self._span = store(self.findings, self._span)
                except (ValueError, OSError):
                    text = tr(
                        "The library has no room for this analysis. It lasts until the next.",
                        "棋譜に解析結果を保存できません。次の解析までは残ります。",
                    )
                    self.shell.notify(text)

    def suspend(self) -> None:
        if not self._is_saved:
            text = self.findings.text()
            self._is_saved = True
            self.shell.storage.save(FILE, VERSION, text)
        self._saved_at = time.ticks_ms()

    def close(self) -> None:
        self.table.take_position_back()

    def state(self) -> "dict[str, object]":
        with self.shell.transient():
            from tenohira.games.shogi.coaching.report import state_of

            return state_of(self.findings, self.trail, self.ply, self.own_first())
