"""The benchmark's positions, the search that is run on each, and the engine's signature.

This stands outside `bench`, because the kernel, the emulator and the doctor use it too.
"""

from collections.abc import Iterable
from pathlib import Path

from tenohira.games.shogi.engine.levels import TOP_LEVEL
from tenohira.games.shogi.game import Game
from tenohira_tools.board_scripts.thinker import Thinker
from tenohira_tools.errors import ToolError

POSITIONS_FILE = Path(__file__).parent / "bench" / "positions.txt"
SIGNATURE_FILE = POSITIONS_FILE.with_name("signature.txt")

_SIGNATURE_DEPTH = 4
_SIGNATURE_NODES = 20_000  # at most, for one position


def bench_positions() -> list[str]:
    lines = POSITIONS_FILE.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def sample_evenly(games: Iterable[Game], count: int) -> list[str]:
    """Every position in which a move was made has the same chance, so endgames get their share."""
    sfens: list[str] = []
    for game in games:
        backwards = []
        while game.moves:
            game.pop()
            backwards.append(game.sfen())
        sfens += reversed(backwards)
    if len(sfens) < count:
        raise ToolError(f"the games hold only {len(sfens)} positions")
    return [sfens[(2 * index + 1) * len(sfens) // (2 * count)] for index in range(count)]


def begin(thinker: Thinker, sfen: str, nodes: int, depth: int = 0) -> None:
    """Start a top-level search that owes nothing to earlier ones."""
    thinker.new_game()
    thinker.search(sfen, [], TOP_LEVEL, nodes, depth, 0)


def signature(thinker: Thinker) -> int:
    """The nodes of a fixed-depth search of every position. Nearly any change in play moves it."""
    total = 0
    for sfen in bench_positions():
        begin(thinker, sfen, _SIGNATURE_NODES, _SIGNATURE_DEPTH)
        total += thinker.finish()
    return total
