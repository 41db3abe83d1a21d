"""The free heap at its lowest: in every game, a long shogi game, and shogi's other screens."""

from collections.abc import Collection, Iterator, Sequence

from tenohira.games.shogi.sfen import format_move
from tenohira_tools.emulator import scenes, tour
from tenohira_tools.emulator.player import PicoPlayer, switch_on
from tenohira_tools.emulator.subject import Subject

LAST_PLY = 300

_PLIES_BETWEEN_HINTS = 50
_STAGES = (
    *tour.OTHER_GAMES,
    *("shogi", "menu", "review", "review's engine", "analysis"),
    *("keyboard", "coach and exercises", "resigning", "library", "mate problems"),
    *("lessons", "practice", "rating", "editor", "new game"),
)


def lowest_points(
    first_ply: int, spare: int, subject: Subject | None = None, stages: Collection[str] = ()
) -> Iterator[tuple[str, int]]:
    """Each stage, and the fewest bytes that were free in it.

    The heap is collected and read many times a second, in the middle of whatever the firmware is
    doing. That also keeps it tidy, so with `spare` it is read only at the end of each stage, and
    that many bytes are held back instead: the run then fails unless they could be done without.
    """
    subject = subject or Subject()
    route = tour.route(_STAGES, stages)
    moves = scenes.random_game(LAST_PLY)
    game = ("shogi", {"opponent": "human"}, moves[:first_ply])
    data = subject.files_from(scenes.saved_data, *game, language="ja")
    data |= subject.files_from(scenes.branching_library)
    player = switch_on(subject, data, spare, watch_heap=not spare)

    def lowest(stage: str) -> tuple[str, int]:
        player.screen()
        return stage, player.take_lowest_heap() + spare

    for stage in route:
        if stage in tour.OTHER_GAMES:
            player.follow(tour.STEPS[stage])
            yield lowest(stage)
    if route[-1] in tour.OTHER_GAMES:
        return
    if route[0] in tour.OTHER_GAMES:
        player.follow("@menu @home @shogi")
    yield lowest(f"shogi, opened at move {first_ply}")
    for stage in route:
        if stage == "shogi":
            yield from map(lowest, _play_on(player, moves, first_ply))
        elif stage not in tour.OTHER_GAMES:
            player.follow(tour.STEPS[stage])
            yield lowest(stage)


def _play_on(player: PicoPlayer, moves: Sequence[int], first_ply: int) -> Iterator[str]:
    for ply, move in enumerate(moves[first_ply:], first_ply + 1):
        player.play_move(format_move(move))
        if ply % _PLIES_BETWEEN_HINTS == 0:
            player.follow("@hint 500")
            if not player.shogi_position().endswith(f" {ply + 1}"):
                raise player.failure(f"the game did not reach move {ply}")
            yield f"shogi, up to move {ply}"
