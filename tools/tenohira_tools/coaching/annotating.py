"""An analysis as the comments and variations of its record."""

import copy
import re
from collections.abc import Iterator, Sequence

from tenohira.games.shogi.coaching.chances import DECIDED
from tenohira.games.shogi.coaching.findings import KEY, Findings
from tenohira.games.shogi.coaching.summary import accuracy, swing, turning_point
from tenohira.games.shogi.coaching.trail import Trail
from tenohira.games.shogi.coaching.words import verdict
from tenohira.games.shogi.game import Game
from tenohira.games.shogi.notation import MARKS, last_move_text
from tenohira.games.shogi.records.record import Line, Record
from tenohira.ui.language import set_language, tr

JAPANESE_FORMATS = ("kif", "kifu", "ki2", "ki2u", "jkf")
_OWN_ROW = re.compile(r"\[(Coach|コーチ)\] ")


def language_for(format_name: str) -> str:
    return "ja" if format_name in JAPANESE_FORMATS else "en"


def with_stored_analysis(record: Record, language: str) -> Record:
    """The record, annotated with as much as the board has found, if anything."""
    if KEY not in record.settings:
        return record
    findings = Findings(Game(record.start).start, record.main.moves)
    is_sound = findings.adopt(record.setting(KEY))
    return annotated(record, findings, language) if is_sound else record


def annotated(record: Record, findings: Findings, language: str) -> Record:
    """A copy. Its own comments stay, but for the rows that an earlier analysis wrote."""
    set_language(language)
    record = copy.deepcopy(record)
    trail, comments = Trail(Game(record.start), record.main.moves), record.main.comments
    for ply in range(len(findings.scores)):
        rows = comments[ply].split("\n") if ply in comments else []
        rows = [row for row in rows if not _OWN_ROW.match(row)]
        rows += [tr("[Coach] ", "[コーチ] ") + row for row in _remarks(findings, trail, ply)]
        comments[ply] = "\n".join(rows)
    for ply in sorted(findings.marks):
        mark = findings.mark(ply)
        _add_variation(record, ply, mark.better)
        _add_variation(record, ply + 1, mark.refutation)
    return record


def summary_rows(findings: Findings, trail: Trail) -> Iterator[str]:
    first_side = trail.game.first_side
    shares = [accuracy(findings, first_side, side) for side in (0, 1)]
    yield tr("Accuracy", "正確度") + "".join(
        f" {mark}{'-' if share is None else f'{share}%'}" for mark, share in zip(MARKS, shares)
    )
    if (ply := turning_point(findings, first_side)) is not None:
        move = spelt(trail, ply, [trail.moves[ply]])
        yield tr("Turning point: %d %s", "勝負の分かれ目 %d手目 %s") % (ply + 1, move)


def mark_rows(findings: Findings, trail: Trail, ply: int) -> Iterator[str]:
    mark, played = findings.mark(ply), trail.moves[ply]
    yield verdict(mark.grade, mark.why, *swing(findings, ply, trail.mover(ply)))
    yield tr("Better: ", "代案 ") + spelt(trail, ply, mark.better)
    if mark.refutation:
        yield tr("After it: ", "この後 ") + spelt(trail, ply, (played, *mark.refutation), 1)


def spelt(trail: Trail, ply: int, line: Sequence[int], first: int = 0) -> str:
    western = bool(tr("western", ""))
    games = (trail.go(ply, line[: length + 1]) for length in range(first, len(line)))
    return " ".join(last_move_text(game, western) for game in games)


def _remarks(findings: Findings, trail: Trail, ply: int) -> Iterator[str]:
    """On the position after so many moves, and on the last of them."""
    if not ply and findings.finished():
        yield from summary_rows(findings, trail)
    score = findings.scores[ply]
    if abs(score) == DECIDED:
        yield tr("Score: won for %s", "評価値 %s勝ち") % MARKS[score < 0]
    else:
        yield tr("Score: %+d", "評価値 %+d") % score
    if ply - 1 in findings.marks:
        yield from mark_rows(findings, trail, ply - 1)


def _add_variation(record: Record, ply: int, moves: Sequence[int]) -> None:
    """It branches where it leaves the lines that are there. One past their end is left out."""
    number = 0
    for index, move in enumerate(moves):
        at, line = ply + index, record.lines[number]
        if at - line.ply >= len(line.moves):
            return
        if line.moves[at - line.ply] == move:
            continue
        for other, branch in enumerate(record.lines):
            if other and (branch.parent, branch.ply) == (number, at) and move in branch.moves[:1]:
                number = other
                break
        else:
            record.lines.append(Line(number, at))
            record.lines[-1].moves.extend(moves[index:])
            return
