"""The words with which the formats end a game, in both directions."""

import re

from tenohira.games.shogi import game as reasons
from tenohira.games.shogi.codes import GOTE, SENTE
from tenohira.games.shogi.records.record import ADJOURNED, NO_MATE

Ending = tuple[int | None, str]  # the winner, if any, and the reason

# What a word says of the side to move.
_LOSES, _WINS, _NEITHER = 1, 0, None
_Words = dict[str, tuple[int | None, str]]

# Where two words mean the same, the first is the one that is written.
KIF_WORDS: _Words = {
    "投了": (_LOSES, reasons.RESIGNATION),
    "詰み": (_LOSES, reasons.CHECKMATE),
    "詰": (_LOSES, reasons.CHECKMATE),
    "切れ負け": (_LOSES, reasons.TIME),
    "時間切れ": (_LOSES, reasons.TIME),
    "Time-up": (_LOSES, reasons.TIME),
    "時間切れ負け": (_LOSES, reasons.TIME),
    "接続切れ": (_LOSES, reasons.TIME),
    "反則負け": (_LOSES, reasons.FOUL),
    "反則勝ち": (_WINS, reasons.FOUL),
    "反則手": (_LOSES, reasons.FOUL),
    "入玉勝ち": (_WINS, reasons.DECLARATION),
    "宣言勝ち": (_WINS, reasons.DECLARATION),
    "入玉宣言": (_WINS, reasons.DECLARATION),
    "27点宣言勝ち": (_WINS, reasons.DECLARATION),
    "連続王手の千日手": (_WINS, reasons.PERPETUAL_CHECK),
    "千日手": (_NEITHER, reasons.REPETITION),
    "持将棋": (_NEITHER, reasons.IMPASSE),
    "引き分け": (_NEITHER, reasons.IMPASSE),
    "引分け": (_NEITHER, reasons.IMPASSE),
    "中断": (_NEITHER, reasons.INTERRUPTED),
    "封じ手": (_NEITHER, ADJOURNED),
    "不詰": (_NEITHER, NO_MATE),
    "不戦勝": (_WINS, reasons.INTERRUPTED),
    "不戦敗": (_LOSES, reasons.INTERRUPTED),
    "最大手数": (_NEITHER, reasons.MOVE_LIMIT),
}
CSA_WORDS: _Words = {
    "TORYO": (_LOSES, reasons.RESIGNATION),
    "TSUMI": (_LOSES, reasons.CHECKMATE),
    "TIME_UP": (_LOSES, reasons.TIME),
    "ILLEGAL_MOVE": (_LOSES, reasons.FOUL),
    "KACHI": (_WINS, reasons.DECLARATION),
    "SENNICHITE": (_NEITHER, reasons.REPETITION),
    "JISHOGI": (_NEITHER, reasons.IMPASSE),
    "HIKIWAKE": (_NEITHER, reasons.IMPASSE),
    "MAX_MOVES": (_NEITHER, reasons.MOVE_LIMIT),
    "CHUDAN": (_NEITHER, reasons.INTERRUPTED),
    "ERROR": (_NEITHER, reasons.INTERRUPTED),
    "MATTA": (_NEITHER, reasons.INTERRUPTED),
    "FUZUMI": (_NEITHER, NO_MATE),
    "OUTE_SENNICHITE": (_WINS, reasons.PERPETUAL_CHECK),
}
# USI has no endings. ShogiGUI, ShogiHome and others add these to the moves of a saved game.
USI_WORDS: _Words = {
    "resign": (_LOSES, reasons.RESIGNATION),
    "checkmate": (_LOSES, reasons.CHECKMATE),
    "mate": (_LOSES, reasons.CHECKMATE),
    "timeout": (_LOSES, reasons.TIME),
    "time_up": (_LOSES, reasons.TIME),
    "lose": (_LOSES, reasons.FOUL),
    "illegal": (_LOSES, reasons.FOUL),
    "illegal_win": (_WINS, reasons.FOUL),
    "win": (_WINS, reasons.DECLARATION),
    "rep_draw": (_NEITHER, reasons.REPETITION),
    "sennichite": (_NEITHER, reasons.REPETITION),
    "rep_win": (_WINS, reasons.PERPETUAL_CHECK),
    "rep_lose": (_LOSES, reasons.PERPETUAL_CHECK),
    "draw": (_NEITHER, reasons.IMPASSE),
    "break": (_NEITHER, reasons.INTERRUPTED),
}
_CSA_FOULS = {SENTE: "+ILLEGAL_ACTION", GOTE: "-ILLEGAL_ACTION"}
# No format has a word for these. The board shows them to whoever reads the record.
_WRITTEN_AS = {reasons.NO_LEGAL_MOVE: reasons.CHECKMATE, reasons.PERPETUAL_CHECK: reasons.FOUL}

_CLOSING_REMARK = re.compile("([^、。]{1,16})にて終局。?")
_SUMMARY_VERDICT = re.compile("([先下後上])手の?(?:反則|入玉|宣言|切れ|不戦)?(勝|負|敗)")
# The first clue that a summary holds gives its reason.
_SUMMARY_CLUES = (
    ("不詰", NO_MATE),
    ("歩詰", reasons.FOUL),
    ("詰", reasons.CHECKMATE),
    ("切れ", reasons.TIME),
    ("反則", reasons.FOUL),
    ("二歩", reasons.FOUL),
    ("王手放置", reasons.FOUL),
    ("連続王手", reasons.PERPETUAL_CHECK),
    ("千日手", reasons.REPETITION),
    ("最大手数", reasons.MOVE_LIMIT),
    ("持将棋", reasons.IMPASSE),
    ("引き分け", reasons.IMPASSE),
    ("入玉", reasons.DECLARATION),
    ("宣言", reasons.DECLARATION),
    ("封じ手", ADJOURNED),
    ("中断", reasons.INTERRUPTED),
    ("不戦", reasons.INTERRUPTED),
    ("投了", reasons.RESIGNATION),
)
_SUMMARY_OF_WIN = {
    reasons.TIME: "時間切れにより{}の勝ち",
    reasons.FOUL: "{}の反則勝ち",
    reasons.DECLARATION: "{}の入玉勝ち",
    reasons.IMPASSE: "持将棋により{}の勝ち",
    reasons.INTERRUPTED: "{}の不戦勝",
}


def from_kif_word(word: str, side: int) -> Ending | None:
    return _from_word(KIF_WORDS, word, side)


def from_csa_word(word: str, side: int) -> Ending | None:
    for offender, foul in _CSA_FOULS.items():
        if word == foul:
            return 1 - offender, reasons.FOUL
    return _from_word(CSA_WORDS, word, side)


def from_usi_word(word: str, side: int) -> Ending | None:
    return _from_word(USI_WORDS, word.lower(), side)


def from_comment(text: str, side: int) -> Ending | None:
    """81Dojo gives most endings only as a comment, such as 時間切れにて終局."""
    remark = _CLOSING_REMARK.fullmatch(text.strip())
    if not remark:
        return None
    if remark[1] == "反則手":  # 81Dojo keeps the foul as the last move
        return side, reasons.FOUL
    word = from_kif_word(remark[1], side)
    ending = word or from_summary(remark[1], side)
    if not ending and _reason_in(remark[1]) == reasons.FOUL:
        return 1 - side, reasons.FOUL
    return ending


def kif_word(ending: Ending, side: int) -> str | None:
    """None where only the summary can say it, such as a resignation out of turn."""
    if ending[1] in (reasons.IMPASSE, reasons.MOVE_LIMIT):
        return "持将棋"  # the summary says more, and every reader knows this word
    return _word_for(KIF_WORDS, ending, side)


def csa_word(ending: Ending, side: int) -> str:
    """The word for an ending, or failing that the nearest that does not name the wrong winner."""
    winner, reason = ending
    word = _word_for(CSA_WORDS, ending, side) or _word_for(CSA_WORDS, (None, reason), side)
    if not word and winner is not None and _WRITTEN_AS.get(reason, reason) == reasons.FOUL:
        return _CSA_FOULS[1 - winner]
    return word or "CHUDAN"


def from_summary(text: str, side: int) -> Ending | None:
    """Read what follows まで, such as 64手で後手の勝ち."""
    reason = _reason_in(text)
    verdict = _SUMMARY_VERDICT.search(text)
    if verdict:
        named = SENTE if verdict[1] in "先下" else GOTE
        return named if verdict[2] == "勝" else 1 - named, reason or reasons.RESIGNATION
    for word in KIF_WORDS:
        if KIF_WORDS[word][1] == reason and (word in text or reason != reasons.FOUL):
            return from_kif_word(word, side)
    return None


def summary(ending: Ending, plies: int, titles: tuple[str, str]) -> str:
    winner, reason = ending
    reason = _WRITTEN_AS.get(reason, reason)
    if winner is None:
        text = _word_for(KIF_WORDS, ending, SENTE) or "中断"
    elif reason == reasons.CHECKMATE:
        text = "詰み"
    else:
        text = _SUMMARY_OF_WIN.get(reason, "{}の勝ち").format(titles[winner])
    return f"まで{plies}手で{text}"


def _reason_in(text: str) -> str | None:
    return next((reason for clue, reason in _SUMMARY_CLUES if clue in text), None)


def _from_word(words: _Words, word: str, side: int) -> Ending | None:
    if word not in words:
        return None
    fate, reason = words[word]
    return None if fate is None else side ^ fate, reason


def _word_for(words: _Words, ending: Ending, side: int) -> str | None:
    wanted = ending[0], _WRITTEN_AS.get(ending[1], ending[1])
    return next((word for word in words if _from_word(words, word, side) == wanted), None)
