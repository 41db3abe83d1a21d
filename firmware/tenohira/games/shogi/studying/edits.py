"""Changes to the record that a study reads, each as the rows that go between two offsets."""

from tenohira.games.shogi.records.record import Record, RecordError
from tenohira.games.shogi.records.save_format import dumps
from tenohira.games.shogi.records.save_reader import parse_variation, read_entries, split_comment
from tenohira.games.shogi.records.shelf import MAX_VARIATIONS
from tenohira.games.shogi.studying.study import TRIAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tenohira.games.shogi.records.amending import Edit
    from tenohira.games.shogi.records.shelf import Span
    from tenohira.games.shogi.studying.study import Study


def set_names(study: "Study", names: "Sequence[str]") -> "Edit":
    part = Record()
    part.sente, part.gote = names
    start, end = 0, study.bounds()[1]
    for keyword, _, offset in read_entries(study.stream, *study.bounds()):
        if keyword in (b"sente", b"gote"):
            start = start or offset
        elif keyword not in (b"start", b"+"):  # the names come straight after the start
            end = offset
            break
    return start or end, end, (_rows(part),)


def set_comment(study: "Study", text: str) -> "Edit":
    """Where the study stands. An empty text removes the comment."""
    part, ply = Record(), study.ply
    if text:
        part.main.comments[ply] = text
    first, last = study.bounds(study.line)
    start = end = last
    for keyword, value, offset in read_entries(study.stream, first, last):
        if start < last and keyword != b"+":
            end = offset
            break
        if keyword == b"comment" and (at := split_comment(value)[0]) >= ply:
            start = offset
            if at > ply:
                end = offset
                break
    return start, end, (_rows(part),)


def keep_trial(study: "Study") -> "Edit | None":
    """Make a variation of what is new in the trial line. The study is left at its end.

    It is None if the record has every move, and the study then stands in the record's line.
    """
    moves = study.moves[study.branch_ply :]
    study.leave()
    for move in moves:
        study.play(move)
    if study.line != TRIAL:
        return None
    part, ply = Record(), study.branch_ply
    part.main.moves = study.moves[ply:]
    study.leave()
    line = study.line
    if line and ply == len(study.moves) and not study.ending:
        end, head = study.bounds(line)[1], ""  # the variation grows longer
    elif study.line_count > MAX_VARIATIONS:
        raise RecordError("a board takes a record with %d variations at most" % MAX_VARIATIONS)
    else:
        parent = study.parent if line and ply == study.branch_ply else line
        end, head = study.bounds(study.line_count - 1)[1], "variation %d %d\n" % (parent, ply)
    for move in part.main.moves:
        study.play(move)
    return end, end, (head.encode() + _rows(part),)


def drop_variation(study: "Study", path: str) -> "Edit":
    """The line being read and those that branch from it. The study is left in its parent."""
    dropped = [study.line]
    study.leave()
    pieces: list[Span | bytes] = []
    for line in range(dropped[0] + 1, study.line_count):
        start, end = study.bounds(line)
        value = next(read_entries(study.stream, start, end))[1]
        parent, ply = parse_variation(value)
        if parent in dropped:
            dropped.append(line)
        else:
            parent -= len([each for each in dropped if each < parent])
            start += len("variation \n") + len(value)
            pieces += ("variation %d %d\n" % (parent, ply)).encode(), (path, start, end - start)
    return study.bounds(dropped[0])[0], study.bounds(study.line_count - 1)[1], tuple(pieces)


def _rows(part: Record) -> bytes:
    """Less the start, which every record has."""
    return dumps(part, True).encode().split(b"\n", 1)[1]
