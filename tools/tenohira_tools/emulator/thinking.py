"""How long the top level's move takes on the emulated Pico."""

from collections.abc import Iterator

from tenohira.games.shogi.sfen import format_move
from tenohira_tools.bench.positions import bench_positions
from tenohira_tools.emulator import scenes
from tenohira_tools.emulator.player import PicoPlayer, with_probe
from tenohira_tools.kernel.backends import use_backend

_EVERY = 8  # of the benchmark's positions
_PAST_THE_BOOK = 30


def _sound_move(sfen: str) -> str:
    use_backend("native")
    from tenohira.games.shogi.engine.driver import Engine
    from tenohira.games.shogi.game import Game

    engine = Engine()
    engine.start(Game(sfen), level=8)
    while engine.step():
        pass
    return format_move(engine.best_move)


def reply_seconds(sfen: str) -> float:
    """From the end of the player's tap until the reply is saved and drawn."""
    data = scenes.saved_data("shogi", {"seed": 1, "level": "10", "sfen": sfen})
    player = PicoPlayer(with_probe(scenes.firmware() | data))
    player.play_move(_sound_move(sfen))
    start_us = player.pico.now_us
    player.idle()
    return (player.pico.now_us - start_us) / 1e6


def reply_times() -> Iterator[tuple[str, float]]:
    for sfen in bench_positions()[::_EVERY]:
        if int(sfen.split()[-1]) > _PAST_THE_BOOK:
            yield sfen, reply_seconds(sfen)
