"""Reads KIF and KI2, which differ only in how a move is written."""

import re

from tenohira.games.shogi.codes import square_at
from tenohira.games.shogi.game import IMPASSE, INTERRUPTED
from tenohira.games.shogi.notation import PIECE_NAMES, RANK_NAMES
from tenohira.games.shogi.records.record import Record, RecordError
from tenohira_tools.records import endings
from tenohira_tools.records.builder import Builder
from tenohira_tools.records.kif_start import SIDES, Start
from tenohira_tools.records.text import narrow, quote
from tenohira_tools.records.written_move import SAME_SQUARE, WrittenMove

_PIECES = {name: piece for piece, name in enumerate(PIECE_NAMES) if name}
_OTHER_NAMES = {"王": "玉", "竜": "龍", "全": "成銀", "圭": "成桂", "杏": "成香"}
_PIECES |= {other: _PIECES[name] for other, name in _OTHER_NAMES.items()}
_OLD_WORDS = str.maketrans("行入", "上上")

# These see a line with ASCII digits and signs, and with single spaces.
_MARK = "[▲▼☗△▽☖]"
_MOVE = (
    rf"(?P<mark>{_MARK})? ?(?:(?P<file>[1-9]) ?(?P<rank>[1-9{RANK_NAMES}]) ?同?|[同仝]) ?"
    rf"(?P<piece>{'|'.join(_PIECES)})(?P<words>[左右直上引寄行入]{{0,2}})(?P<action>不成|[成生打])?"
    r"(?: ?\((?P<origin>[1-9][1-9]|00)\))?"
)
_CLOCK = re.compile(r"\( ?(\d{1,8}(?: ?: ?\d{1,8}){1,2})(?:\.\d+)? ?(?:/[\d :.]*)?\)")
# Whatever else stands where the clock should. With a piece's name in it, it may be a move.
_CLOCK_FIELD = r"(?P<clock>[(\[\d][^歩香桂銀金角飛玉王と馬龍竜全圭杏成打同]{0,80}?)? ?\+?"
_NUMBERED_MOVE = re.compile(rf"(?P<number>\d{{1,6}})\.? ?(?P<move>{_MOVE}) ?{_CLOCK_FIELD}")
_NUMBERED_END = re.compile(
    rf"(?:\d{{1,6}}\.? ?)?{_MARK}?(?P<word>{'|'.join(endings.KIF_WORDS)}) ?{_CLOCK_FIELD}"
)
_BARE_MOVE = re.compile(rf" ?(?P<move>{_MOVE})")
_FIGURE = r"[\d.,]{1,12} ?[%点回分秒]"  # as in a footer's ▲55% △45%
_MEANT_AS_MOVE = re.compile(
    rf"\d+ (?:\d[{RANK_NAMES}]|同|\S+\(\d\d\))|{_MARK} ?(?!{_FIGURE})[\d同]"
)
_NAME = re.compile(rf"{_MARK}?([先後下上]手)\s*")
_VARIATION = re.compile(r"変化 ?: ?(\d{1,6}) ?手目?")
_DIVIDER = re.compile("手数 ?[-ー]")
_DECORATION = re.compile(r"手数 ?= ?\d.*|\+-+\+|9 ?8 ?7 ?6 ?5 ?4 ?3 ?2 ?1|盤面[反回]転")
_HEADER = re.compile(r"([^:：]{1,100})[:：](.*)", re.DOTALL)


def read(lines: list[str], warnings: list[str]) -> list[Record]:
    readers = [_Reader(lines, meaning=0)]
    if readers[0].start.is_disputed:
        readers.append(_Reader(lines, meaning=1))
    chosen = _choose(readers)
    if chosen.error:
        raise chosen.error
    warnings += chosen.warnings
    return [chosen.builder.record]


def _choose(readers: "list[_Reader]") -> "_Reader":
    """Of the readings of a handicap's name, the one that the moves fit, or else the source."""
    if len(readers) == 1 or readers[0].progress() != readers[1].progress():
        return max(readers, key=_Reader.progress)
    return readers[readers[0].start.meaning_by_source(readers[0].warnings)]


def is_plain_header(key: str) -> bool:
    """Whether a header with this name is read back as such, and by no reader as anything else."""
    text = narrow(key)
    special = re.match(rf"[\d*#&|+]|{_MARK}|まで|変化|手合割|手数.|[先下後上]手(番|の持)", text)
    return bool(text) and not special and ":" not in text and len(key) <= 100


class _Reader:
    """Reads a whole file. `meaning` picks among the positions that a handicap's name may mean."""

    def __init__(self, lines: list[str], meaning: int) -> None:
        self.warnings: list[str] = []
        self.builder = Builder(self.warnings)
        self.start = Start(self.builder, meaning)
        self.past_titles = False
        self.skipped_plies = 0  # a game that starts from a diagram may number its moves on
        self.error: RecordError | None = None
        try:
            for number, line in enumerate(lines, 1):
                self.builder.where = f"line {number}"
                self._read_line(line)
            self.start.begin()
            self.builder.finish()
        except RecordError as error:
            self.error = error

    def progress(self) -> tuple[int, bool]:
        return sum(len(line.moves) for line in self.builder.record.lines), not self.error

    def _read_line(self, line: str) -> None:
        builder = self.builder
        text = " ".join(narrow(line).split())
        if not builder.begun:
            self.start.note_source(text)
        if text.startswith("*"):
            builder.comment(line.lstrip()[1:])
        elif text.startswith("&"):
            builder.comment(line.strip())  # a bookmark
        elif _DIVIDER.match(text):
            self.past_titles = True
        elif not text or text.startswith("#") or _DECORATION.fullmatch(text):
            pass
        elif not (self._read_play(text) or self.start.read(text) or self._read_header(line)):
            is_extra = builder.is_over if builder.begun else not self.past_titles
            if not is_extra or _MEANT_AS_MOVE.match(text):
                raise builder.error(f"cannot read {quote(line)}")
            builder.title(line.strip())

    def _read_play(self, text: str) -> bool:
        if (match := _NUMBERED_MOVE.fullmatch(text)) and not _has_misspelt_origin(match):
            self.start.begin(_written_move(match))
            self._numbered_move(match)
        elif match := _NUMBERED_END.fullmatch(text):
            self.start.begin()
            self._end(match["word"])
        elif match := _VARIATION.fullmatch(text):
            self.start.begin()
            self._variation(int(match[1]))
        elif re.match(r"まで、? ?\d", text):
            self.start.begin()
            self._summary(text)
        elif re.match(_MARK, text) and (match := _BARE_MOVE.match(text)):
            self.start.begin(_written_move(match))
            self._bare_moves(text)
        else:
            return False
        return True

    def _read_header(self, line: str) -> bool:
        match, builder = _HEADER.fullmatch(line.strip()), self.builder
        # The clock of a misspelled move has a colon too.
        if not match or _MEANT_AS_MOVE.match(narrow(line)):
            return False
        key = match[1]
        if name := _NAME.fullmatch(key):
            key = name[1]
            self.start.note_title(key)
            if builder.begun and (builder.record.sente, builder.record.gote)[SIDES[key[0]]]:
                return False  # a footer may give figures for each side
        if not is_plain_header(key):
            return False
        builder.header(key, match[2])
        return True

    def _numbered_move(self, match: re.Match[str]) -> None:
        builder = self.builder
        number, plies = int(match["number"]), len(builder.game.moves)
        if self.start.diagram.rows and not plies and not builder.number:
            self.skipped_plies = number - 1
        expected = self.skipped_plies + plies + 1
        builder.play(_written_move(match))
        if number > expected:
            raise builder.error(f"move {number} stands where move {expected} should")
        if number < expected:
            builder.warn(f"move {expected} is numbered {number}")
        rest = match["clock"] or ""
        if clock := _CLOCK.match(rest):
            parts = reversed(clock[1].split(":"))
            builder.time(sum(int(part) * 60**place for place, part in enumerate(parts)))
            rest = rest[clock.end() :]
        if rest.strip():
            builder.odd_time(rest)

    def _bare_moves(self, text: str) -> None:
        offset = 0
        while match := _BARE_MOVE.match(text, offset):
            self.builder.play(_written_move(match))
            offset = match.end()
        rest = text[offset:].strip()
        if match := _NUMBERED_END.fullmatch(rest):
            self._end(match["word"])
        elif rest.startswith("まで"):
            self._summary(rest)
        elif rest:
            raise self.builder.error(f"cannot read {quote(rest)}")

    def _end(self, word: str) -> None:
        ending = endings.from_kif_word(word, self.builder.side)
        if ending and not self.builder.line.ending:  # 投了 may be followed by 中断
            self.builder.end(ending)

    def _summary(self, text: str) -> None:
        """A terminal word outranks the summary, unless it is one that leaves the result open."""
        builder = self.builder
        ending = endings.from_summary(_with_titles(text, builder.record), builder.side)
        known = builder.line.ending
        if not ending:
            builder.title(text)
        elif known and ending == (None, INTERRUPTED):
            pass  # 投了 may be followed by 中断
        elif known in (None, (None, IMPASSE)):
            builder.end(ending)
        elif known and known[0] != ending[0]:
            builder.warn(f"{quote(text)} disagrees with the word before it, which is kept")

    def _variation(self, number: int) -> None:
        """It belongs to the line just read, or else to its nearest ancestor with that move."""
        builder, plies = self.builder, number - self.skipped_plies - 1
        lines, ancestry = builder.record.lines, [builder.number]
        while ancestry[-1]:
            ancestry.append(lines[ancestry[-1]].parent)
        for one_past_the_end in (False, True):
            for candidate in ancestry:
                line = lines[candidate]
                length = len(line.moves) + bool(line.ending or one_past_the_end)
                if line.ply <= plies < line.ply + length:
                    builder.branch(candidate, plies)
                    return
        raise builder.error(f"there is no move {number} for this variation to replace")


def _has_misspelt_origin(match: re.Match[str]) -> bool:
    """Whether what was taken for an odd clock, such as (7), stands where the origin should."""
    is_complete = match["origin"] or match["action"] == "打" or not match["clock"]
    return not is_complete and not re.match(r"\(?[^()]*[:/]", match["clock"])


def _with_titles(summary: str, record: Record) -> str:
    """Some summaries name the winner, where most say 先手 or 後手."""
    for title, name, other in (
        ("先手", record.sente, record.gote),
        ("後手", record.gote, record.sente),
    ):
        if name and name != other:
            summary = summary.replace(f"で{narrow(name)}の勝", f"で{title}の勝")
    return summary


def _written_move(match: re.Match[str]) -> WrittenMove:
    target, origin = SAME_SQUARE, match["origin"]
    if rank := match["rank"]:
        rank = int(rank) if rank.isdigit() else RANK_NAMES.index(rank) + 1
        target = square_at(int(match["file"]), rank)
    drop = match["action"] == "打" or origin == "00"
    return WrittenMove(
        text=match["move"].strip(),
        piece=_PIECES[match["piece"]],
        target=target,
        origin=square_at(int(origin[0]), int(origin[1])) if origin and origin != "00" else 0,
        drop=drop,
        promotes=match["action"] == "成",
        words=match["words"].translate(_OLD_WORDS),
        side=SIDES.get(match["mark"]),
    )
