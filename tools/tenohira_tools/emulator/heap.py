"""The free heap at its lowest: in every game, a long shogi game, and shogi's other screens."""

from collections.abc import Iterator

from tenohira.games.shogi.sfen import format_move
from tenohira_tools.emulator import scenes
from tenohira_tools.emulator.player import PicoPlayer, with_probe

LAST_PLY = 300

_OTHER_GAMES = ("marubatsu", "swap", "castles", "kunitori")
_PLIES_BETWEEN_HINTS = 50
_SCREENS = {
    "menu": "@menu @close",
    "review": "@menu @review @next @next @previous @list @back @back",
    "analysis": "@menu @analysis 1500 @back @back",
    "resigning": "@menu @resign @yes 500",
    "library": "@menu @library @back",
    "mate problems": "@menu @problems 1500 @mates-3 @hint @back @back",
    "editor": "@menu @editor @back",
    "new game": "@menu @new-game @back",
}


def lowest_points(first_ply: int, spare: int) -> Iterator[tuple[str, int]]:
    """Each stage, and the fewest bytes that were free in it.

    The heap is collected and read many times a second, in the middle of whatever the firmware is
    doing. That also keeps it tidy, so with `spare` it is read only at the end of each stage, and
    that many bytes are held back instead: the run then fails unless they could be done without.
    """
    moves = scenes.random_game(LAST_PLY)
    data = scenes.saved_data("shogi", {"opponent": "human"}, moves[:first_ply], language="ja")
    player = PicoPlayer(with_probe(scenes.firmware() | data, spare), watch_heap=not spare)

    def stage(name: str) -> tuple[str, int]:
        player.screen()
        return name, player.take_lowest_heap() + spare

    for game in _OTHER_GAMES:
        player.follow(f"@menu @home @{game} 500")
        yield stage(game)
    player.follow("@menu @home @shogi")
    yield stage(f"shogi, opened at move {first_ply}")

    for ply, move in enumerate(moves[first_ply:], first_ply + 1):
        player.play_move(format_move(move))
        if ply % _PLIES_BETWEEN_HINTS == 0:
            player.follow("@hint 500")
            if not player.shogi_position().endswith(f" {ply + 1}"):
                raise player.failure(f"the game did not reach move {ply}")
            yield stage(f"shogi, up to move {ply}")
    for name, steps in _SCREENS.items():
        player.follow(steps)
        yield stage(name)
