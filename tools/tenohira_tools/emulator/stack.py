"""The stack that is left at its deepest. MicroPython raises an error at 256 bytes."""

from collections.abc import Iterator

from tenohira_tools.emulator import scenes
from tenohira_tools.emulator.player import PicoPlayer, with_probe

_STAGES = {
    "a move and its reply": "7g 7f 1500 @hint 6000 @undo @redo",
    "settings": "@menu @settings @back",
    "library": "@menu @library",
    "a record with variations": "@game-0 @next @variations @line-2 @next @comment @close",
    "its end, turned round": "@menu @last @menu @flip @back @back @back 100",
    "resigning": "@menu @resign @yes 500",
    "review": "@menu @review @menu @last @menu @flip @list @back @back",
    "analysis": "@menu @analysis 1500 @back @back",
    "mate problems": "@menu @problems 1500 @mates-3 @hint @back @back",
    "editor": "@menu @editor @back",
    "new game": "@menu @new-game @back",
    "marubatsu": "@menu @home @marubatsu 500",
    "swap": "@menu @home @swap 500",
    "castles": "@menu @home @castles 500",
    "kunitori": "@menu @home @kunitori 500",
}


def lowest_points() -> Iterator[tuple[str, int]]:
    """Each stage, and the fewest bytes that were free in it."""
    data = scenes.saved_data("shogi", {"level": "3", "seed": 1}, language="ja")
    player = PicoPlayer(with_probe(scenes.firmware() | data | scenes.branching_library()))
    yield "power on", player.pico.unused_stack()
    for name, steps in _STAGES.items():
        player.pico.wipe_stack()
        player.follow(steps)
        player.screen()
        yield name, player.pico.unused_stack()
