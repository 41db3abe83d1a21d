"""Keeps an analysis in the record of its game, where that lies in the library."""

from array import array

from tenohira.games.shogi.coaching.findings import FILE, KEY, VERSION, Findings
from tenohira.games.shogi.records.record import Record
from tenohira.games.shogi.records.save_format import dumps
from tenohira.games.shogi.records.save_reader import read_entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.games.shogi.records.shelf import Span
    from tenohira.games.shogi.screens.reviewing.desk import Desk
    from tenohira.ui.host import Saves


def recall(findings: Findings, span: "Span | None", storage: "Saves") -> bool:
    """From the record or the checkpoint, whichever has got further. True if the checkpoint has."""
    if span:
        findings.adopt(_entry(span)[0])
    return findings.adopt(storage.read(FILE, VERSION, str) or "")


def recall_for_review(desk: "Desk") -> None:
    findings = Findings(desk.study.game.start, desk.study.moves)
    recall(findings, desk.span, desk.shell.storage)
    desk.scores = findings.scores
    desk.best = array("H", bytes(2 * len(findings.scores)))
    for ply in findings.marks:
        mark = findings.mark(ply)
        desk.mistakes[ply], desk.best[ply] = mark.grade, mark.better[0]
        desk.marks[ply] = (mark.grade,) + mark.why


def store(findings: Findings, span: "Span") -> "Span":
    """Returns where the record now lies. An analysis by a later release is left in it."""
    from tenohira.games.shogi.records.amending import amend

    text, start, end = _entry(span)
    if text[:2] not in ("", "%d " % VERSION):
        return span
    holder = Record()
    holder.settings[KEY] = findings.text()
    return amend(span, (start, end, (dumps(holder).split("\n", 1)[1].encode(),)))


def _entry(span: "Span") -> "tuple[str, int, int]":
    """The record's analysis and where its rows lie, or else nothing at the headers' end."""
    path, start, length = span
    lead, text, first, end = (KEY + " ").encode(), b"", 0, start + length
    with open(path, "rb") as file:
        for keyword, value, offset in read_entries(file, start, end):
            if first and keyword == b"+":
                text += value
            elif first or keyword in (b"moves64", b"variation"):
                end = offset
                break
            elif keyword == b"text" and value.startswith(lead):
                text, first = value[len(lead) :], offset
    return text.decode(), first or end, end
