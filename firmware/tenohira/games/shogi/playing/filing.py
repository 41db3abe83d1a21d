"""Puts a game in the library exactly once.

The power may fail between the writing of the library and of the save. So the save goes first,
with a note of what is about to change, from which the next start can tell whether it did.
"""

from tenohira.files import NewerError
from tenohira.games.shogi.game import INTERRUPTED
from tenohira.games.shogi.records.library import Library, LibraryFullError
from tenohira.games.shogi.records.save_format import fingerprint
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tenohira.games.shogi.playing.match import Match
    from tenohira.games.shogi.records.shelf import Entry, Span


def add_to_library(match: "Match", save: "Callable[[], None]") -> str:
    """Returns why it could not be done, or "". A game taken up again replaces its own entry."""
    if _is_due(match):
        record = match.record()
        record.main.ending = record.main.ending or (None, INTERRUPTED)
        try:
            library, crc = Library(), fingerprint(record)
            entry = _own_entry(library, match)
            is_stale = entry and entry.first_crc != crc and not match.filed
            # An entry that was amended in review stays, since its notes are of the old ending.
            if not entry or (is_stale and entry.first_crc != entry.crc):
                library.check_room()
                match.entry = "%d %s" % (library.next_id, crc)
                save()
                library.add(record)
            elif is_stale:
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


def filed_span(match: "Match") -> "Span | None":
    """Where the library has the game as it now stands, if it has."""
    try:
        entry = _own_entry(Library(), match) if match.filed else None
        is_same = entry and entry.first_crc == fingerprint(match.record())
        return entry.span if entry and is_same and entry.is_sound() else None
    except (ValueError, OSError):
        return None


def _is_due(match: "Match") -> bool:
    """A game that was filed and taken back may since have been deleted from the library."""
    if match.game.outcome():
        return not match.filed and bool(match.game.moves or match.entry)
    return bool(match.game.moves)


def _own_entry(library: Library, match: "Match") -> "Entry | None":
    """The id alone would not do: after a cut, a push from a PC may have taken it."""
    words = match.entry.split()
    entry = library.find(int(words[0]) or library.next_id - 1) if words else None
    return entry if entry and entry.first_crc in words[1:] else None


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
