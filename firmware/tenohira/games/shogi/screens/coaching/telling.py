"""What the coach's screens say of an analysis. It is in memory only while they are worded."""

from tenohira.games.shogi.coaching.findings import MISTAKE
from tenohira.games.shogi.coaching.summary import accuracy, swing, turning_point
from tenohira.games.shogi.coaching.words import SIGNS, grade_name, why_text
from tenohira.games.shogi.notation import MARKS, move_text
from tenohira.games.shogi.screens.table import side_name
from tenohira.ui.font import SMALL
from tenohira.ui.language import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.screens.coaching.coach import Coach


def _named(coach: "Coach", ply: int, move: int) -> str:
    game = coach.trail.go(ply)
    return move_text(
        game.position, move, game.last_move(), bool(coach.table.preferences["western"])
    )


def _played(coach: "Coach", ply: int) -> str:
    trail = coach.trail
    return "%d %s%s" % (ply + 1, MARKS[trail.mover(ply)], _named(coach, ply, trail.moves[ply]))


def mark_words(coach: "Coach", ply: int) -> "tuple[str, str, str, str]":
    """The move with its sign, the better one, the grade and the reason."""
    mark = coach.findings.mark(ply)
    why = why_text(mark.why, *swing(coach.findings, ply, coach.trail.mover(ply)))
    played = _played(coach, ply) + SIGNS[mark.grade]
    return played, _named(coach, ply, mark.better[0]), grade_name(mark.grade), why


def row_words(coach: "Coach", ply: int, width: int) -> "tuple[str, str, str]":
    played, better, grade, why = mark_words(coach, ply)
    moves = played + " → " + better
    has_room = SMALL.width(moves + grade) < width
    return SMALL.fit(moves, width), grade * has_room, SMALL.fit(why, width)


def summary_lines(coach: "Coach") -> "tuple[str, str]":
    findings, game, people = coach.findings, coach.trail.game, coach.people
    text = tr("Accuracy", "正確度")
    for side in (1, 0) if people == [False, True] else (0, 1):
        is_own = people[side] and not people[1 - side]
        name = tr("You", "あなた") if is_own else side_name(side, game.start)
        share = accuracy(findings, game.first_side, side)
        text += "   %s%s %s" % (MARKS[side], name, "-" if share is None else "%d%%" % share)
    ply = turning_point(findings, game.first_side)
    if ply is None:
        return text, tr("No clear turning point", "はっきりした分かれ目はありません")
    return text, tr("Turning point: %s", "勝負の分かれ目 %s") % _played(coach, ply)


def own_mistakes(coach: "Coach") -> "list[int]":
    """Of both sides, in a record that was not played here."""
    findings, people = coach.findings, coach.people
    plies = [ply for ply in sorted(findings.marks) if findings.grade(ply) >= MISTAKE]
    return [ply for ply in plies if people[coach.trail.mover(ply)] or True not in people]


def exercise_rows(coach: "Coach") -> "list[str]":
    from tenohira.games.shogi.coaching.exercises import MOST, exercise_row

    findings, trail, rows = coach.findings, coach.trail, []
    for ply in own_mistakes(coach)[:MOST]:
        mark, chances = findings.mark(ply), swing(findings, ply, trail.mover(ply))
        sfen = trail.go(ply).sfen()
        rows.append(exercise_row(sfen, trail.moves[ply], mark.better[0], chances, mark.why))
    return rows
