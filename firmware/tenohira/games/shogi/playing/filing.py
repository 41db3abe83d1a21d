"""Puts a game in the library, and its result among the player's."""

from tenohira.games.shogi.game import INTERRUPTED
from tenohira.games.shogi.playing.results import load_results, save_results
from tenohira.games.shogi.records.library import Library
from tenohira.games.shogi.sfen import START_SFEN
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.playing.match import Match
    from tenohira.ui.host import Host


def file_game(shell: "Host", match: "Match") -> None:
    add_to_library(shell, match)
    count_result(shell, match)


def add_to_library(shell: "Host", match: "Match") -> None:
    """After an undo, another way of ending is filed as well."""
    if match.filed or not match.game.moves:
        return
    record = match.record()
    record.main.ending = record.main.ending or (None, INTERRUPTED)
    try:
        Library().add(record)
        match.filed = True
    except (ValueError, OSError):
        shell.notify(
            tr(
                "This game could not be added to the library. Delete some games to make room.",
                "棋譜を保存できませんでした。古い棋譜を削除してください。",
            )
        )


def count_result(shell: "Host", match: "Match") -> None:
    """Only the first result of an even game, played from its start, says anything of a level."""
    game, person = match.game, match.person()
    outcome = game.outcome()
    if not outcome or person is None or match.counted or game.start != START_SFEN:
        return
    tally = load_results(shell.storage)
    result = "D" if outcome[0] is None else "W" if outcome[0] == person else "L"
    tally.add(match.levels[1 - person], result)
    save_results(shell.storage, tally)
    match.counted = True
