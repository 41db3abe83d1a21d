"""The long soak: python -m tenohira_tools.soak [--events 200000] [--seed 1]"""

import ast
import sys
import traceback
from collections import Counter
from itertools import product
from typing import Annotated

import typer

from tenohira.shell.launcher import installed_games
from tenohira_tools.boards import board_names
from tenohira_tools.paths import FIRMWARE_PACKAGE
from tenohira_tools.simulator import Simulator
from tenohira_tools.simulator.virtual.faults import HardwareFault
from tenohira_tools.soak.cuts import Cuts
from tenohira_tools.soak.session import Soak, stock_exercises, stock_library

_EPISODE = 500
_STRIDE = 97  # a prime, so that even a short run skips through the boards and games
_SHOGI_SHARE = 4  # it has several times as many screens as any other game
_NEVER_ON_TOP = {"Relay", "Desk", "Coach", "ErrorScreen"}  # three open others; the last is a fault


def screen_classes() -> set[tuple[str, str]]:
    """Return the module and name of each kind of screen that nothing else derives from."""
    classes = [
        (".".join(path.relative_to(FIRMWARE_PACKAGE.parent).with_suffix("").parts), node)
        for path in FIRMWARE_PACKAGE.rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef) and "former" not in path.parts
    ]
    names = {"Screen"}
    for _ in range(4):
        names |= {node.name for _, node in classes if names & set(map(ast.unparse, node.bases))}
    bases = {ast.unparse(base) for _, node in classes for base in node.bases}
    classes = [
        (module, node) for module, node in classes if names & set(map(ast.unparse, node.bases))
    ]
    unseen = bases | _NEVER_ON_TOP
    return {(module, node.name) for module, node in classes if node.name not in unseen}


def soak(
    events: int = 200_000,
    seed: Annotated[int, typer.Option(help="The first episode's; each next one adds 1.")] = 1,
    game: Annotated[str | None, typer.Option(help="Only this game, or 'shell'.")] = None,
    board: Annotated[str | None, typer.Option(help="Only this board.")] = None,
    cuts: Annotated[bool, typer.Option(help="Also start from a cut at every write.")] = False,
) -> None:
    """Run a random stylus through every game on every board, in episodes of 500 events."""
    games = ["shell", *installed_games(), *["shogi"] * (_SHOGI_SHARE - 1)]
    boards = [name for name in board_names() if name != "unix"]
    plan = list(product([board] if board else boards, [game] if game else games))
    seen: Counter = Counter()
    failures = cuts_tried = 0
    for episode in range(seed, seed + -(-events // _EPISODE)):
        board, game = plan[episode * _STRIDE % len(plan)]
        try:
            with Simulator(board=board, seed=episode) as sim:
                with sim.running():
                    sim.shell.change("language", "ja" if episode.bit_count() & 1 else "en")
                    sim.shell.relayout()
                stock_library(sim)
                if episode % 3:
                    stock_exercises(sim)
                writes = Cuts(sim.data) if cuts else None
                Soak(sim, episode, seen, writes).run("" if game == "shell" else game, _EPISODE)
            cuts_tried += writes.check(board) if writes else 0
        except (Exception, HardwareFault):
            failures += 1
            again = f"--events {_EPISODE} --seed {episode} --game {game} --board {board}"
            print(again + " --cuts" * cuts)
            print(traceback.format_exc(-4), flush=True)
        print(f"{seen.total():,} events", end="\r", file=sys.stderr)
    print(f"{seen.total():,} events, {failures} failed episodes")
    if cuts:
        print(f"{cuts_tried:,} power cuts")
    for language in ("en", "ja"):
        missed = screen_classes() - {key[:2] for key in seen if key[2] == language}
        print(f"screens not reached ({language}):", *sorted(".".join(each) for each in missed))
    sys.exit(failures > 0)


if __name__ == "__main__":
    typer.run(soak)
