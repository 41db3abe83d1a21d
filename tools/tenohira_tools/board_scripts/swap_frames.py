"""Times the swap puzzle's frames through the whole shell: stylus, rules, painting and bus."""

import time

from tenohira.games.swap import animation, field
from tenohira.games.swap.app import PlayScreen
from tenohira.shell.boot import boot

# Twelve of this seed's lowest moves hold a chain of three, a star's blast and two new levels.
SEED = 54
MOVES = 12

shell = boot()
shell.start("swap", {"seed": SEED}, calibrated=True)


def frame_times() -> list[int]:
    """Run the shell until the pieces rest. Return the microseconds that each frame took."""
    screen = shell.screens[0]
    tick = screen.tick
    starts = []

    def timed_tick(now: int) -> int | None:
        if screen.busy():
            starts.append(time.ticks_us())
        return tick(now)

    screen.tick = timed_tick  # type: ignore[method-assign]
    shell.changed = True
    while shell.busy():
        shell.step()
    del screen.tick
    return [time.ticks_diff(end, start) for start, end in zip(starts, starts[1:])]


def report(scene: str, times: list[int]) -> None:
    rate = len(times) * 1e6 / sum(times)
    late = len([each for each in times if each > 50_000])
    print(
        "%s: %d frames in %d ms, %.1f a second, longest %d ms, %d over 50 ms"
        % (scene, len(times), sum(times) // 1000, rate, max(times) // 1000, late)
    )


def main() -> None:
    screen = shell.screens[0]
    assert isinstance(screen, PlayScreen)
    report("deal", frame_times())
    moves = []
    for _ in range(MOVES):
        before = screen.game.score
        screen.ask_swap(*max(field.moves(screen.game.field)))
        times = frame_times()
        moves.append((screen.game.score - before, times))
    report("play", [each for _, times in moves for each in times])
    points, times = max(moves)
    report("its best move, of %d points" % points, times)
    screen.frames = animation.fall(screen.field, screen.game.field, bytes([3]) * 64)
    report("all 64 pieces falling", frame_times())


main()
