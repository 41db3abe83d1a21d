"""The trial of the fast clock and the second core, before a board first uses them.

The levers are marked in the settings as on trial, and the mark is lifted when they pass. So a
board that hangs finds it at the next start, and switches them off.
"""

from micropython import const

from tenohira.games.shogi.engine import backend
from tenohira.games.shogi.engine.driver import Engine
from tenohira.games.shogi.game import Game
from tenohira.levers import FAST_CLOCK, ON_TRIAL, PASSED, SECOND_CORE, SWITCHED_OFF
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.shogi.screens.table import Table
    from tenohira.levers import Core, Levers

_BOTH = const(FAST_CLOCK | SECOND_CORE)
_NODES = const(1200)


class OnSecondCore(Engine):
    """One thread, as repeatable as any, whose search is all done by the second core."""

    def __init__(self, buffers: "Sequence[bytearray]", core: "Core") -> None:
        super().__init__(buffers)
        self._core = core
        self._mailbox = bytearray(2)
        self._searched = 0

    def _job(self, mailbox: bytearray) -> None:
        effort = 8 * self._effort  # it cannot be told to stop, so it must soon do so itself
        self._searched = backend.search_slice(self._state, self._table, self._weights, effort)
        mailbox[1] = 1

    def _slice(self, effort: int) -> int:
        if backend.is_solving(self._state):
            return Engine._slice(self, effort)
        self._core.run(self._job, (self._mailbox,))
        if not self._core.may_run:
            raise MemoryError
        self._core.stop()
        return self._searched


def try_levers(table: "Table", speed: "Levers", levers: int) -> None:
    """Afterwards the setting has each of these levers as passed, or as switched off."""
    shell = table.shell
    before = shell.settings["speed"]
    hung = before >> ON_TRIAL
    if not hung:
        try:
            if not shell.change("speed", before | (levers << ON_TRIAL)):
                raise MemoryError  # no room in the flash, so a hang would leave no mark
            passes = _passes(table, speed, levers)
        except MemoryError:
            speed.fitted = 0  # no fault of the chip's: try again at the next start
            shell.change("speed", before)
            return
        except KeyboardInterrupt:
            shell.change("speed", before)
            raise
        if passes:
            shell.change("speed", before | (levers << PASSED))
            return
    shell.change("speed", ((hung or levers) << SWITCHED_OFF) | (before & _BOTH))
    shell.notify(
        tr(
            "The board did not pass its check at full speed, so it now thinks at normal speed."
            " To try again, see Speed in the shogi settings.",
            "高速動作の確認に失敗したため、通常の速さで考えます。設定の「速度」で再び試せます。",
        )
    )


def _passes(table: "Table", speed: "Levers", levers: int) -> bool:
    """The same search must give the same line, score and nodes at each speed and on each core."""
    buffers, core = table.shell.buffers, speed.core
    game = Game(position=table.lend_position())
    try:
        expected = _search(Engine(buffers), game)
        speed.pull(levers)
        if levers & FAST_CLOCK and _search(Engine(buffers), game) != expected:
            return False
        if not levers & SECOND_CORE:
            return True
        if _search(OnSecondCore(buffers, core), game) != expected:
            return False
        from tenohira.games.shogi.engine.paired import PairedEngine

        # Both at once draw the most current. That search does not repeat, but must be sound.
        return game.position.is_legal(_search(PairedEngine(buffers, backend, core), game, 4)[0][0])
    except (OSError, RuntimeError):  # no thread, or no stack for one
        return False
    finally:
        speed.pull(0)
        table.take_position_back()


def _search(engine: Engine, game: Game, times: int = 1) -> "tuple[list[int], int, int]":
    engine.start(game, nodes=_NODES * times)
    while engine.step():
        pass
    return engine.variation(), engine.score, engine.nodes
