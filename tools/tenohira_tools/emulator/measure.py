"""The times that docs/measurements.md reports."""

from collections.abc import Collection, Iterator

from tenohira.games.shogi.sfen import format_move
from tenohira_tools.emulator import flash_chip, scenes, tour
from tenohira_tools.emulator.player import PicoPlayer, ask, switch_on
from tenohira_tools.emulator.subject import Subject

Figure = tuple[str, str]

_TOP_LEVEL: dict[str, int | str] = {"seed": 1, "level": "10"}
_TAPS_WHILE_PONDERING = 12
_STUDYING = {
    "Open the menu": "@menu",
    "Open the library of 500 games": "@library",
    "Turn its page": "@game-next",
    "Select a game": "@game-8",
    "Open a game of 115 moves": "@review",
    "Step one move": "@next",
    "Open the move list": "@list",
}


def _shogi(subject: Subject, plies: int, both_cores: bool = False) -> PicoPlayer:
    game = ("shogi", _TOP_LEVEL, scenes.random_game(plies))
    data = subject.files_from(
        scenes.saved_data, *game, language="ja", ponder=True, both_cores=both_cores
    )
    return switch_on(subject, data)


def legal_moves(player: PicoPlayer) -> list[str]:
    from tenohira.games.shogi.position import Position

    return sorted(map(format_move, Position(player.shogi_position()).legal_moves()))


def _selection_times(player: PicoPlayer, origins: list[str]) -> str:
    times = []
    for origin in origins:
        player.tap(origin)
        times.append(player.answer_ms)
        player.tap(origin)
    times.sort()
    return f"median {times[len(times) // 2]:.0f} ms, worst {times[-1]:.0f} ms of {len(times)}"


def _origins(player: PicoPlayer) -> tuple[list[str], list[str]]:
    """The squares from which the player can move, and the kinds in hand."""
    origins = sorted({move[:2] for move in legal_moves(player)})
    return [o for o in origins if "*" not in o], [o for o in origins if "*" in o]


def _resumed_game(subject: Subject) -> Iterator[Figure]:
    player = _shogi(subject, 100)
    if not player.shogi_position().endswith(" 101"):
        raise player.failure("the saved game was not resumed")
    yield "Power on to a resumed 100-move game", f"{player.answer_ms:.0f} ms"
    yield "Full redraw", f"{ask(player.pico, 'redraw_us()') / 1000:.0f} ms"
    on_board, in_hand = _origins(player)
    yield "Lift to selection, a piece on the board", _selection_times(player, on_board)
    yield "Lift to selection, a piece in hand", _selection_times(player, in_hand)

    player.wait(200)
    busy, start = player.pico.busy_us, player.pico.now_us
    player.wait(1000)
    share = (player.pico.busy_us - busy) / (player.pico.now_us - start)
    yield "Processor awake while waiting for the stylus", f"{share:.1%}"


def start_pondering(subject: Subject, both_cores: bool = False) -> PicoPlayer:
    player = _shogi(subject, 20, both_cores)
    player.play_move(legal_moves(player)[0])
    player.wait(500)
    player.tap("@move-now")
    player.idle()
    return player


def _pondering(subject: Subject) -> Iterator[Figure]:
    player = start_pondering(subject)
    figure = _selection_times(player, _origins(player)[0][:_TAPS_WHILE_PONDERING])
    if not ask(player.pico, "is_pondering()"):
        raise player.failure("the engine was not pondering")
    yield "Lift to selection, while the engine ponders", figure


def full_library(subject: Subject) -> dict[str, bytes]:
    """The data of a board that holds 500 games."""
    data = subject.files_from(scenes.saved_data, "shogi", language="ja")
    return data | subject.files_from(scenes.library, 500, 115)


def _studying(subject: Subject) -> Iterator[Figure]:
    player = switch_on(subject, full_library(subject))
    yield "Blocks of flash in use", str(flash_chip.blocks_in_use(player.pico.file_system()))
    for what, widget in _STUDYING.items():
        player.tap(widget)
        yield what, f"{player.answer_ms:.0f} ms"


_STAGES = {"resumed game": _resumed_game, "pondering": _pondering, "studying": _studying}


def times(subject: Subject | None = None, stages: Collection[str] = ()) -> Iterator[Figure]:
    subject = subject or Subject()
    for stage in tour.choose(list(_STAGES), stages):
        yield from _STAGES[stage](subject)
