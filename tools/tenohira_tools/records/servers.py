"""What game servers add to a CSA record: lines of their protocol, and shogi-server's summary.

A server's verdict outranks the % word, which only repeats what a player sent. %KACHI, for one,
stands in the record even where the declaration failed.
"""

import re

from tenohira.games.shogi import game as reasons
from tenohira.games.shogi.codes import GOTE, SENTE
from tenohira_tools.records import endings
from tenohira_tools.records.builder import Builder
from tenohira_tools.records.text import narrow, quote

_SUMMARY = re.compile(
    r"summary:([^:]{1,40}):([^:]{0,200}) (win|lose|draw):([^:]{0,200}) (?:win|lose|draw)"
)
_SUMMARY_REASONS = {
    "toryo": reasons.RESIGNATION,
    "abnormal": reasons.RESIGNATION,  # a lost connection, which the server announces as one
    "time up": reasons.TIME,
    "kachi": reasons.DECLARATION,
    "illegal kachi": reasons.FOUL,
    "illegal move": reasons.FOUL,
    "uchifuzume": reasons.FOUL,
    "oute kaihimore": reasons.FOUL,
    "outori": reasons.FOUL,
    "oute sennichite": reasons.PERPETUAL_CHECK,
    "sennichite": reasons.REPETITION,
    "max moves": reasons.MOVE_LIMIT,
    "max moves draw": reasons.MOVE_LIMIT,
}
_PROTOCOL_LINE = re.compile(r"#(?!\s*[+-]\d{4})|(BEGIN|END) [A-Z]|(START|LOGOUT):|AGREE\b")
# The % word that each means, where it is not the same. #JISHOGI announces a declaration.
_PROTOCOL_WORDS = {
    "RESIGN": "TORYO",
    "JISHOGI": "KACHI",
    "ILLEGAL_ACTION": "ILLEGAL_MOVE",
    "DISCONNECT": "TIME_UP",
    "CENSORED": "CHUDAN",
    "SUSPEND": "CHUDAN",
}
_PROTOCOL_WINNERS = {"SENTE_WIN": SENTE, "GOTE_WIN": GOTE, "DRAW": None}


def read_summary(builder: Builder, comment: str) -> None:
    """End the game if the comment is one such as summary:time up:north lose:south win."""
    summary = _SUMMARY.fullmatch(narrow(comment))
    if not summary:
        return
    word, first_name, fate, second_name = summary.groups()
    # Early versions name the side to move first, and later ones sente.
    names = narrow(builder.record.gote), narrow(builder.record.sente)
    first = GOTE if (first_name, second_name) == names and first_name != second_name else SENTE
    winner = {"win": first, "lose": 1 - first, "draw": None}[fate]
    reason = _SUMMARY_REASONS.get(word.replace("_", " "))
    if reason:
        builder.end_by_verdict((winner, reason))
    else:
        builder.warn(f"the summary's {quote(word)} is unknown, so only its winner is read")
        _name_winner(builder, winner)


def is_protocol_line(text: str) -> bool:
    return bool(_PROTOCOL_LINE.match(text))


def read_protocol_line(builder: Builder, text: str) -> None:
    """#WIN and #LOSE tell nothing, since the record does not say to whom they were sent."""
    builder.title(text)
    word, known = text.removeprefix("#"), builder.line.ending
    ending = endings.from_csa_word(_PROTOCOL_WORDS.get(word, word), builder.side)
    if word in _PROTOCOL_WINNERS:
        _name_winner(builder, _PROTOCOL_WINNERS[word])
    elif ending and (not known or (known[1], ending[1]) == (reasons.DECLARATION, reasons.FOUL)):
        builder.end(ending)


def _name_winner(builder: Builder, winner: int | None) -> None:
    """The reason that is known stays, if it can have that result."""
    known = builder.line.ending
    if known and known[0] == winner:
        return
    if winner is None:
        reason = reasons.IMPASSE
    elif not known or known[1] == reasons.INTERRUPTED:
        reason = reasons.RESIGNATION
    else:
        reason = reasons.FOUL if known[1] == reasons.DECLARATION else known[1]
    builder.end_by_verdict((winner, reason))
