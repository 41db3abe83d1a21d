"""Times the analysis of a game on the emulated Pico, while a player browses it.

    python -m tenohira_tools.coaching.timing SOURCE PLIES

A source is as for `labelling`. The time that the board takes to tell its state is left out.
"""

import sys
from collections.abc import Iterator

from tenohira import files
from tenohira.games.shogi.coaching.findings import FILE, VERSION, Findings
from tenohira.games.shogi.sfen import START_SFEN, parse_move
from tenohira_tools.coaching.labelling import moves_of
from tenohira_tools.emulator import scenes
from tenohira_tools.emulator.player import switch_on
from tenohira_tools.emulator.subject import Subject
from tenohira_tools.kernel.backends import use_backend

_GLANCE_MS = 2000
_BROWSING = ("@graph", *["@next"] * 6, "@back")


def times(subject: Subject, moves: list[int]) -> Iterator[str]:
    scene = "shogi", {"opponent": "human"}, moves
    player = switch_on(subject, subject.files_from(scenes.saved_data, *scene))
    player.idle()
    player.follow("@menu")
    pico, start_us = player.pico, player.pico.now_us
    player.follow("@analysis")
    while True:
        pico.run(_GLANCE_MS)
        asked_us = pico.now_us
        drawn = len(player.shell.state()["analysis"]["scores"])
        start_us += pico.now_us - asked_us
        yield f"{(pico.now_us - start_us) / 1e6:.0f} s: {drawn} positions in the graph"
        if drawn > len(moves):
            break
    for target in _BROWSING:
        player.tap(target)
        yield f"{target}: {player.answer_ms:.0f} ms, {player.free_heap():,} bytes free"
    saved = Findings(START_SFEN, moves)
    while not saved.finished():
        player.wait(_GLANCE_MS)
        player.screen()
        checkpoint = player.files().get(f"data/{FILE}.txt")
        if checkpoint and saved.adopt(files.unseal(FILE, VERSION, checkpoint)):
            seconds = (pico.now_us - start_us) / 1e6
            yield f"{seconds:.0f} s: {saved.waiting} moves to judge, {saved.spent:,} nodes spent"


def main() -> None:
    use_backend("native")
    moves = [parse_move(move) for move in moves_of(sys.argv[1])[: int(sys.argv[2])]]
    for row in times(Subject(), moves):
        print(row, flush=True)


if __name__ == "__main__":
    main()
