"""The stack that is left at its deepest. MicroPython raises an error at 256 bytes."""

from collections.abc import Collection, Iterator

from tenohira_tools.emulator import scenes, tour
from tenohira_tools.emulator.player import switch_on
from tenohira_tools.emulator.subject import Subject


def lowest_points(
    subject: Subject | None = None, stages: Collection[str] = ()
) -> Iterator[tuple[str, int]]:
    """Each stage, and the fewest bytes that were free in it."""
    subject = subject or Subject()
    route = tour.route(list(tour.STEPS), stages)
    data = subject.files_from(scenes.saved_data, "shogi", {"level": "3", "seed": 1}, language="ja")
    player = switch_on(subject, data | subject.files_from(scenes.branching_library))
    yield "power on", player.pico.unused_stack()
    for stage in route:
        player.pico.wipe_stack()
        player.follow(tour.STEPS[stage])
        player.screen()
        yield stage, player.pico.unused_stack()
