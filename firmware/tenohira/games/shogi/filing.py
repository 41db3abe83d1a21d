"""Puts a game in the library and counts its result. Loaded only when a game ends."""

from tenohira.games.shogi.game import INTERRUPTED
from tenohira.games.shogi.library import Library
from tenohira.games.shogi.results import load_results, save_results
from tenohira.games.shogi.sfen import START_SFEN
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.match import Match
    from tenohira.shell.shell import Shell


def file_game(shell: "Shell", match: "Match") -> None:
    """After an undo, another way of ending is filed as well, but only the first result counts."""
    _count(shell, match)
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


def _count(shell: "Shell", match: "Match") -> None:
    """Only even games played from the first move say anything about a level."""
    game, person = match.game, match.person()
    outcome = game.outcome()
    if not outcome or person is None or match.counted or game.start != START_SFEN:
        return
    tally = load_results(shell.storage)
    result = "D" if outcome[0] is None else "W" if outcome[0] == person else "L"
    tally.add(match.levels[1 - person], result)
    save_results(shell.storage, tally)
    match.counted = True
