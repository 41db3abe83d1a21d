"""The bottom screen of shogi, which opens the others, one at a time.

A Pico has no memory for the play screen and a studying screen together. So one is closed, and its
code freed, before the next is opened; and whenever none is open, the play screen comes back.
"""

import gc

from tenohira.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import ParamSpec

    from tenohira.games.shogi.game import Game
    from tenohira.games.shogi.records.shelf import Span
    from tenohira.games.shogi.screens.reviewing.desk import Source
    from tenohira.games.shogi.screens.reviewing.library import Found
    from tenohira.games.shogi.screens.table import Table
    from tenohira.levers import Levers
    from tenohira.ui.screen import Ticks
    from tenohira.ui.widgets import Action

    Takes = ParamSpec("Takes")


class Relay(Screen):
    """Go to a screen with `relay.switch(relay.open_review, record)`.

    The arguments come apart from the opener because a lambda would keep its own screen's code.
    """

    name = "relay"
    undisturbed = unseen = True

    def __init__(self, table: "Table") -> None:
        super().__init__(table.shell)
        self.table = table
        self.landscape = bool(table.preferences["landscape"])
        self._open_next: Action = self.open_play

    def switch(
        self, opener: "Callable[Takes, None]", *args: "Takes.args", **keywords: "Takes.kwargs"
    ) -> None:
        """Close every screen. The opener is called at the next tick, when their memory is free."""
        self.suspend()
        self._open_next = lambda: opener(*args, **keywords)
        self.shell.pop_to(self)

    def link(
        self, opener: "Callable[Takes, None]", *args: "Takes.args", **keywords: "Takes.kwargs"
    ) -> "Action":
        """A switch for later: a menu's entry, or a screen's way back."""
        return lambda: self.switch(opener, *args, **keywords)

    def tick(self, now: "Ticks") -> None:
        opener, self._open_next = self._open_next, self.open_play
        gc.collect()
        table, match = self.table, self.table.match
        if match.game.outcome() and not (match.filed and match.counted):
            # It ended under a menu, at a power cut, or with no room. New game tells of trouble.
            table.file_match()
            table.count_match()
            table.unsaved = True
        self.suspend()
        speed = self.shell.speed
        if speed and (untried := speed.choose(self.shell.settings["speed"])):
            self._try_levers(speed, untried)
        self.shell.defer(opener)  # on a shallow stack, with no stale pointer to the last screen

    def _try_levers(self, speed: "Levers", levers: int) -> None:
        """Now, while no screen has the engine's buffers."""
        with self.shell.transient():
            from tenohira.games.shogi.playing.self_check import try_levers

            try_levers(self.table, speed, levers)
        speed.choose(self.shell.settings["speed"])

    def finish(self) -> None:
        """The game has just ended. Filing it takes the play screen's memory for a moment."""
        self.shell.pop_to(self)
        self.shell.defer(self._conclude)

    def _conclude(self) -> None:
        """A game's ending. Nothing is painted until the result is on show."""
        table = self.table
        if trouble := table.file_match():
            self.shell.notify(trouble)
        self._rating_news = table.count_match()
        table.save_match()
        self.shell.defer(self._show_result)  # when the library's code is surely gone

    def _show_result(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.playing.play import Play

            show(play := Play(self.shell, self.table))
        play.announce()
        if self._rating_news:
            play.board.remark(self._rating_news)

    def open_play(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.playing.play import Play

            show(Play(self.shell, self.table))

    def open_new_game(self, earlier: "Game | None" = None, side: int = -1) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.preparing.new_game import NewGame

            show(NewGame(self.shell, self.table, earlier, side))

    def open_rematch(self) -> None:
        """New game tells of any trouble with keeping the last."""
        with self.shell.transient():
            from tenohira.games.shogi.playing.rematch import begin_again

            self.switch(self.open_play if begin_again(self.table) else self.open_new_game)

    def open_settings(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.preparing.settings import Settings

            show(Settings(self.shell, self.table))

    def open_results(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.preparing.standing import Standing

            show(Standing(self.shell, self.table))

    def open_guide(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.preparing import guide

            show(guide.create(self.shell, self.table))

    def open_library(self, selected: int = 0, found: "Found | None" = None) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.library import Games

            show(Games(self.shell, self.table, selected, found))

    def open_finder(self, selected: int, found: "Found | None") -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.finder import Finder

            show(Finder(self, selected, found))

    def open_review(
        self, source: "Source | None" = None, back: "Action | None" = None, ply: int = 0
    ) -> None:
        """Without a source, of the game in play."""
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.reviewing.desk import Desk

            show(desk := Desk(self.shell, self.table, source, back))
        desk.study.go_to(ply)

    def open_analysis(
        self, source: "Source | None" = None, back: "Action | None" = None, ply: int = 0
    ) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.coaching.coach import Coach

            show(Coach(self.table, source, back, ply))

    def open_exercises(self, back: "Action", new: "Sequence[str]" = ()) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.coaching.exercise import offer

            offer(self.table, back, new, show)

    def open_problems(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.solving.problem_sets import ProblemSets

            show(ProblemSets(self.shell, self.table))

    def open_lessons(self, latest: int = 0) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.learning.course import Lessons

            show(Lessons(self.table, latest))

    def open_lesson(self, lesson: int) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.learning.lesson import LessonScreen

            show(LessonScreen(self.table, lesson))

    def open_lines(self, selected: int = -1) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.practising.lines import Lines

            show(Lines(self.table, selected))

    def open_practice(self, span: "Span", back: "Action", side: int) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.practising.practice import Practice

            show(Practice(self.table, span, back, side))

    def open_editor(self) -> None:
        with self.shell.opening() as show:
            from tenohira.games.shogi.screens.editing.editor import Editor

            show(Editor(self.shell, self.table))

    def busy(self) -> bool:
        return self.shell.top is self

    def suspend(self) -> None:
        table = self.table
        if table.unsaved or (table.match.clock.limited and table.opponent):  # its clock has run
            table.save_match()

    def close(self) -> None:
        if self.shell.speed:
            self.shell.speed.in_use = 0
        self.table.pieces.close()

    def state(self) -> "dict[str, object]":
        with self.shell.transient():
            from tenohira.games.shogi.screens.scripting import describe

            return describe(self.table)
