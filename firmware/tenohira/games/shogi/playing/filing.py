"""Puts a game in the library, and its result among the player's, each exactly once.

The save, the library and the results are three files, and the power may fail between any two
writes. So the save is written first, with a note of what is about to change. Whoever comes back
after a cut can tell from the note whether the change was made.
"""

from tenohira.files import NewerError
from tenohira.games.shogi.game import INTERRUPTED
from tenohira.games.shogi.playing.results import load_results, save_results
from tenohira.games.shogi.records.library import Library, LibraryFullError
from tenohira.games.shogi.records.save_format import fingerprint
from tenohira.games.shogi.sfen import START_SFEN
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.shogi.playing.match import Match
    from tenohira.games.shogi.records.shelf import Entry
    from tenohira.ui.host import Host

    Save = Callable[[], None]  # writes the match's save


def add_to_library(match: "Match", save: "Save") -> str:
    """Returns why it could not be done, or "". A game taken up again replaces its own entry."""
    if _is_due(match):
        record = match.record()
        record.main.ending = record.main.ending or (None, INTERRUPTED)
        try:
            library, crc = Library(), fingerprint(record)
            entry = _own_entry(library, match)
            if not entry:
                library.check_room()
                match.entry = "%d %s" % (library.next_id, crc)
                save()
                library.add(record)
            elif entry.crc != crc and not match.filed:
                match.entry = "%d %s %s" % (entry.id, entry.crc, crc)
                save()
                library.replace(entry.id, record)
        except (ValueError, OSError) as error:
            return _explain(error)
    match.filed = True
    return ""


def obstacle(match: "Match") -> str:
    """What add_to_library would return, as far as that can be told beforehand."""
    try:
        if _is_due(match):
            library = Library()
            if not _own_entry(library, match):
                library.check_room()
    except (ValueError, OSError) as error:
        return _explain(error)
    return ""


def count_result(shell: "Host", match: "Match", save: "Save") -> None:
    """Only the first result of an even game, played from its start, says anything of a level."""
    game, person = match.game, match.person()
    outcome = game.outcome()
    if not outcome or match.counted:
        return
    if person is not None and game.start == START_SFEN:
        results = load_results(shell.storage)
        games = sum([sum(tally) for tally in results.tallies])
        if not 0 <= match.games_before < games:
            match.games_before = games
            save()
            result = "D" if outcome[0] is None else "W" if outcome[0] == person else "L"
            results.add(match.levels[1 - person], result)
            save_results(shell.storage, results)
    match.counted = True


def _is_due(match: "Match") -> bool:
    """A game that was filed and taken back may since have been deleted from the library."""
    if match.game.outcome():
        return not match.filed and bool(match.game.moves or match.entry)
    return bool(match.game.moves)


def _own_entry(library: Library, match: "Match") -> "Entry | None":
    """The id alone would not do: after a cut, a push from a PC may have taken it."""
    words = match.entry.split()
    entry = library.find(int(words[0]) or library.next_id - 1) if words else None
    return entry if entry and entry.crc in words[1:] else None


def _explain(error: Exception) -> str:
    if isinstance(error, NewerError):
        return tr(
            "The library is from a newer version. Update Tenohira to keep this game.",
            "棋譜一覧が新しい版のものです。この対局を保存するには更新してください。",
        )
    if isinstance(error, LibraryFullError):
        return tr(
            "The library is full. Delete a game there to keep this one.",
            "棋譜一覧がいっぱいです。この対局を保存するには、棋譜を削除してください。",
        )
    return tr("This game could not be added to the library.", "棋譜を保存できませんでした。")
