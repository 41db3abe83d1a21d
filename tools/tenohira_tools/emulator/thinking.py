"""How long the top level's move takes on the emulated Pico."""

from collections.abc import Iterator

from tenohira.games.shogi.sfen import format_move
from tenohira_tools.bench_positions import bench_positions
from tenohira_tools.emulator import scenes
from tenohira_tools.emulator.player import switch_on
from tenohira_tools.emulator.subject import Subject
from tenohira_tools.kernel.backends import use_backend

_EVERY = 8  # of the benchmark's positions
_PAST_THE_BOOK = 30
_GLANCE_MS = 40


def _sound_move(sfen: str) -> str:
    use_backend("native")
    from tenohira.games.shogi.engine.driver import Engine
    from tenohira.games.shogi.game import Game

    engine = Engine()
    engine.start(Game(sfen), level=8)
    while engine.step():
        pass
    return format_move(engine.best_move)


def reply_seconds(sfen: str, subject: Subject | None = None) -> float:
    """From the lift of the stylus until the reply is saved and drawn."""
    subject = subject or Subject()
    options = {"seed": 1, "level": "10", "sfen": sfen}
    player = switch_on(subject, subject.files_from(scenes.saved_data, "shogi", options))
    player.play_move(_sound_move(sfen))
    pico = player.pico
    start_us = pico.now_us - player.answer_ms * 1000
    # Asking the probe would take cycles from the search, so watch for the processor to rest.
    while True:
        end_us, busy_us = pico.now_us, pico.busy_us
        pico.run(_GLANCE_MS)
        if pico.busy_us - busy_us < _GLANCE_MS * 500:
            break
    if player.shell.busy():
        raise player.failure("the processor rests before the computer has moved")
    return (end_us - start_us) / 1e6


def reply_times(subject: Subject | None = None) -> Iterator[tuple[str, float]]:
    for sfen in bench_positions()[::_EVERY]:
        if int(sfen.split()[-1]) > _PAST_THE_BOOK:
            yield sfen, reply_seconds(sfen, subject)
