"""Goes through the library's new games for the mates that the player missed."""

from micropython import const

from tenohira.games.shogi.playing.match import PERSON
from tenohira.games.shogi.records.library import Library
from tenohira.games.shogi.studying.missed_mates import missed_mates
from tenohira.games.shogi.studying.problem_progress import MINE
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tenohira.games.shogi.records.shelf import Entry
    from tenohira.games.shogi.screens.solving.problem_sets import ProblemSets

_LARGEST_OWN_GAME = const(5_000)  # bytes; a longer record is an annotated one from a PC


def search_library(sets: "ProblemSets") -> "Iterator[None]":
    """Yields between slices. Progress is saved after each game, so it may be dropped."""
    try:
        library, waiting = Library(), 0
        while (
            waiting < len(library) and library.entries(waiting, 1)[0].id > sets.progress.searched
        ):
            waiting += 1
            yield
        for done in range(waiting):
            note = tr("Searching your games: %d of %d", "棋譜から詰みを探しています %d / %d")
            sets.note.set(note % (done + 1, waiting))
            yield
            entry = library.entries(waiting - 1 - done, 1)[0]
            before = sets.progress.flags(MINE)
            yield from _search_game(sets, library, entry)
            sets.progress.searched = entry.id
            sets.save()
            if sets.progress.flags(MINE) != before:
                sets.rebuild()
    except (ValueError, OSError):
        pass  # the library cannot be read, which its own screen explains
    except MemoryError:
        pass  # the problems matter more; the search goes on from here at the next visit
    sets.note.set("")


def _search_game(sets: "ProblemSets", library: Library, entry: "Entry") -> "Iterator[None]":
    if entry.length > _LARGEST_OWN_GAME:
        return
    try:
        with sets.shell.transient():
            record = library.load(entry)
        for side, key in enumerate(("sente_level", "gote_level")):
            if record.settings.get(key) == PERSON:
                for problem in missed_mates(record.game(sets.position), side, sets.solver):
                    if problem:
                        sets.progress.add_mine(problem)
                    yield
    except ValueError:
        pass  # one damaged game must not hold up the others
